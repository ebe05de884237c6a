import type { Asset } from '../../clip/asset.js';
import type { Transform } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import { ancestorsOf, NO_PARENT, restPose, type Skeleton, worldPose } from '../../rig/skeleton.js';
import { AccessorReader } from './accessors.js';
import type { DataPool } from './data-pool.js';
import type { GltfJson, NodeJson, SkinJson } from './json.js';
import type { GltfFile } from './load.js';

/** Bones may be added at the end, given another parent or given another rest transform; none is ever removed. */
export function patchNodes(json: GltfJson, before: Skeleton, after: Asset): Pick<GltfJson, 'nodes' | 'scenes'> {
  const { skeleton } = after;
  const matrixNodes = new Set(json.nodes?.flatMap((node, i) => (node.matrix ? [i] : [])));
  const newlyAnimated = new Set<number>();
  for (const { tracks } of matrixNodes.size > 0 ? after.clips : []) {
    for (const { bone, path, channel } of tracks) {
      if (channel === undefined && path !== 'other' && matrixNodes.has(bone)) newlyAnimated.add(bone);
    }
  }
  if (skeleton === before && newlyAnimated.size === 0) return {};

  const nodes = skeleton.bones.map(({ name, rest }, bone): NodeJson => {
    let node = json.nodes?.[bone] ?? { name };
    // A node with a matrix may not be animated.
    if (rest !== before.bones[bone]?.rest || newlyAnimated.has(bone)) node = { ...node, ...transformJson(rest) };
    const children = skeleton.children[bone];
    if (String(children) === String(before.children[bone] ?? [])) return node;
    const kept = node.children?.filter((child) => children.includes(child)) ?? [];
    return { ...node, children: children.length > 0 ? [...new Set([...kept, ...children])] : undefined };
  });
  const topOf = (bone: number): number => ancestorsOf(skeleton, bone).at(-1) ?? bone;
  const scenes = json.scenes?.map((scene) =>
    scene.nodes ? { ...scene, nodes: [...new Set(scene.nodes.map(topOf))] } : scene,
  );
  return { nodes, scenes };
}

function transformJson(transform: Transform): NodeJson {
  const unlessDefault = (key: keyof Transform): readonly number[] | undefined =>
    String(transform[key]) === String(affine.IDENTITY_TRANSFORM[key]) ? undefined : transform[key];
  return {
    matrix: undefined,
    translation: unlessDefault('translation'),
    rotation: unlessDefault('rotation'),
    scale: unlessDefault('scale'),
  };
}

/** Adds each new joint to the skins that its parent or a child is in, so that importers see a bone. It has no weights. */
export function patchSkins(file: GltfFile, before: Skeleton, after: Skeleton, pool: DataPool): Pick<GltfJson, 'skins'> {
  const added = after.order.filter((bone) => bone >= before.bones.length && after.bones[bone].isJoint);
  if (added.length === 0 || !file.json.skins) return {};
  const rest = worldPose(after, restPose(after));
  const accessors = new AccessorReader(file);

  const skins = file.json.skins.map((skin): SkinJson => {
    const joints = [...skin.joints];
    const hasMatrices = skin.inverseBindMatrices !== undefined;
    const matrices = hasMatrices ? [...accessors.floats(skin.inverseBindMatrices).subarray(0, 16 * joints.length)] : [];
    let top = skin.skeleton;
    for (const bone of added) {
      const neighbor = [after.bones[bone].parent, ...after.children[bone]].find((other) => joints.includes(other));
      if (neighbor === undefined || neighbor === NO_PARENT) continue;
      // Bound where it rests against its neighbour, whatever space the mesh was bound in.
      const inverseBind = affine.fromMatrix4(matrices, 16 * joints.indexOf(neighbor));
      const fromNeighbor = affine.multiply(affine.invert(rest[bone]), rest[neighbor]);
      if (hasMatrices) matrices.push(...affine.toMatrix4(affine.multiply(fromNeighbor, inverseBind)));
      if (top !== undefined && top !== bone && !ancestorsOf(after, bone).includes(top)) {
        top = ancestorsOf(after, top).find((above) => above === bone || ancestorsOf(after, bone).includes(above));
      }
      joints.push(bone);
    }
    if (joints.length === skin.joints.length) return skin;
    const inverseBindMatrices = hasMatrices
      ? pool.add({ floats: Float32Array.from(matrices), type: 'MAT4', width: 16 })
      : undefined;
    return { ...skin, joints, skeleton: top, inverseBindMatrices };
  });
  return { skins };
}
