import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { draco, meshopt } from '@gltf-transform/functions';
import draco3d from 'draco3dgltf';
import { pack } from 'gltfpack';
import { MeshoptEncoder } from 'meshoptimizer';
import { parseContainer, serializeContainer } from '../../../src/formats/gltf/container.js';
import { MANNEQUIN } from '../../support/cli.js';

export interface Layout {
  views?: 'own' | 'shared' | 'strided' | 'sparse';
  buffers?: 'chunk' | 'embedded' | 'external' | 'several';
}

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const COMPONENT_TYPES = { Uint8Array: 5121, Int16Array: 5122, Float32Array: 5126 };
const f32 = (...values) => Float32Array.from(values.flat());
const moved = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

export const NODES = { armature: 0, hips: 1, leg: 2, body: 3, prop: 4 };

/** Lays accessors out by hand, so that the reader and the writer are judged against bytes that they did not make. */
function createStorage({ views = 'own', buffers = 'chunk' }: Layout) {
  const json = { accessors: [], bufferViews: [] };
  const contents = buffers === 'several' ? [Buffer.alloc(0), Buffer.alloc(0)] : [Buffer.alloc(0)];
  let shared: number | undefined;
  const append = (buffer, bytes) => {
    const byteOffset = contents[buffer].length;
    contents[buffer] = Buffer.concat([contents[buffer], bytes, Buffer.alloc(-bytes.length & 3)]);
    return byteOffset;
  };
  const view = (bytes, more = {}) => {
    const buffer = json.bufferViews.length % contents.length;
    return json.bufferViews.push({ buffer, byteOffset: append(buffer, bytes), byteLength: bytes.length, ...more }) - 1;
  };
  const placeKeys = (bytes, count) => {
    const size = bytes.length / count;
    if (views === 'sparse') {
      const indices = { bufferView: view(Uint8Array.from({ length: count }, (_, i) => i)), componentType: 5121 };
      return { sparse: { count, indices, values: { bufferView: view(bytes) } } };
    }
    if (views === 'strided') {
      const byteStride = 4 * Math.ceil(size / 4) + 4;
      const spread = Buffer.alloc(count * byteStride, 0x7f);
      for (let i = 0; i < count; i++) bytes.copy(spread, i * byteStride, i * size, (i + 1) * size);
      return { bufferView: view(spread, { byteStride }) };
    }
    if (views === 'own' || shared === undefined) {
      shared = view(bytes);
      return { bufferView: shared };
    }
    const range = json.bufferViews[shared];
    const byteOffset = append(range.buffer, bytes) - range.byteOffset;
    range.byteLength = byteOffset + bytes.length;
    return { bufferView: shared, byteOffset };
  };
  const add =
    (place) =>
    (type, array, more = {}) => {
      const count = array.length / WIDTHS[type];
      const componentType = COMPONENT_TYPES[array.constructor.name];
      return json.accessors.push({ ...place(bytesOf(array), count), componentType, type, count, ...more }) - 1;
    };
  return { json, contents, view, plain: add((bytes) => ({ bufferView: view(bytes) })), keys: add(placeKeys) };
}

function smallScene({ plain, keys, view }) {
  const bounds = { min: [0, 0, 0], max: [1, 1, 0] };
  const corners = () => plain('VEC3', f32([0, 0, 0], [1, 0, 0], [0, 1, 0]), bounds);
  const primitive = {
    attributes: {
      POSITION: corners(),
      JOINTS_0: plain('VEC4', Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)),
      WEIGHTS_0: plain('VEC4', f32([1, 0, 0, 0], [1, 0, 0, 0], [0.5, 0.5, 0, 0])),
    },
    targets: [{ POSITION: corners() }, { POSITION: corners() }],
    material: 0,
  };
  const inverseBindMatrices = plain('MAT4', f32(moved(0, -1, -2), moved(0, -0.5, -2)));
  const times = (...values) => keys('SCALAR', f32(values), { min: [values[0]], max: [values.at(-1)] });
  const [input, late] = [times(0, 0.5, 1), times(0.25, 0.75)];
  const samplers = [
    keys('VEC3', f32([0, 1, 0], [0, 1, 1], [0, 1, 2])),
    keys('VEC4', Int16Array.of(0, 0, 0, 32767, 23170, 0, 0, 23170, -32768, 0, 0, 0), { normalized: true }),
    keys('VEC3', f32([1, 1, 1], [2, 2, 2], [1, 1, 1])),
    keys('SCALAR', f32([0, 1], [0.5, 0.5], [1, 0])),
    keys('VEC4', f32([1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1])),
    keys('SCALAR', Uint8Array.of(1, 0, 1)),
  ].map((output, i) => ({ input, output, ...(i === 5 && { interpolation: 'STEP' }) }));
  const cubic = keys('VEC3', f32([0, 0, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 2, 0], [0, 0, 0]));
  const to = (sampler, node, path) => ({ sampler, target: { node, path } });
  const pointer = (sampler, path) => ({
    sampler,
    target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: path } } },
  });
  const { hips, leg, body } = NODES;
  return {
    extensionsUsed: ['KHR_animation_pointer', 'KHR_node_visibility', 'ACME_notes'],
    extensions: { ACME_notes: { bufferView: view(Buffer.from('an opaque note')), node: leg } },
    scene: 0,
    scenes: [{ nodes: [0, 3] }, { nodes: [0] }],
    nodes: [
      { name: 'armature', children: [1, 4], matrix: moved(0, 0, 2) },
      { name: 'hips', children: [2], translation: [0, 1, 0] },
      { name: 'leg', translation: [0, -0.5, 0], extras: { mine: true } },
      { name: 'body', mesh: 0, skin: 0 },
      { name: 'prop', matrix: moved(3, 0, 0), extensions: { KHR_node_visibility: { visible: true } } },
    ],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 1] } }],
    meshes: [{ primitives: [primitive] }],
    skins: [{ joints: [hips, leg], skeleton: hips, inverseBindMatrices }],
    animations: [
      {
        name: 'Busy',
        extras: { mine: 1 },
        samplers,
        channels: [
          to(0, hips, 'translation'),
          to(1, leg, 'rotation'),
          to(2, hips, 'scale'),
          to(2, leg, 'scale'),
          to(3, body, 'weights'),
          pointer(4, '/materials/0/pbrMetallicRoughness/baseColorFactor'),
          pointer(5, '/nodes/4/extensions/KHR_node_visibility/visible'),
        ],
      },
      {
        name: 'Late',
        samplers: [{ input: late, output: cubic, interpolation: 'CUBICSPLINE' }],
        channels: [to(0, hips, 'translation')],
      },
    ],
  };
}

export const glbOf = (json, binaryChunk, otherChunks = []) =>
  serializeContainer({ isBinary: true, json, text: JSON.stringify(json), binaryChunk, otherChunks });

/** Writes a skinned triangle whose two clips hold every kind of channel, and gives its path. */
export function writeSmallFile(folder: string, layout: Layout = {}, edit = (_json) => {}) {
  const storage = createStorage(layout);
  const { buffers = 'chunk' } = layout;
  const json = { asset: { version: '2.0' }, ...smallScene(storage), ...storage.json, buffers: [] };
  json.buffers = storage.contents.map((bytes, i) => {
    const byteLength = bytes.length;
    if (buffers === 'chunk') return { byteLength };
    if (buffers === 'embedded' || i > 0)
      return { byteLength, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` };
    writeFileSync(join(folder, 'small data.bin'), bytes);
    return { byteLength, uri: 'small%20data.bin' };
  });
  edit(json);
  const path = join(folder, buffers === 'chunk' ? 'small.glb' : 'small.gltf');
  writeFileSync(path, buffers === 'chunk' ? glbOf(json, storage.contents[0]) : JSON.stringify(json, null, 2));
  return path;
}

/** The mannequin after `edit` has changed its JSON or its binary chunk in place. */
export function editedMannequin(edit, otherChunks = []) {
  const { json, binaryChunk } = parseContainer(readFileSync(MANNEQUIN));
  edit(json, binaryChunk);
  return glbOf(json, binaryChunk, otherChunks);
}

async function transformed(transform) {
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.encoder': await draco3d.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = await io.read(MANNEQUIN);
  document.setLogger({ debug() {}, info() {}, warn() {}, error() {} });
  return io.writeBinary(await document.transform(transform));
}

async function packed(...flags) {
  let output: Uint8Array;
  await pack(['-i', MANNEQUIN, '-o', 'out.glb', '-kn', ...flags], {
    read: (path) => readFileSync(path),
    write: (_path, bytes) => {
      output = Uint8Array.from(bytes);
    },
  });
  return output;
}

/** The mannequin as compressors leave it, by the extension that each must use. */
export const COMPRESSED = {
  KHR_draco_mesh_compression: () => transformed(draco()),
  EXT_meshopt_compression: () => transformed(meshopt({ encoder: MeshoptEncoder })),
  KHR_meshopt_compression: () => packed('-cc', '-ce', 'khr'),
};
