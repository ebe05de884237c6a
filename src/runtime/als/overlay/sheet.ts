import { quote } from '../../../errors.js';
import { type Curve, curveValueAt, linearCurve } from '../../../math/curve.js';
import { lastIndexAtOrBefore, tabulate } from '../../../math/series.js';
import { count } from '../../../text.js';
import type { Overlay } from '../../input/controls.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import { alignRotations } from '../../pose/joint-frames.js';
import { canAim, OVERLAY_KINDS } from './overlays.js';

/** Where each use begins in an overlay's clip. Walk, run and sprint follow `idle`, and each pair is stand, crouch. */
export const FRAME = { idle: 0, crouch: 4, air: 6, mantle: 8, roll: 9, getUp: 10, ready: 11, aiming: 13 } as const;
const FRAME_COUNT = 15;
/** By frame: the one that stands in where a clip ends before it. */
const STAND_INS = [0, 0, 1, 2, 0, 4, 2, 6, 0, 0, 0, 0, 4, 11, 12];
const CROUCHED_FRAMES = [4, 5, 12, 14];
const USUAL_FPS = 30;
/** A key this near to a frame is on it. */
const SAME_TIME_SECONDS = 1e-3;

/** In a sheet, 1 on the frames that crouch. It picks the base pose, and is kept out of the final pose. */
export const CROUCH_CURVE = 'BasePose_CLF';

/** What the locomotion says of itself. Summed with an overlay's, these would count double. */
const LOCOMOTION_CURVE =
  /^(Contact_|FootLock_|Enable_FootIK_|Feet_|BasePose_|(Weight_Gait|W_Gait|Weight_InAir|YawOffset|RotationAmount|Enable_Transition)$)/;
const TWO_HANDED: readonly Overlay[] = ['Rifle', 'Pistol2H', 'Box'];

/** An overlay with all its frames, frame n at n seconds, so that a time between two blends them. */
export interface Sheet {
  readonly clip: CompiledClip;
  /** What was made up for it, each a whole sentence. */
  readonly notices: readonly string[];
}

type Values = Record<string, number>;

export function sheetOf(overlay: Overlay, clip: CompiledClip, canCrouch: boolean): Sheet {
  const { fps, keyed } = framesIn(clip);
  // One more is an exporter's closing frame. Anything longer is a motion, such as an idle.
  const usable = keyed > FRAME_COUNT + 1 ? 1 : keyed;
  const sourceOf = (frame: number): number => (frame < usable ? frame : sourceOf(STAND_INS[frame]));
  const sources = tabulate(FRAME_COUNT, sourceOf);
  const names = [...clip.curves.keys()].filter((name) => !LOCOMOTION_CURVE.test(name));
  const hasLayering = names.some((name) => name.startsWith('Layering_'));

  const floats = clip.frames.length / clip.times.length;
  const frames = new Float32Array(FRAME_COUNT * floats);
  const values = sources.map((source, frame): Values => {
    const key = Math.max(0, lastIndexAtOrBefore(clip.times, source / fps + SAME_TIME_SECONDS));
    frames.set(clip.frames.subarray(key * floats, (key + 1) * floats), frame * floats);
    const own = Object.fromEntries(names.map((name) => [name, valueOnFrame(clip.curves.get(name), source / fps)]));
    const curves = hasLayering ? own : { ...usualCurves(overlay, frame), ...own };
    return {
      ...curves,
      ...(overlay === 'Box' && boxRules(frame, curves)),
      [CROUCH_CURVE]: Number(canCrouch && CROUCHED_FRAMES.includes(source)),
    };
  });

  const times = tabulate(FRAME_COUNT, (frame) => frame);
  const curveOf = (name: string): [string, Curve] => [
    name,
    linearCurve(
      times,
      values.map((frame) => frame[name] ?? 0),
    ),
  ];
  return {
    clip: {
      ...clip,
      duration: FRAME_COUNT - 1,
      times: Float32Array.from(times),
      frames: alignRotations(frames, floats),
      curves: new Map([...new Set(values.flatMap(Object.keys))].map(curveOf)),
    },
    notices: noticesOf(overlay, clip.name, keyed, usable, hasLayering),
  };
}

function framesIn({ duration, fps = USUAL_FPS }: CompiledClip): { fps: number; keyed: number } {
  // The layout may have been resampled on export, which keeps its length.
  const rate = Math.abs(duration - (FRAME_COUNT - 1) / USUAL_FPS) < SAME_TIME_SECONDS ? USUAL_FPS : fps;
  return { fps: rate, keyed: Math.round(duration * rate) + 1 };
}

/** Key times are rounded, which must not let in any of the neighbouring frame's value. */
function valueOnFrame(curve: Curve | undefined, seconds: number): number {
  return curveValueAt(curve, curve?.times.find((time) => Math.abs(time - seconds) < SAME_TIME_SECONDS) ?? seconds);
}

/** For a clip with no layering of its own: the upper body is the overlay's, and the legs are the locomotion's. */
function usualCurves(overlay: Overlay, frame: number): Values {
  const aims = Number(canAim(overlay) && frame >= FRAME.aiming);
  const swings = Number(OVERLAY_KINDS[overlay] === 'style');
  const isInAction = frame >= FRAME.mantle && frame <= FRAME.getUp;
  const arm = (side: string): Values => ({
    [`Layering_Arm_${side}`]: 1,
    [`Layering_Arm_${side}_Add`]: swings,
    [`Layering_Arm_${side}_LS`]: 1 - aims,
    [`Layering_Hand_${side}`]: 1,
  });
  return {
    Layering_Spine: 1,
    Layering_Spine_Add: aims ? 0.2 : 1,
    Layering_Head: 1,
    Layering_Head_Add: 1 - aims,
    ...arm('L'),
    ...arm('R'),
    Enable_SpineRotation: aims,
    Enable_HandIK_L: Number(TWO_HANDED.includes(overlay) && (overlay === 'Box' || !isInAction)),
  };
}

/** A box is never let go of: 3 outweighs the −1 with which an action takes the arms. */
function boxRules(frame: number, { Layering_Spine_Add = 0, Layering_Head_Add = 0 }: Values): Values {
  if (frame === FRAME.mantle)
    return { Layering_Spine_Add: Layering_Spine_Add / 2, Layering_Head_Add: Layering_Head_Add / 2 };
  return frame === FRAME.roll || frame === FRAME.getUp ? { Layering_Arm_L: 3, Layering_Arm_R: 3 } : {};
}

function noticesOf(overlay: Overlay, name: string, keyed: number, usable: number, hasLayering: boolean): string[] {
  const subject = `${quote(name)}, the ${overlay} overlay,`;
  const notices: string[] = [];
  if (usable < FRAME_COUNT) {
    const outcome = usable === 1 ? 'its first pose serves for every use' : 'earlier frames stand in for the rest';
    notices.push(
      `${subject} has ${count(keyed, 'frame')} where an overlay has ${FRAME_COUNT}, so ${outcome}. docs/overlays.md lists the frames.`,
    );
  }
  if (!hasLayering) {
    notices.push(
      `${subject} has no Layering curves, so it takes the spine, head, arms and hands. Choose others with "locobake layering-curves".`,
    );
  }
  return notices;
}
