import type { Accessor, Animation, AnimationChannel, AnimationSampler, Document } from '@gltf-transform/core';
import type { AnimationJson, ChannelJson, GltfJson, SamplerJson } from '../formats/gltf/json.js';
import type { GltfFile } from '../formats/gltf/load.js';

/** Patches copy the fields that they do not know, so `source` leads from a patched item back to the document's. */
export interface ChannelView extends ChannelJson {
  readonly source?: AnimationChannel;
}

export interface SamplerView extends SamplerJson {
  readonly source?: AnimationSampler;
}

/**
 * The nodes, skins and animations of a document as if they were a file, so that the code which reads and patches
 * files serves documents too. Indices are those of the document's lists. No data is copied: each accessor's array
 * stands as a buffer of its own.
 */
export function viewAsFile(document: Document): GltfFile {
  const root = document.getRoot();
  const accessors = root.listAccessors();
  const [nodeAt, accessorAt] = [indexer(root.listNodes()), indexer(accessors)];
  const buffers = accessors.map((accessor) => {
    const array = accessor.getArray();
    return array ? new Uint8Array(array.buffer, array.byteOffset, array.byteLength) : new Uint8Array();
  });
  const json: GltfJson = {
    asset: { version: '2.0' },
    scene: indexer(root.listScenes())(root.getDefaultScene()),
    scenes: root.listScenes().map((scene) => ({ nodes: scene.listChildren().map(nodeAt) })),
    nodes: root.listNodes().map((node) => ({
      name: node.getName(),
      children: node.listChildren().map(nodeAt),
      translation: node.getTranslation(),
      rotation: node.getRotation(),
      scale: node.getScale(),
      mesh: node.getMesh() ? 0 : undefined,
    })),
    skins: root.listSkins().map((skin) => ({
      joints: skin.listJoints().map(nodeAt),
      skeleton: nodeAt(skin.getSkeleton()),
      inverseBindMatrices: accessorAt(skin.getInverseBindMatrices()),
    })),
    animations: root.listAnimations().map((animation) => viewAnimation(animation, nodeAt, accessorAt)),
    accessors: accessors.map((accessor, bufferView) => ({
      bufferView,
      type: accessor.getType(),
      componentType: accessor.getComponentType(),
      normalized: accessor.getNormalized(),
      count: accessor.getCount(),
    })),
    bufferViews: buffers.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
  };
  return { json, buffers, text: '', folder: '.', isBinary: false, otherChunks: [] };
}

/** A reference that is not set gives undefined, which the reader reports wherever one is required. */
function indexer<T>(items: readonly T[]): (item: T | null) => number {
  const indices = new Map<T | null, number>(items.map((item, index) => [item, index]));
  return (item) => indices.get(item) as number;
}

function viewAnimation(
  animation: Animation,
  nodeAt: (node: ReturnType<AnimationChannel['getTargetNode']>) => number,
  accessorAt: (accessor: Accessor | null) => number,
): AnimationJson {
  const samplers = animation.listSamplers();
  const samplerAt = indexer(samplers);
  return {
    name: animation.getName(),
    extras: animation.getExtras(),
    samplers: samplers.map(
      (source): SamplerView => ({
        source,
        input: accessorAt(source.getInput()),
        output: accessorAt(source.getOutput()),
        interpolation: source.getInterpolation(),
      }),
    ),
    channels: animation.listChannels().map(
      (source): ChannelView => ({
        source,
        sampler: samplerAt(source.getSampler()),
        target: { node: nodeAt(source.getTargetNode()), path: source.getTargetPath() ?? '' },
      }),
    ),
  };
}
