import { AnimationMixer, LoopOnce } from 'three';
import { expect, test } from 'vitest';
import { detectFps } from '../../src/clip/frames.js';
import { samplePose } from '../../src/clip/sampling.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import * as affine from '../../src/math/affine.js';
import * as vec3 from '../../src/math/vec3.js';
import { restPose, worldPose } from '../../src/rig/skeleton.js';
import { corpusAsset, corpusFiles, corpusPath } from '../support/corpus.js';
import { loadNodesWithThree } from './three-nodes.js';

/** Off any frame grid, and beyond both ends. */
const PHASES = [-0.1, 0.0137, 0.2113, 0.4719, 0.6871, 0.9733, 1.1];

test.each(corpusFiles('**/*.{glb,gltf}'))('%s is sampled as three.js plays it', async (name) => {
  const { file, asset } = await openGltf(corpusPath(name));
  const { skeleton, clips } = asset;
  const { scene, animations } = await loadNodesWithThree(file);
  const objects = skeleton.bones.map((_, bone) => scene.getObjectByName(`n${bone}`));
  const rest = worldPose(skeleton, restPose(skeleton)).map(affine.originOf);
  const size = Math.max(...rest.flatMap((a) => rest.map((b) => vec3.distance(a, b)))) || 1;
  let worst = 0;
  clips.forEach((clip, index) => {
    const mixer = new AnimationMixer(scene);
    const action = mixer.clipAction(animations[index]).setLoop(LoopOnce, 1).play();
    for (const seconds of PHASES.map((phase) => phase * clip.duration)) {
      action.time = clip.start + seconds;
      mixer.update(0);
      // three.js lets a key that is off unit length (SimpleSkin's 0.707) scale the bone; we normalise it.
      for (const object of objects) object.quaternion.normalize();
      scene.updateMatrixWorld(true);
      worldPose(skeleton, samplePose(skeleton, clip, seconds)).forEach((ours, bone) => {
        const theirs = affine.fromMatrix4(objects[bone].matrixWorld.elements);
        worst = Math.max(worst, vec3.distance(affine.originOf(ours), affine.originOf(theirs)) / size);
        // Each axis counts as a point one rig size away.
        for (const axis of [0, 1, 2]) {
          const [a, b] = [affine.axisOf(ours, axis), affine.axisOf(theirs, axis)];
          worst = Math.max(worst, vec3.distance(a, b) / Math.max(vec3.length(b), 1));
        }
      });
    }
    mixer.stopAllAction();
  });
  expect(worst).toBeLessThan(1e-4);
});

test("the fox's run, which has one odd gap, has the rate of its other clips", async () => {
  expect((await corpusAsset('khronos-samples/Fox.glb')).clips.map(detectFps)).toEqual([24, 24, 24]);
});
