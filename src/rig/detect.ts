import type { Transform } from '../math/affine.js';
import * as affine from '../math/affine.js';
import * as vec3 from '../math/vec3.js';
import { type Rig, type RigOverrides, type Roles, SIDES, sidedRole } from './rig.js';
import { sidelessWords, sideOfName } from './sides.js';
import { ancestorsOf, restPose, type Skeleton, worldPose } from './skeleton.js';

export interface RigEvidence {
  /** Local poses spread over the file's clips. Called only when the rest pose leaves a doubt. */
  readonly poses: () => readonly (readonly Transform[])[];
  /** Bones that some clip keys. */
  readonly animated: ReadonlySet<number>;
  /** The file's own humanoid map, by VRM's bone names. */
  readonly humanoid?: Readonly<Record<string, number>>;
}

const LEG_NAMES = [
  ['thigh', /(thigh|upleg|upperleg|legupper|legjoint1|leg01\d*)$/],
  ['calf', /(calf|shin|lowerleg|leglower|legjoint2|leg02\d*|(?<!up|upper)leg)$/],
  ['foot', /(foot|legjoint3|foot01\d*)$/],
  ['ball', /(ball|toes?|toebase|legjoint5|foot1|foot02\d*)$/],
] as const;

export function detectRig(skeleton: Skeleton, evidence: RigEvidence, overrides: RigOverrides = {}): Rig {
  const find = (test: (name: string) => boolean): number | undefined =>
    skeleton.order.find((bone) => !skeleton.bones[bone].hasMesh && test(skeleton.bones[bone].name));
  const roles: Roles = {};
  for (const side of SIDES) {
    for (const [part, pattern] of LEG_NAMES) {
      const bone = find(
        (name) => sideOfName(name) === side && !/ik|front/i.test(name) && pattern.test(sidelessWords(name).join('')),
      );
      if (bone !== undefined) roles[sidedRole(part, side)] = bone;
    }
  }
  const { thigh_l, thigh_r, calf_l, foot_l } = roles;
  if (thigh_l !== undefined && thigh_r !== undefined) {
    roles.pelvis = ancestorsOf(skeleton, thigh_l).find((bone) => ancestorsOf(skeleton, thigh_r).includes(bone));
  }
  const root = find((name) => name === 'root') ?? skeleton.order.find((bone) => evidence.animated.has(bone));
  if (
    root !== undefined &&
    root !== roles.pelvis &&
    (roles.pelvis === undefined || ancestorsOf(skeleton, roles.pelvis).includes(root))
  )
    roles.root = root;
  const scene = worldPose(skeleton, restPose(skeleton));
  const span = (a?: number, b?: number): number =>
    a === undefined || b === undefined ? 0.5 : vec3.distance(affine.originOf(scene[a]), affine.originOf(scene[b]));
  const legLength = span(thigh_l, calf_l) + span(calf_l, foot_l);
  const metersPerUnit = overrides.metersPerUnit ?? (legLength > 10 ? 0.01 : 1);
  const sceneToRig = affine.IDENTITY.map((value) => value * metersPerUnit);
  const standing = worldPose(skeleton, restPose(skeleton), sceneToRig);
  return {
    skeleton,
    roles,
    sceneToRig,
    metersPerUnit,
    legLengthMeters: legLength * metersPerUnit,
    standing,
    notices: [],
  };
}
