import { quat, vec3 } from 'gl-matrix';
import { axisSigns, type BoneLink } from './bone-link.js';
import { copyJoint, relateJoint, writeJoint } from './joint-math.js';
import { FLOATS_PER_JOINT, type Pose, ROTATION, SCALE } from './pose.js';
import type { RuntimeSkeleton } from './skeleton.js';

/**
 * A pose as the file's own nodes hold it, in the file's units and axes. With `rig.sceneToRig` applied to the whole
 * scene, the character stands where mesh space has it, so one node above the scene can carry it about the world.
 */
export interface FilePose {
  /** The nodes that it moves. All others stay at rest. */
  readonly bones: Int32Array;
  /** The local transform of each of `bones`, laid out as `Pose.joints`. */
  readonly joints: Float32Array;
  /** Fills in `joints`, with no allocation. A rotation stays in the hemisphere of the one that it replaces. */
  update(model: Pose): void;
}

export function createFilePose(skeleton: RuntimeSkeleton): FilePose {
  const driven = skeleton.sources.flatMap((source, joint) =>
    skeleton.bones[joint] >= 0 && 'link' in source ? [{ joint, bone: source.bone, ...unlink(source.link) }] : [],
  );
  const joints = new Float32Array(driven.length * FLOATS_PER_JOINT);
  driven.forEach(({ bone }, i) => {
    writeJoint(joints, i, skeleton.rig.skeleton.bones[bone].rest);
  });
  const local = new Float32Array(FLOATS_PER_JOINT);
  const [position, rotation] = [new Float64Array(3), new Float64Array(4)];

  function update(model: Pose): void {
    for (let n = 0; n < driven.length; n++) {
      const { joint, anchor, shift, turn, unit, signs, restScale } = driven[n];
      if (anchor < 0) copyJoint(local, 0, model.joints, joint);
      else relateJoint(local, 0, model.joints, anchor, model.joints, joint);
      for (let i = 0; i < 3; i++) position[i] = local[i] - shift[i];
      for (let i = 0; i < 4; i++) rotation[i] = local[ROTATION + i];
      vec3.transformQuat(position, position, turn);
      quat.normalize(rotation, quat.multiply(rotation, turn, rotation));
      const at = n * FLOATS_PER_JOINT;
      for (let i = 0; i < 3; i++) {
        joints[at + i] = position[i] / unit[i];
        joints[at + SCALE + i] = local[SCALE + i] * restScale[i];
        rotation[i] *= signs[i];
      }
      let agreement = 0;
      for (let i = 0; i < 4; i++) agreement += rotation[i] * joints[at + ROTATION + i];
      for (let i = 0; i < 4; i++) joints[at + ROTATION + i] = agreement < 0 ? -rotation[i] : rotation[i];
    }
  }
  return { bones: Int32Array.from(driven, ({ bone }) => bone), joints, update };
}

type Unlink = { anchor: number } & Record<'shift' | 'turn' | 'unit' | 'signs' | 'restScale', Float64Array>;

function unlink({ anchor, parentSpace: { translation, rotation, scale }, restScale }: BoneLink): Unlink {
  return {
    anchor,
    shift: Float64Array.from(translation),
    turn: Float64Array.of(-rotation[0], -rotation[1], -rotation[2], rotation[3]),
    unit: Float64Array.from(scale),
    signs: Float64Array.from(axisSigns(scale)),
    restScale: Float64Array.from(restScale),
  };
}
