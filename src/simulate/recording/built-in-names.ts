/** The recordings that `simulate` knows by name. They are apart from their inputs, so that the help loads no more. */
export const BUILT_IN_RECORDINGS = {
  tour: 'a little of everything: gaits, directions, a reversal, turns, a jump and a crouch',
  walk: 'a steady walk forward, from rest to rest',
  run: 'a steady run forward, from rest to rest',
  directions: 'a run in each of eight directions, facing one way',
  stops: 'short and long runs that stop, and reversals',
  turns: 'the view swings round while standing, and then on the run',
  jump: 'jumps from standing and from a run',
  crouch: 'crouches, moves in four directions, turns and stands up',
} as const;

export type BuiltInName = keyof typeof BUILT_IN_RECORDINGS;
