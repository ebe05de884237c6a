import { fileURLToPath } from 'node:url';
import { unknownName } from '../../src/errors.js';
import { loadGltf } from '../../src/formats/gltf/load.js';
import type { Skeleton } from '../../src/rig/skeleton.js';
import { type Mesh, readMeshes } from './meshes.js';

const PROPS_PATH = fileURLToPath(new URL('../../sample-assets/props.glb', import.meta.url));

/** The meshes of a sample prop, which follow the bone of `skeleton` that it names as its socket. */
export async function readProp(name: string, skeleton: Skeleton): Promise<Mesh[]> {
  const file = await loadGltf(PROPS_PATH);
  const props = (file.json.nodes ?? []).filter(({ mesh }) => mesh !== undefined);
  const names = props.map((node) => node.name ?? '');
  const prop = props[names.indexOf(name)];
  if (!prop) throw unknownName('prop', name, names);
  const { socket } = (prop as { extras: { socket: string } }).extras;
  const bone = skeleton.labels.indexOf(socket);
  if (bone < 0) throw unknownName('bone', socket, skeleton.labels);
  return readMeshes({ ...file, json: { ...file.json, nodes: [prop] } }).map((mesh) => ({
    ...mesh,
    posed: (world) => mesh.posed([world[bone]]),
  }));
}
