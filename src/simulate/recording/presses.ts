/** Past this, a press and its release cancel out, so that a chattering button does not lag ever further. */
const MOST_CHANGES_WAITING = 3;

/** A button shows one change a tick, so that no short press is lost. This is how many wait after one more. */
export function withChange(waiting: number): number {
  return waiting < MOST_CHANGES_WAITING ? waiting + 1 : waiting - 1;
}
