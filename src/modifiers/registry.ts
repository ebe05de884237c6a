import { additive } from './additive.js';
import { copyCurves } from './copy-curves.js';
import { createCurves } from './create-curves.js';
import { createEvents } from './create-events.js';
import { declare } from './declare.js';
import { distanceCurves } from './distance-curves.js';
import { feetCrossing } from './feet-crossing.js';
import { feetPosition } from './feet-position.js';
import { footLock } from './foot-lock.js';
import { footsteps } from './footsteps.js';
import { ikBones } from './ik-bones.js';
import { layeringCurves } from './layering-curves.js';
import { loop } from './loop.js';
import { mirror } from './mirror.js';
import type { Modifier } from './modifier.js';
import { motionCurve } from './motion-curve.js';
import { removeCurves } from './remove-curves.js';
import { rootMotion } from './root-motion.js';
import { rotationAmount } from './rotation-amount.js';
import { syncMarkers } from './sync-markers.js';
import { trim } from './trim.js';
import { turnYaw } from './turn-yaw.js';
import { weightGait } from './weight-gait.js';

/** Each becomes a command and a preset step. */
export const MODIFIERS: readonly Modifier[] = [
  rotationAmount,
  copyCurves,
  createCurves,
  layeringCurves,
  feetPosition,
  distanceCurves,
  feetCrossing,
  footLock,
  turnYaw,
  syncMarkers,
  footsteps,
  motionCurve,
  createEvents,
  removeCurves,
  weightGait,
  rootMotion,
  ikBones,
  trim,
  loop,
  mirror,
  additive,
  declare,
];
