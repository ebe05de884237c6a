import type { Rule } from '../../rule.js';
import { curveName } from './curve-name.js';
import { curveRange } from './curve-range.js';
import { distanceDecreases } from './distance-decreases.js';
import { distanceScale } from './distance-scale.js';
import { distanceZero } from './distance-zero.js';
import { feetPositionSign } from './feet-position-sign.js';
import { lockContact } from './lock-contact.js';
import { markerOrder } from './marker-order.js';
import { markerSide } from './marker-side.js';
import { missingCurve } from './missing-curve.js';
import { missingMarkers } from './missing-markers.js';
import { rotationSum } from './rotation-sum.js';
import { staleBake } from './stale-bake.js';

export const CURVE_RULES: readonly Rule[] = [
  missingCurve,
  missingMarkers,
  curveRange,
  distanceDecreases,
  distanceZero,
  distanceScale,
  rotationSum,
  lockContact,
  feetPositionSign,
  markerOrder,
  markerSide,
  curveName,
  staleBake,
];
