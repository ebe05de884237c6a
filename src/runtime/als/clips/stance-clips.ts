import { InputError } from '../../../errors.js';
import { curveValueAt, linearCurve } from '../../../math/curve.js';
import { bySide, type Side } from '../../../rig/rig.js';
import type { CompiledClip } from '../../pose/compiled-clip.js';
import type { RoleClips } from '../../runtime.js';
import { byHeading, HEADINGS, type Heading } from '../roles.js';
import { heldLike, swivel, withCurve } from './stand-ins.js';

export interface Cycle {
  readonly clip: CompiledClip;
  /** The same cycle at a stride of 0. */
  readonly still: CompiledClip;
  /** How fast its feet carry it at a play rate of 1, in m/s. */
  readonly speed: number;
}

export type Cycles = Readonly<Record<Heading, Cycle>>;

export interface Turns {
  readonly quarter: CompiledClip;
  readonly half: CompiledClip;
  readonly rotate: CompiledClip;
}

/** The clips of one stance, with every gap filled, so that the graph has one shape. */
export interface StanceClips {
  readonly idle: CompiledClip;
  readonly walk: Cycles;
  /** A crouch has one gait. */
  readonly run: Cycles | undefined;
  readonly sprint: Cycle | undefined;
  readonly sprintImpulse: Cycle | undefined;
  /** Which directions have cycles. The character turns to face the others, and goes forward. */
  readonly canGo: Readonly<Record<'backward' | Side, boolean>>;
  readonly turns: Readonly<Record<Side, Turns>>;
}

/** By Weight_Gait: the speed taken for a cycle whose own could not be measured, for a character of size 1. */
const USUAL_SPEEDS = [0, 1.5, 3.5, 6];
const LEAST_SPEED = 0.01;
const HIPS: Readonly<Record<Heading, string>> = { F: '', B: '', LF: '.left', RB: '.left', RF: '.right', LB: '.right' };

export function standingClips(clips: RoleClips, size: number): StanceClips {
  const idle = clips.get('stand.idle');
  if (!idle) throw new InputError('the ALS graph needs a clip for "stand.idle".');
  const sprint = (role: string): Cycle | undefined => {
    const clip = clips.get(role);
    return clip && cycleOf(clip, clip, 3, size);
  };
  return {
    idle,
    walk: cyclesOf(clips, 'stand.walk', idle, 1, size),
    run: cyclesOf(clips, 'stand.run', idle, 2, size),
    sprint: sprint('stand.sprint.forward') ?? sprint('stand.sprint.forward.impulse'),
    sprintImpulse: clips.has('stand.sprint.forward') ? sprint('stand.sprint.forward.impulse') : undefined,
    canGo: directionsOf(clips, 'stand.walk'),
    turns: turnsOf(clips, 'stand', idle),
  };
}

/** What a character lacks of a crouch, it does standing. */
export function crouchingClips(clips: RoleClips, size: number, standing: StanceClips): StanceClips {
  const ownIdle = clips.get('crouch.idle');
  const idle = ownIdle ?? standing.idle;
  const walks = clips.has('crouch.walk.forward');
  return {
    idle,
    walk: walks ? cyclesOf(clips, 'crouch.walk', idle, 1, size) : standing.walk,
    run: undefined,
    sprint: undefined,
    sprintImpulse: undefined,
    canGo: walks ? directionsOf(clips, 'crouch.walk') : standing.canGo,
    turns: ownIdle ? turnsOf(clips, 'crouch', idle) : standing.turns,
  };
}

function cyclesOf(clips: RoleClips, prefix: string, idle: CompiledClip, gait: number, size: number): Cycles {
  const forward = clips.get(`${prefix}.forward`);
  if (!forward) throw new InputError(`the ALS graph needs a clip for "${prefix}.forward".`);
  return byHeading((heading) => {
    const clip = clips.get(`${prefix}.${HEADINGS[heading]}`);
    const still = (clip && clips.get(`${prefix}.still${HIPS[heading]}`)) ?? clips.get(`${prefix}.still`) ?? idle;
    return cycleOf(clip ?? forward, still, gait, size);
  });
}

function cycleOf(source: CompiledClip, still: CompiledClip, gait: number, size: number): Cycle {
  // Rates follow Weight_Gait, so a jog that plays the walk has to say that it is one.
  const isOwnGait = Math.round(curveValueAt(source.curves.get('Weight_Gait'), 0)) === gait;
  const clip = isOwnGait ? source : withCurve(source, 'Weight_Gait', linearCurve([0], [gait]));
  const speed = clip.speed * clip.rateScale;
  return { clip, still: heldLike(still, clip), speed: speed > LEAST_SPEED ? speed : USUAL_SPEEDS[gait] * size };
}

function directionsOf(clips: RoleClips, prefix: string): StanceClips['canGo'] {
  return { backward: clips.has(`${prefix}.backward`), ...bySide((side) => clips.has(`${prefix}.${side}`)) };
}

function turnsOf(clips: RoleClips, stance: string, idle: CompiledClip): StanceClips['turns'] {
  return bySide((side) => {
    const quarterDegrees = side === 'left' ? -90 : 90;
    return {
      quarter: clips.get(`${stance}.turn.${side}.90`) ?? swivel(idle, quarterDegrees, false),
      half: clips.get(`${stance}.turn.${side}.180`) ?? swivel(idle, 2 * quarterDegrees, false),
      rotate: clips.get(`${stance}.rotate.${side}`) ?? swivel(idle, quarterDegrees, true),
    };
  });
}

/** The time `share` of the way through that foot's first contact. */
export function contactSeconds(clip: CompiledClip, side: Side, share: number): number {
  const [contact] = clip.contacts[side];
  if (!contact || clip.duration === 0) return 0;
  return (contact.strike + share * (contact.lift - contact.strike)) % clip.duration;
}
