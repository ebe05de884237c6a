import { ease } from '../../../math/ease.js';
import { forwardPart, lengthOf, rightPart } from '../../../math/heading.js';
import { keyedCurve } from '../../../math/keyed-curve.js';
import { clamp, lerp, saturate } from '../../../math/scalar.js';
import type { Cycles } from '../clips/stance-clips.js';
import type { AlsContext, Refresh } from '../context.js';
import { directionRefresher, SIDE_CYCLES } from './direction.js';
import type { AlsValues } from './values.js';

/** Under this Weight_Gait no cycle is showing. */
const NO_CYCLE = 0.01;
const LEAST_STRIDE = 0.01;

/** The values of a character that moves over the ground. */
export function movingRefresher(context: AlsContext): Refresh {
  const weightGait = context.graph.curve('Weight_Gait');
  const refreshRates = rateRefresher(context);
  const refreshDirection = directionRefresher(context);
  return (dt) => {
    // From rest there is nothing to ease from but the last journey, whose cycle would play for the first step.
    refreshVelocityBlend(context, weightGait() < NO_CYCLE ? 0 : context.settings.velocityBlendRate, dt);
    refreshLean(context, dt);
    refreshDirection(dt);
    refreshRates(dt);
  };
}

function refreshVelocityBlend({ character, values }: AlsContext, rate: number, dt: number): void {
  const { velocity, yawDegrees } = character;
  const forward = forwardPart(velocity[0], velocity[2], yawDegrees);
  const right = rightPart(velocity[0], velocity[2], yawDegrees);
  const sum = Math.abs(forward) + Math.abs(right);
  if (sum === 0) return;
  const blend = values.velocityBlend;
  blend.forward = ease(blend.forward, Math.max(0, forward / sum), rate, dt);
  blend.backward = ease(blend.backward, Math.max(0, -forward / sum), rate, dt);
  blend.left = ease(blend.left, Math.max(0, -right / sum), rate, dt);
  blend.right = ease(blend.right, Math.max(0, right / sum), rate, dt);
  values.diagonal = saturate(1 - Math.abs(2 * (blend.forward + blend.backward) - 1));
}

function refreshLean({ character, values, settings }: AlsContext, dt: number): void {
  const { acceleration, velocity, yawDegrees } = character;
  const isSpeedingUp = acceleration[0] * velocity[0] + acceleration[2] * velocity[2] > 0;
  const most = Math.max(
    isSpeedingUp ? character.maxAcceleration : character.maxBraking,
    lengthOf(acceleration[0], acceleration[2]),
    Number.EPSILON,
  );
  const { relativeAcceleration, lean } = values;
  relativeAcceleration.forward = forwardPart(acceleration[0], acceleration[2], yawDegrees) / most;
  relativeAcceleration.right = rightPart(acceleration[0], acceleration[2], yawDegrees) / most;
  lean.forward = ease(lean.forward, relativeAcceleration.forward, settings.leanRate, dt);
  lean.right = ease(lean.right, relativeAcceleration.right, settings.leanRate, dt);
}

/** Stride × play rate × the clips' own speed is the capsule's speed, which is what keeps the feet from sliding. */
function rateRefresher({ graph, character, values, settings, standing, crouching }: AlsContext): Refresh {
  const weightGait = graph.curve('Weight_Gait');
  const crouchWeight = graph.curve('BasePose_CLF');
  const walkStride = keyedCurve(settings.walkStrideCurve);
  const runStride = keyedCurve(settings.runStrideCurve);
  return () => {
    const { speed } = character;
    const run = saturate(weightGait() - 1);
    const sprint = saturate(weightGait() - 2);
    const walkSpeed = mixedSpeed(standing.walk, values);
    const runSpeed = mixedSpeed(standing.run ?? standing.walk, values);
    const crouchSpeed = mixedSpeed(crouching.walk, values);

    const standStride = lerp(walkStride(speed / walkSpeed), runStride(speed / runSpeed), run);
    const stride = clamp(lerp(standStride, walkStride(speed / crouchSpeed), saturate(crouchWeight())), LEAST_STRIDE, 1);
    // A sprint has no still pose, so stride does not shorten it.
    const cycleRate = lerp(speed / walkSpeed, speed / runSpeed, run) / stride;
    const standRate = standing.sprint ? lerp(cycleRate, speed / standing.sprint.speed, sprint) : cycleRate;
    values.walkRun = character.gait === 'Walking' ? 0 : 1;
    values.stride = stride;
    values.standRate = Math.min(standRate, settings.maxStandRate);
    values.crouchRate = Math.min(speed / (crouchSpeed * stride), settings.maxCrouchRate);
  };
}

/** The speed of the four cycles in play, by their shares. */
function mixedSpeed(cycles: Cycles, { velocityBlend, hipsDirection }: AlsValues): number {
  const sides = SIDE_CYCLES[hipsDirection];
  return (
    velocityBlend.forward * cycles.F.speed +
    velocityBlend.backward * cycles.B.speed +
    velocityBlend.left * cycles[sides.left].speed +
    velocityBlend.right * cycles[sides.right].speed
  );
}
