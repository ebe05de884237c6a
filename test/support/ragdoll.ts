import { Quaternion, Vector3 } from 'three';
import { playPose } from './played-pose.js';

const LIMBS = ['l', 'r'].flatMap((side) => [
  ['thigh', 'calf', 'foot', 'ball'].map((part) => `${part}_${side}`),
  ['upperarm', 'lowerarm', 'hand'].map((part) => `${part}_${side}`),
]);
const CHAINS = [['pelvis', 'spine_01', 'spine_02', 'spine_03', 'neck_01', 'head'], ...LIMBS];

/** In metres at 60 Hz: a change of 1.8 m/s. A cut to a get-up, or a fall that halts for a tick, is several times that. */
export const MOST_JOLT = 0.03;

/** A run's pose.glb as three.js plays it: the world position of each of the body's roles, on each tick. */
export async function watchBody(folder, { skeleton }, seconds, fps = 60) {
  const { roles, skeleton: file } = skeleton.rig;
  const chains = CHAINS.map((chain) => chain.filter((role) => roles[role] !== undefined));
  const names = chains.flat();
  const pose = await playPose(folder);
  // A mesh may share its bone's name.
  const boneNodes = pose.scene.getObjectsByProperty('isBone', true);
  const nodeOf = (name) => boneNodes.find(({ userData }) => userData.name === name) ?? pose.node(name);
  const nodes = Object.fromEntries(names.map((role) => [role, nodeOf(file.bones[roles[role]].name)]));
  const frames = Array.from({ length: Math.round(seconds * fps) + 1 }, (_, tick) => {
    pose.seek(tick / fps);
    const points = Object.fromEntries(names.map((role) => [role, nodes[role].getWorldPosition(new Vector3())]));
    const turns = Object.fromEntries(names.map((role) => [role, nodes[role].getWorldQuaternion(new Quaternion())]));
    return { points, turns };
  });
  const tickOf = (time) => Math.round(time * fps);
  const over = (from, to, measure) =>
    frames.slice(tickOf(from), tickOf(to) + 1).flatMap((frame, i) => measure(frame, tickOf(from) + i));
  const stepOf = (role, tick) => frames[tick].points[role].clone().sub(frames[tick - 1].points[role]);
  const bones = chains.flatMap((chain) => chain.slice(1).map((role, i) => [chain[i], role]));
  const lengthOf = ({ points }, [from, to]) => points[from].distanceTo(points[to]);

  return {
    pose,
    names,
    at: (time) => frames[tickOf(time)].points,
    /** The most that any bone's length differs from what it is at `from`. */
    stretch: (from, to) =>
      Math.max(
        ...over(from, to, (frame) =>
          bones.map((bone) => Math.abs(lengthOf(frame, bone) - lengthOf(frames[tickOf(from)], bone))),
        ),
      ),
    /** The speed of the fastest joint. */
    fastest: (from, to) =>
      Math.max(...over(from, to, (_, tick) => names.map((role) => stepOf(role, tick).length()))) * fps,
    /** The furthest that a joint ends a tick from where its last step would have carried it. */
    jolt: (from, to) =>
      Math.max(
        ...over(from, to, (_, tick) => names.map((role) => stepOf(role, tick).distanceTo(stepOf(role, tick - 1)))),
      ),
    /** The least height of any joint over the ground. */
    lowest: (from, to, groundAt = (_point) => 0) =>
      Math.min(...over(from, to, ({ points }) => names.map((role) => points[role].y - groundAt(points[role])))),
    /** Where the belly points, from the hips and the spine alone. */
    belly(time) {
      const { points } = frames[tickOf(time)];
      const up = points[chains[0][1]].clone().sub(points.thigh_l.clone().lerp(points.thigh_r, 0.5));
      return points.thigh_l.clone().sub(points.thigh_r).cross(up).normalize();
    },
    /** In degrees, below 0 for a knee that bends backward. The character must stand at time 0, facing `yawDegrees`. */
    kneeBends(from, to, yawDegrees = 0) {
      const left = new Vector3(1, 0, 0).applyAxisAngle(new Vector3(0, -1, 0), (yawDegrees * Math.PI) / 180);
      return over(from, to, ({ points, turns }) =>
        ['l', 'r'].map((side) => {
          const [hip, knee, ankle] = ['thigh', 'calf', 'foot'].map((part) => `${part}_${side}`);
          const axis = left.clone().applyQuaternion(frames[0].turns[hip].clone().invert()).applyQuaternion(turns[hip]);
          const [upper, lower] = [points[knee].clone().sub(points[hip]), points[ankle].clone().sub(points[knee])];
          return (Math.atan2(upper.clone().cross(lower).dot(axis), upper.dot(lower)) * 180) / Math.PI;
        }),
      );
    },
  };
}
