/** Bounds on what is read, far above real use. They are checked before memory is allocated. */
export const LIMITS = {
  fileBytes: 2 ** 31 - 1,
  nodes: 100_000,
  keysPerTrack: 5_000_000,
  clipSeconds: 4 * 3600,
  /** Samples of one clip on any grid. */
  samplesPerClip: 2_000_000,
  framesPerSecond: 2000,
  /** BVH is read as one string, which Node caps at 512 MB. */
  bvhBytes: 500 * 2 ** 20,
  bvhJoints: 2000,
  recordingBytes: 200 * 2 ** 20,
  recordingSeconds: 4 * 3600,
  /** Of one simulation. */
  ticks: 2_000_000,
} as const;
