import type { Rule } from '../../rule.js';
import { frozenBone } from './frozen-bone.js';
import { ikFollow } from './ik-follow.js';
import { missingBone } from './missing-bone.js';
import { restDistance } from './rest-distance.js';
import { skeletonMismatch } from './skeleton-mismatch.js';
import { unkeyedBone } from './unkeyed-bone.js';
import { worldScale } from './world-scale.js';

export const RIG_RULES: readonly Rule[] = [
  missingBone,
  unkeyedBone,
  frozenBone,
  worldScale,
  restDistance,
  ikFollow,
  skeletonMismatch,
];
