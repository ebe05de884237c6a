export const [F, B, L, R, STILL] = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 0],
].map((move) => ({ move }));
export const [DOWN, UP] = [true, false].map((crouch) => ({ crouch }));
export const [JUMP, RELEASE] = [true, false].map((jump) => ({ jump }));
/** Inputs, each followed by the seconds for which it holds. */
export function script(...steps) {
  let duration = 0;
  const input = [];
  for (const step of steps) {
    if (typeof step === 'number') duration += step;
    else input.push({ time: duration, ...step });
  }
  return { version: 1, duration, input };
}
