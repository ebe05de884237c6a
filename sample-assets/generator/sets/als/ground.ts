import { gaits } from '../../motion/gait.js';
import { cycle, locomotion } from '../../motion/locomotion.js';
import type { ClipSet } from '../../motion/motion.js';
import { POSE_CROUCH, POSE_STAND } from '../../motion/stances.js';

export const ALS_GROUND: ClipSet = {
  Pose_Stand: POSE_STAND,
  Pose_Crouch: POSE_CROUCH,
  Pose_Run: locomotion({ kind: 'pose', seconds: 0, path: [{ seconds: 0 }], gaits: () => gaits()(3.5) }),
  Run_F: cycle(3.5),
};
