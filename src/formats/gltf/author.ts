import { type Accessor, Document, type Node } from '@gltf-transform/core';
import type { Asset } from '../../clip/asset.js';
import { type Clip, EMPTY_CLIP_DATA } from '../../clip/clip.js';
import { NO_PARENT } from '../../rig/skeleton.js';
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
