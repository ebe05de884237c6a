/** A camera in the world. Its fields change in place. */
export interface CameraView {
  readonly position: ArrayLike<number>;
  /** A quaternion. Unturned, the camera looks along +Z with +Y up, as a character does at yaw 0. */
  readonly rotation: ArrayLike<number>;
  /** Horizontal. */
  readonly fovDegrees: number;
}

/** Which of a character's attachments are to be seen on this tick. Each goes by the keys that the character gives it. */
export interface Showing {
  isShown(key: string): boolean;
  /** From 0 to 1, for the morph target that the attachment names. */
  morphWeight(key: string): number;
}
