/** What a camera sees from, in the world. Its fields change in place. */
export interface CameraView {
  /** In meters. */
  readonly position: Float64Array;
  /** The quaternion of a glTF camera, which looks down its −Z. */
  readonly rotation: Float64Array;
  /** From the left edge of the picture to the right. */
  readonly fovDegrees: number;
  /** A near plane at this distance stays clear of the level. */
  readonly nearMeters: number;
}
