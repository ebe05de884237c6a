import { type Additive, type Clip, EMPTY_CLIP_DATA } from '../../clip/clip.js';
import { SampledClip, sampleBone, tracksByBone } from '../../clip/sampling.js';
import { asQuat, asVec3, BONE_PATHS, createTrack, isConstant, sampleTrack, type Track } from '../../clip/track.js';
import * as affine from '../../math/affine.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../rig/rig.js';
import { axisSigns, timesEach } from './bone-link.js';

type Value = readonly number[];

/**
 * The poses that an additive was made from: its base with the differences put back. It has a key at each of `times`,
 * where the base is read at `baseTimes`, which may be one time for all.
 */
export function restoreAdditive(
  rig: Rig,
  clip: Clip,
  base: Clip,
  times: readonly number[],
  baseTimes: readonly number[],
): Clip {
  const { skeleton } = rig;
  const style = clip.data.additive as Additive;
  const keyTimes = Float32Array.from(times, (time) => clip.start + time);
  const baseFrames = new SampledClip(skeleton, base, baseTimes, rig.sceneToRig);
  const own = tracksByBone(clip);
  const read = (track: Track | undefined): Value[] | undefined =>
    track && (isConstant(track) ? [0] : times).map((time) => sampleTrack(track, clip.start + time));
  const rotations = new Map([...own].map(([bone, { rotation }]) => [bone, read(rotation)]));

  /** A bone's difference in rig space, less what its parent's already gives it, in the space of that parent. */
  function localTurns(bone: number): Value[] | undefined {
    const { parent } = skeleton.bones[bone];
    if (!rotations.get(bone) && !rotations.get(parent)) return undefined;
    const [turns, above] = [bone, parent].map((each) => rotations.get(each) ?? [quat.IDENTITY]);
    const spaces = baseFrames
      .transformsOf(parent)
      .map((m) => ({ back: quat.invert(affine.rotationOf(m)), signs: axisSigns(affine.scaleOf(m)) }));
    return inStep([turns, above, spaces], (i): Quat => {
      const { back, signs } = nth(spaces, i);
      const turn = quat.multiply(quat.invert(asQuat(nth(above, i))), asQuat(nth(turns, i)));
      const axis = quat.rotate(back, [turn[0], turn[1], turn[2]]);
      return [axis[0] * signs[0], axis[1] * signs[1], axis[2] * signs[2], turn[3]];
    });
  }

  const tracks = skeleton.order.flatMap((bone) => {
    const bases = baseTimes.map((time) => sampleBone(skeleton, base, bone, time));
    return BONE_PATHS.flatMap((path) => {
      const turns = (): Value[] | undefined => (style.space === 'mesh' ? localTurns(bone) : rotations.get(bone));
      const differences = path === 'rotation' ? turns() : read(own.get(bone)?.[path]);
      if (!differences && !tracksByBone(base).get(bone)?.[path]) return [];
      const keys = inStep([bases, differences ?? []], (i) =>
        differences ? addBack(path, nth(bases, i)[path], nth(differences, i), style) : bases[i][path],
      );
      return [createTrack(bone, path, keys.length > 1 ? keyTimes : [clip.start], keys)];
    });
  });
  return { ...clip, tracks, data: { ...EMPTY_CLIP_DATA, declared: clip.data.declared } };
}

/** Lists hold a value for each time, or one for all. */
function inStep<T>(lists: readonly (readonly unknown[])[], make: (index: number) => T): T[] {
  return lists.reduce((longest, list) => (list.length > longest.length ? list : longest)).map((_, i) => make(i));
}

function nth<T>(list: readonly T[], index: number): T {
  return list[Math.min(index, list.length - 1)];
}

function addBack(path: Track['path'], base: Value, difference: Value, { convention }: Additive): Value {
  if (path === 'rotation') {
    const [q, turn] = [asQuat(base), asQuat(difference)];
    return convention === 'three' ? quat.multiply(q, turn) : quat.multiply(turn, q);
  }
  const combine = path === 'scale' && convention === 'unreal' ? timesEach : vec3.add;
  return combine(asVec3(base), asVec3(difference));
}
