import type { ClipEvent } from '../../../clip/clip.js';
import { type Curve, linearCurve } from '../../../math/curve.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import type { AlsContext } from '../context.js';
import { endStanceCurve } from './heights.js';

/** The notifies and curves that an action needs, timed for a clip of `seconds`. */
export interface ActionTemplate {
  readonly seconds: number;
  readonly events: readonly ClipEvent[];
  readonly curves: Readonly<Record<string, Curve>>;
}

const held = (value: number): Curve => linearCurve([0], [value]);
const fading = (from: number, to: number, value = 1): Curve => linearCurve([from, to], [value, 0]);
const span = (name: string, time: number, until: number, data?: object): ClipEvent => ({
  name,
  time,
  duration: until - time,
  data,
});
const earlyBlendOut = (time: number, until: number, blendSeconds: number): ClipEvent =>
  span('EarlyBlendOut', time, until, { blendSeconds, movementState: 'InAir', stance: 'Crouching', hasInput: true });

/** At −1 a region's curve cancels the overlay's 1. */
function takenFromOverlay(...regions: string[]): Record<string, Curve> {
  const always = ['Legs', 'Pelvis', 'Arm_L', 'Arm_R', 'Hand_L', 'Hand_R'];
  return Object.fromEntries([...always, ...regions].map((region) => [`Layering_${region}`, held(-1)]));
}

function footIk(times: readonly number[], values = [0, 1]): Record<string, Curve> {
  const curve = linearCurve(times, values);
  return { Enable_FootIK_L: curve, Enable_FootIK_R: curve };
}

const WHOLE_BODY = takenFromOverlay('Spine', 'Head');

export const ROLL: ActionTemplate = {
  seconds: 1.5,
  events: [
    span('MovementAction', 0, 0.93, { action: 'Rolling' }),
    span('OverlayOverride', 0, 0.93, { state: 2 }),
    span('GroundedEntryState', 0.93, 0.93, { state: 'Roll' }),
    span('CameraShake', 0.1, 0.1),
    span('CameraShake', 0.48, 0.48),
  ],
  // Without IK while it blends in, the toes would dip under the floor.
  curves: { ...WHOLE_BODY, ...footIk([0.1, 0.2, 0.7, 0.93], [1, 0, 0, 1]), Mask_AimOffset: fading(0.9, 1.3) },
};

export const LOW_MANTLE: ActionTemplate = {
  seconds: 1.5,
  events: [
    span('MovementAction', 0, 0.93, { action: 'LowMantle' }),
    span('OverlayOverride', 0, 1, { state: 1 }),
    earlyBlendOut(1, 1.5, 0.35),
  ],
  curves: { ...takenFromOverlay(), ...footIk([0.93, 1.1]), Mask_AimOffset: fading(0.9, 1.3) },
};

export const HIGH_MANTLE: ActionTemplate = {
  seconds: 8 / 3,
  events: [span('MovementAction', 0, 1.77, { action: 'HighMantle' }), earlyBlendOut(2.14, 8 / 3, 0.4)],
  curves: {
    ...WHOLE_BODY,
    ...footIk([1.77, 2]),
    Mask_AimOffset: fading(1.8, 2.3),
    Enable_SpineRotation: fading(1.8, 2.3, -1),
  },
};

export const GET_UP: ActionTemplate = {
  seconds: 1.5,
  events: [span('MovementAction', 0, 1.16, { action: 'GettingUp' }), span('OverlayOverride', 0, 1.01, { state: 3 })],
  curves: { ...WHOLE_BODY, ...footIk([0.9, 1.16]), Mask_AimOffset: fading(1, 1.4) },
};

/** The clip with each notify and curve that it lacks, stretched to its length. Its own are kept. */
export function completed(context: AlsContext, clip: CompiledClip, template: ActionTemplate): CompiledClip {
  const stretch = clip.duration / template.seconds;
  const added = template.events
    .filter(({ name }) => !clip.events.some((own) => own.name === name))
    .map((event) => ({ ...event, time: event.time * stretch, duration: event.duration * stretch }));
  const own = clip.events.map((event) => ({
    ...event,
    data: event.data ?? template.events.find(({ name }) => name === event.name)?.data,
  }));
  const hasBasePose = clip.curves.has('BasePose_N') || clip.curves.has('BasePose_CLF');
  const basePose = hasBasePose ? {} : { [endStanceCurve(context, clip)]: held(1) };
  const curves = Object.entries({ ...template.curves, ...basePose }).map(
    ([name, curve]) => [name, { ...curve, times: curve.times.map((time) => time * stretch) }] as const,
  );
  return { ...clip, loop: false, events: [...own, ...added], curves: new Map([...curves, ...clip.curves]) };
}
