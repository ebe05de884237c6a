/** A simulated body that the capsule follows while the state is Ragdoll. Vectors and yaws are in the world. */
export interface RagdollBody {
  /** Takes over from the last final pose. The character has not yet moved on this tick. */
  start(velocity: Float64Array): void;
  /** Called on each tick from that of `start`, and not on that of `stop`. */
  step(dt: number): void;
  stop(): void;
  /** Where the model origin belongs: on the floor under the pelvis or, in the air, half a capsule below it. */
  readonly origin: Float64Array;
  readonly velocity: Float64Array;
  /** The way that the character would face on getting up. */
  readonly yawDegrees: number;
  readonly isFaceUp: boolean;
  readonly isOnGround: boolean;
}
