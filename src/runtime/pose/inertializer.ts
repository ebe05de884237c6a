import type { Inertializer } from './jobs.js';
import { type ArenaMemory, MOST_CURVES } from './memory.js';
import type { Pose } from './pose.js';

// The sizes of the records in assembly/inertialize.ts.
const FLOATS_PER_JOINT_OFFSET = 28;
const FLOATS_PER_CURVE_OFFSET = 4;

/** Keeps a rate finite as a 32-bit float. */
const LEAST_SECONDS = 1e-9;

export class ArenaInertializer implements Inertializer {
  private readonly memory: ArenaMemory;
  // Addresses, as are the two outputs.
  private readonly offsets: number;
  private readonly bypassed: number;
  private last: number;
  private older: number;
  private hasLast = false;
  /** From `older` to `last`, or 0 while there is no older output. */
  private stepSeconds = 0;
  private elapsedSeconds = 0;
  private durationSeconds = 0;

  constructor(memory: ArenaMemory, bypassedCurveSlots: readonly number[]) {
    const offsetFloats = memory.paddedJointCount * FLOATS_PER_JOINT_OFFSET + MOST_CURVES * FLOATS_PER_CURVE_OFFSET;
    const bypassed = memory.integers(MOST_CURVES);
    for (const slot of bypassedCurveSlots) bypassed[slot] = -1;
    this.memory = memory;
    this.offsets = memory.floats(offsetFloats).byteOffset | 0;
    this.bypassed = bypassed.byteOffset | 0;
    this.last = memory.pose().address;
    this.older = memory.pose().address;
  }

  reset(): void {
    this.hasLast = false;
    this.stepSeconds = 0;
    this.durationSeconds = 0;
  }

  apply(pose: Pose, dt: number, requestSeconds: number): void {
    const { kernels, fractions } = this.memory;
    if (requestSeconds > 0 && this.hasLast) {
      const isMoving = this.stepSeconds > LEAST_SECONDS;
      fractions[0] = 1 / Math.max(requestSeconds, LEAST_SECONDS);
      fractions[1] = isMoving ? 1 / this.stepSeconds : 0;
      kernels.takeOffsets(this.offsets, pose.address, this.last, isMoving ? this.older : this.last, this.bypassed);
      this.elapsedSeconds = 0;
      this.durationSeconds = requestSeconds;
    }
    this.elapsedSeconds += dt;
    if (this.elapsedSeconds < this.durationSeconds) {
      fractions[0] = this.elapsedSeconds;
      kernels.addOffsets(pose.address, this.offsets);
    }
    // When no time has passed, this output takes the place of the last, and the velocity is kept.
    if (dt > 0 && this.hasLast) {
      const oldest = this.older;
      this.older = this.last;
      this.last = oldest;
      this.stepSeconds = dt;
    }
    kernels.copy(this.last, pose.address);
    this.hasLast = true;
  }
}
