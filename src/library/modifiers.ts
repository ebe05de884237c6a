import { additive as additiveModifier } from '../modifiers/additive.js';
import { copyCurves as copyCurvesModifier } from '../modifiers/copy-curves.js';
import { createCurves as createCurvesModifier } from '../modifiers/create-curves.js';
import { createEvents as createEventsModifier } from '../modifiers/create-events.js';
import { declare as declareModifier } from '../modifiers/declare.js';
import { distanceCurves as distanceCurvesModifier } from '../modifiers/distance-curves.js';
import { feetCrossing as feetCrossingModifier } from '../modifiers/feet-crossing.js';
import { feetPosition as feetPositionModifier } from '../modifiers/feet-position.js';
import { footLock as footLockModifier } from '../modifiers/foot-lock.js';
import { footsteps as footstepsModifier } from '../modifiers/footsteps.js';
import { ikBones as ikBonesModifier } from '../modifiers/ik-bones.js';
import { layeringCurves as layeringCurvesModifier } from '../modifiers/layering-curves.js';
import { loop as loopModifier } from '../modifiers/loop.js';
import { mirror as mirrorModifier } from '../modifiers/mirror.js';
import { motionCurve as motionCurveModifier } from '../modifiers/motion-curve.js';
import { removeCurves as removeCurvesModifier } from '../modifiers/remove-curves.js';
import { rootMotion as rootMotionModifier } from '../modifiers/root-motion.js';
import { rotationAmount as rotationAmountModifier } from '../modifiers/rotation-amount.js';
import { syncMarkers as syncMarkersModifier } from '../modifiers/sync-markers.js';
import { trim as trimModifier } from '../modifiers/trim.js';
import { turnYaw as turnYawModifier } from '../modifiers/turn-yaw.js';
import { weightGait as weightGaitModifier } from '../modifiers/weight-gait.js';
import { functionOf } from './transform.js';

/** Turns a clip into differences from a base pose. */
export const additive = functionOf(additiveModifier);
/** Copies curves from another clip, of this document or of the file `from`. */
export const copyCurves = functionOf(copyCurvesModifier);
/** Adds curves that you specify. */
export const createCurves = functionOf(createCurvesModifier);
/** Adds notifies, windows and markers that you specify. */
export const createEvents = functionOf(createEventsModifier);
/** Stores what a clip is, in place of what would be measured. */
export const declare = functionOf(declareModifier);
/** Bakes the distance to or from a stop, start, pivot or landing. */
export const distanceCurves = functionOf(distanceCurvesModifier);
/** Bakes when the legs are crossed. */
export const feetCrossing = functionOf(feetCrossingModifier);
/** Bakes which foot is planted or lands next. */
export const feetPosition = functionOf(feetPositionModifier);
/** Bakes when each foot is pinned. */
export const footLock = functionOf(footLockModifier);
/** Puts an event on each footfall. */
export const footsteps = functionOf(footstepsModifier);
/** Adds IK bones that follow the hands and feet. */
export const ikBones = functionOf(ikBonesModifier);
/** Adds the constant curves of an overlay pose. */
export const layeringCurves = functionOf(layeringCurvesModifier);
/** Closes a clip's seam. */
export const loop = functionOf(loopModifier);
/** Mirrors a clip from left to right. */
export const mirror = functionOf(mirrorModifier);
/** Bakes a bone's position, rotation, scale or speed. */
export const motionCurve = functionOf(motionCurveModifier);
/** Removes curves, markers or events. */
export const removeCurves = functionOf(removeCurvesModifier);
/** Moves travel and turn onto the root, or takes them off it. */
export const rootMotion = functionOf(rootMotionModifier);
/** Bakes how fast the root turns. */
export const rotationAmount = functionOf(rotationAmountModifier);
/** Puts a marker on each footfall. */
export const syncMarkers = functionOf(syncMarkersModifier);
/** Cuts a clip to a span of time, or to its best gait cycle. */
export const trim = functionOf(trimModifier);
/** Bakes the yaw that is left to turn. */
export const turnYaw = functionOf(turnYawModifier);
/** Bakes the gait: walk, run or sprint. */
export const weightGait = functionOf(weightGaitModifier);
