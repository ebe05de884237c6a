import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { AnimationMixer, LoopOnce, PropertyBinding, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** The rows of a run's frames.csv, by column name. */
export const readFrames = (folder) => parse(readFileSync(join(folder, 'frames.csv')), { columns: true, cast: true });

/** A run's pose.glb in three.js. It is at rest until `seek` poses it. */
export async function playPose(folder) {
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    // Node cannot decode images.
    .register(() => ({ name: 'blank-textures', loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync(
    new Uint8Array(readFileSync(join(folder, 'pose.glb'))).buffer,
    '',
  );
  scene.updateMatrixWorld(true);
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[0]).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  return {
    scene,
    animations,
    node(name) {
      const node = scene.getObjectByName(PropertyBinding.sanitizeNodeName(name));
      if (!node) throw new Error(`pose.glb has no node ${name}`);
      return node;
    },
    seek(seconds) {
      action.reset().play();
      mixer.setTime(seconds);
      scene.updateMatrixWorld(true);
    },
  };
}
