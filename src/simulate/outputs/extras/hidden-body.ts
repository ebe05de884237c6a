import type { NodeJson } from '../../../formats/gltf/json.js';
import { type PoseScene, withoutMesh } from './scene.js';
import { addHolder } from './visibility.js';

const BODY_NODE = 'locobake_body';

/**
 * Shows the character's own meshes only on the ticks that `shown` marks. A skin is hidden by shrinking its bones, but
 * the character's bones must keep their size for sockets and for measuring. So the meshes move to a twin skeleton,
 * which shares their keys. Its nodes have no names, so that tools which look for a rig find the real one.
 */
export function hideBody(scene: PoseScene, shown: Uint8Array, dt: number): void {
  const { graft, origin } = scene;
  const { nodes = [], skins = [] } = scene.file.json;
  if (!shown.includes(1)) {
    for (const node of nodes.keys()) graft.nodes[node] = withoutMesh(graft.nodes[node]);
    return;
  }
  const twins = new Map<number, number>();
  const addTwin = (node: number, parent: number): void => {
    const { mesh, skin, weights, children = [] }: NodeJson & { weights?: unknown } = nodes[node];
    const isRigidMesh = mesh !== undefined && skin === undefined;
    const twin = scene.addNode({ ...(isRigidMesh && { mesh, weights }) }, parent);
    if (isRigidMesh) graft.nodes[node] = withoutMesh(graft.nodes[node]);
    twins.set(node, twin);
    scene.copyPose(twin, node);
    for (const child of children) addTwin(child, twin);
  };
  const holder = addHolder(scene, { name: BODY_NODE, parent: origin }, shown, dt);
  for (const top of nodes[origin].children ?? []) addTwin(top, holder);

  const twinSkins = new Map<number, number>();
  for (const [node, { skin }] of nodes.entries()) {
    if (skin === undefined) continue;
    const { joints, inverseBindMatrices } = skins[skin];
    const twin =
      twinSkins.get(skin) ??
      graft.add('skins', { inverseBindMatrices, joints: joints.map((joint) => twins.get(joint) ?? joint) });
    twinSkins.set(skin, twin);
    graft.nodes[node] = { ...graft.nodes[node], skin: twin };
  }
}
