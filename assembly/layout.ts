// Where things lie in memory, in bytes. src/runtime/pose/memory.ts lays them out.

export const TRANSLATION: usize = 0;
export const ROTATION: usize = 16;
export const SCALE: usize = 32;
export const JOINT: usize = 48;

/** From a curve's value to the word that says whether it is present. There is room for 1000. */
export const PRESENT: usize = 4000;

/** A multiple of four. The joints that fill the last group are roots at rest. */
export let jointCount: usize = 0;
/** A pose's curves begin where its joints end. */
export let jointBytes: usize = 0;
/** The curve slots in use, in whole vectors. Those beyond are 0 and absent in every pose. */
export let curveBytes: usize = 0;
export let parents: usize = 0;
/** 64 bytes for each joint, and for joint −1, which is the parent of the roots. */
export let scratch: usize = 0;

export function setTree(paddedJointCount: usize, parentsAddress: usize, scratchAddress: usize): void {
  jointCount = paddedJointCount;
  jointBytes = paddedJointCount * JOINT;
  parents = parentsAddress;
  scratch = scratchAddress + 64;
}

export function setCurveCount(count: usize): void {
  curveBytes = ((count + 3) & ~3) * 4;
}

/** A job's fractional arguments wait at the start of memory: passing them in the call would box each on the heap. */
export function argument(index: usize): f64 {
  return load<f64>(index * 8);
}
