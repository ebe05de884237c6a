import type { Rule } from '../../rule.js';
import { animatedScale } from './animated-scale.js';
import { boneLength } from './bone-length.js';
import { constantTrack } from './constant-track.js';
import { durationMismatch } from './duration-mismatch.js';
import { keyCount } from './key-count.js';
import { keyOrder } from './key-order.js';
import { lateStart } from './late-start.js';
import { nonFinite } from './non-finite.js';
import { nonUniformScale } from './non-uniform-scale.js';
import { nonUnitScale } from './non-unit-scale.js';
import { offGrid } from './off-grid.js';
import { pop } from './pop.js';
import { quaternionFlip } from './quaternion-flip.js';
import { quaternionNorm } from './quaternion-norm.js';
import { zeroDuration } from './zero-duration.js';

/** All that can be said of a clip some of whose tracks cannot be played. */
export const BROKEN_KEY_RULES: readonly string[] = [nonFinite.id, keyOrder.id, keyCount.id];

export const TRACK_RULES: readonly Rule[] = [
  nonFinite,
  keyOrder,
  keyCount,
  quaternionNorm,
  quaternionFlip,
  lateStart,
  zeroDuration,
  durationMismatch,
  offGrid,
  animatedScale,
  nonUniformScale,
  nonUnitScale,
  constantTrack,
  pop,
  boneLength,
];
