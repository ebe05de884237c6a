import type { Motion } from '../../../analysis/motion.js';
import { tracksByBone } from '../../../clip/sampling.js';
import { asQuat, keyValue } from '../../../clip/track.js';
import * as affine from '../../../math/affine.js';
import * as quat from '../../../math/quat.js';
import { mean, minimum } from '../../../math/series.js';
import * as vec3 from '../../../math/vec3.js';
import type { Role } from '../../../rig/rig.js';
import { clipRule, type Problem } from '../../rule.js';
import { isNamedGait } from './stepping.js';

/** Joints that no pose bends far on average. Hips, knees, shoulders and elbows all do in a crouch. */
const STIFF_ROLES: readonly Role[] = [
  'spine_01',
  'spine_02',
  'spine_03',
  'neck_01',
  'head',
  'clavicle_l',
  'clavicle_r',
  'foot_l',
  'foot_r',
  'ball_l',
  'ball_r',
];
/** A sprinter leans half as far. */
const LEAST_TILT_DEGREES = 75;

export const restDistance = clipRule({
  id: 'rest-distance',
  severity: 'warning',
  summary:
    'A first frame whose spine, neck, clavicles and feet are on average far from the rest pose, or a gait that lies on its side throughout: a clip for another skeleton or up axis.',
  remedy: 'Retarget the clip to this skeleton, or export both with the same axes.',
  limit: { value: 45, unit: '°' },
  reads: 'poses',
  check({ motion }, limit) {
    return twisted(motion, limit) ?? tipped(motion) ?? [];
  },
});

function twisted({ rig, clip }: Motion, limit: number): Problem[] | undefined {
  const tracks = tracksByBone(clip);
  const bones = STIFF_ROLES.flatMap((role) => rig.roles[role] ?? []).filter((bone) => tracks.get(bone)?.rotation);
  if (bones.length < 3) return undefined;
  const angles = bones.map((bone) => {
    const { rotation } = rig.skeleton.bones[bone].rest;
    const track = tracks.get(bone)?.rotation;
    return track ? quat.angleBetweenDegrees(rotation, quat.normalize(asQuat(keyValue(track, 0)))) : 0;
  });
  const value = mean(angles);
  if (!(value > limit)) return undefined;
  const bone = bones[angles.indexOf(Math.max(...angles))];
  return [{ what: 'the first frame is on average far from the rest pose, and most of all here', bone, time: 0, value }];
}

/** Any other clip may lie down, swim or crawl. */
function tipped(motion: Motion): Problem[] | undefined {
  const { roles, standing } = motion.rig;
  if (roles.pelvis === undefined || !isNamedGait(motion)) return undefined;
  const up = affine.transformDirection(affine.invert(standing[roles.pelvis]), vec3.Y_AXIS);
  const value = minimum(
    motion.frames
      .transformsOf(roles.pelvis)
      .map((pelvis) => vec3.angleBetweenDegrees(affine.transformDirection(pelvis, up), vec3.Y_AXIS)),
  );
  if (!(value > LEAST_TILT_DEGREES)) return undefined;
  const what = 'the body is tipped over from the first frame to the last';
  return [{ what, bone: roles.pelvis, time: 0, value, limit: LEAST_TILT_DEGREES }];
}
