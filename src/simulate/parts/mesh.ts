import { InputError, unknownName } from '../../errors.js';
import { AccessorReader } from '../../formats/gltf/accessors.js';
import { Graft } from '../../formats/gltf/graft.js';
import { isRecord } from '../../formats/gltf/json.js';
import type { GltfFile } from '../../formats/gltf/load.js';
import { readSkeleton } from '../../formats/gltf/read-skeleton.js';
import { descendantsOf, lineageOf, NO_PARENT } from '../../rig/skeleton.js';

/** Nodes of another file that can be copied into pose.glb. */
export interface FoundMesh {
  /** The tops of its trees. */
  readonly nodes: readonly number[];
  /** The nodes whose meshes were asked for. The trees may hold others. */
  readonly meshes: readonly number[];
  /** The names of the bones that it is skinned to. */
  readonly joints: readonly string[];
  /** What its node has in `extras.socket`. */
  readonly socket?: string;
  /** False when the trees had to take in bones from outside the node. */
  readonly isSelfContained: boolean;
}

/** The node of that name with all under it and the bones that it is skinned to, or else the file's whole scene. */
export function findMesh(file: GltfFile, label: string | undefined): FoundMesh {
  const { nodes: all = [], skins, scenes, scene = 0 } = file.json;
  const skeleton = readSkeleton(file.json, new AccessorReader(file));
  if (label !== undefined && !skeleton.labels.includes(label)) throw unknownName('node', label, skeleton.labels);
  const roots = skeleton.order.filter((node) => skeleton.bones[node].parent === NO_PARENT);
  const shown = roots.filter((node) => scenes?.[scene]?.nodes?.includes(node) ?? true);
  const tops = label === undefined ? shown : [skeleton.labels.indexOf(label)];
  const tree = tops.flatMap((top) => [top, ...descendantsOf(skeleton, top)]);
  const joints = [...new Set(tree.flatMap((node) => skins?.[all[node].skin ?? -1]?.joints ?? []))];
  const lost = joints.find((joint) => !skeleton.bones[joint]);
  if (lost !== undefined) throw new InputError(`a skin lists node ${lost}, which is not in the file. Export it again.`);
  const outside = joints.filter((joint) => !tree.includes(joint));
  const wanted = new Set([...tops, ...outside.flatMap((joint) => lineageOf(skeleton, joint).slice(-1))]);
  const nodes = [...wanted].filter((node) => !lineageOf(skeleton, node).some((up) => up !== node && wanted.has(up)));
  // A trial, so that a damaged mesh is refused before anything is simulated.
  new Graft({ ...file, json: { asset: file.json.asset }, buffers: [] }).copyTrees(file, nodes);
  const extras = tops.length === 1 ? all[tops[0]].extras : undefined;
  return {
    nodes,
    meshes: tree.filter((node) => all[node].mesh !== undefined),
    joints: joints.map((joint) => all[joint].name ?? ''),
    socket: isRecord(extras) && typeof extras.socket === 'string' ? extras.socket : undefined,
    isSelfContained: outside.length === 0,
  };
}
