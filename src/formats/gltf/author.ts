import { type Accessor, Document, type Node, NodeIO, type Skin } from '@gltf-transform/core';
import type { Asset } from '../../clip/asset.js';
import { type Clip, EMPTY_CLIP_DATA } from '../../clip/clip.js';
import * as affine from '../../math/affine.js';
import { NO_PARENT, restPose, type Skeleton, worldPose } from '../../rig/skeleton.js';
import { writeStored } from '../stored.js';

/** A new document with the asset's bones and clips. `nodes` is indexed by bone, for callers that add a skin. */
export function authorDocument({ skeleton, clips }: Asset): { document: Document; nodes: Node[] } {
  const document = new Document();
  const root = document.getRoot();
  root.getAsset().generator = 'locobake';
  document.createBuffer();
  const scene = document.createScene('Scene');
  root.setDefaultScene(scene);
  const nodes = skeleton.bones.map(({ name, rest }) =>
    document
      .createNode(name)
      .setTranslation([...rest.translation])
      .setRotation([...rest.rotation])
      .setScale([...rest.scale]),
  );
  skeleton.bones.forEach(({ parent }, bone) => {
    (parent === NO_PARENT ? scene : nodes[parent]).addChild(nodes[bone]);
  });
  // Tracks that share an array of times or values share its accessor.
  const accessors = new Map<Float32Array, Accessor>();
  for (const clip of clips) addAnimation(document, nodes, clip, accessors);
  return { document, nodes };
}

function addAnimation(document: Document, nodes: Node[], clip: Clip, accessors: Map<Float32Array, Accessor>): void {
  const accessorOf = (array: Float32Array, type: 'SCALAR' | 'VEC3' | 'VEC4'): Accessor => {
    const accessor =
      accessors.get(array) ??
      document.createAccessor().setType(type).setArray(array.slice()).setBuffer(document.getRoot().listBuffers()[0]);
    accessors.set(array, accessor);
    return accessor;
  };
  const animation = document.createAnimation(clip.name);
  if (clip.data !== EMPTY_CLIP_DATA) animation.setExtras(writeStored(undefined, clip));
  for (const track of clip.tracks) {
    if (track.path === 'other') continue;
    const sampler = document
      .createAnimationSampler()
      .setInput(accessorOf(track.times, 'SCALAR'))
      .setOutput(accessorOf(track.values, track.path === 'rotation' ? 'VEC4' : 'VEC3'))
      .setInterpolation(track.interpolation);
    const channel = document
      .createAnimationChannel()
      .setTargetNode(nodes[track.bone])
      .setTargetPath(track.path)
      .setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  }
}

/** A skin of the skeleton's joints, bound at rest. Even without a mesh, it is what makes importers see bones. */
export function authorSkin(document: Document, nodes: readonly Node[], skeleton: Skeleton): Skin {
  const world = worldPose(skeleton, restPose(skeleton));
  const joints = [...skeleton.bones.keys()].filter((bone) => skeleton.bones[bone].isJoint);
  const inverseBinds = document
    .createAccessor()
    .setType('MAT4')
    .setArray(Float32Array.from(joints.flatMap((bone) => affine.toMatrix4(affine.invert(world[bone])))))
    .setBuffer(document.getRoot().listBuffers()[0]);
  const skin = document.createSkin('Armature').setInverseBindMatrices(inverseBinds);
  for (const bone of joints) skin.addJoint(nodes[bone]);
  return skin;
}

/** A GLB, or JSON with its buffer embedded, so that either is one file that can be replaced in one step. */
export async function serializeDocument(document: Document, isBinary: boolean): Promise<Uint8Array> {
  if (isBinary) return new NodeIO().writeBinary(document);
  const { json, resources } = await new NodeIO().writeJSON(document);
  for (const buffer of json.buffers ?? []) {
    const data = Buffer.from(resources[buffer.uri ?? '']).toString('base64');
    buffer.uri = `data:application/octet-stream;base64,${data}`;
  }
  return Buffer.from(`${JSON.stringify(json, null, 2)}\n`);
}

/** The bytes of a new file that holds the asset's skeleton and clips. */
export function authorFile(asset: Asset, isBinary: boolean): Promise<Uint8Array> {
  const { document, nodes } = authorDocument(asset);
  authorSkin(document, nodes, asset.skeleton);
  return serializeDocument(document, isBinary);
}
