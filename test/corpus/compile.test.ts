import { AnimationMixer, LoopOnce } from 'three';
import { expect, test } from 'vitest';
import { soleOf } from '../../src/analysis/contacts/soles.js';
import { SampledClip } from '../../src/clip/sampling.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import * as affine from '../../src/math/affine.js';
import { curveValueAt } from '../../src/math/curve.js';
import { maximum, median } from '../../src/math/series.js';
import * as vec3 from '../../src/math/vec3.js';
import { worldPose } from '../../src/rig/skeleton.js';
import { createVector, pointOf } from '../../src/runtime/pose/mesh-space.js';
import { frames, run } from '../support/assets.js';
import { corpusPath, importedTakes, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { compileAsset, playerOf } from '../support/runtime.js';
import { loadNodesWithThree } from './three-nodes.js';

const FILES = [KNIGHT, QUATERNIUS, ROBOT, 'khronos-samples/CesiumMan.glb', 'khronos-samples/RiggedFigure.glb'];

test.each(FILES)("%s, compiled, played and put back on the file's nodes, is as three.js plays it", async (name) => {
  const { file, asset } = await openGltf(corpusPath(name));
  const { scene, animations } = await loadNodesWithThree(file);
  const { rig, skeleton, compile } = compileAsset(asset);
  const play = playerOf(skeleton);
  const objects = asset.skeleton.bones.map((_, bone) => scene.getObjectByName(`n${bone}`));
  const body = Object.values(rig.roles).filter((bone) => bone !== rig.roles.root);
  const misses = { onKeys: [], between: [] };
  asset.clips.forEach((clip, index) => {
    const compiled = compile(clip.name);
    const mixer = new AnimationMixer(scene);
    const action = mixer.clipAction(animations[index]).setLoop(LoopOnce, 1).play();
    const missAt = (seconds) => {
      action.time = clip.start + seconds;
      mixer.update(0);
      scene.updateMatrixWorld(true);
      const theirs = objects.map(({ matrixWorld }) =>
        affine.multiply(rig.sceneToRig, affine.fromMatrix4(matrixWorld.elements)),
      );
      const ours = worldPose(asset.skeleton, play(compiled, seconds).nodes, rig.sceneToRig);
      // What was taken out may only be a move and a turn about the vertical.
      const back = affine.multiply(theirs[rig.roles.pelvis], affine.invert(ours[rig.roles.pelvis]));
      const places = body.map((bone) =>
        vec3.distance(affine.originOf(theirs[bone]), affine.transformPoint(back, affine.originOf(ours[bone]))),
      );
      return Math.max(maximum(places) / rig.legLengthMeters, vec3.distance(affine.axisOf(back, 1), vec3.Y_AXIS));
    };
    for (const phase of [0.0137, 0.2113, 0.4719, 0.6871, 0.9733]) {
      misses.onKeys.push(missAt(compiled.times[Math.floor(phase * compiled.times.length)]));
      misses.between.push(missAt(phase * clip.duration));
    }
    mixer.stopAllAction();
  });
  expect(maximum(misses.onKeys)).toBeLessThan(2e-4);
  expect(maximum(misses.between)).toBeLessThan(0.01);
});

test.each([
  ['Male1_B3_Walk', 0],
  ['Male1_B6_WalkBackwards', 180],
  ['Male1_C03_Run', 0],
])('a cycle cut from %s slides no more under a steady capsule than it did in the take', async (name, direction) => {
  const takes = await importedTakes();
  const take = { ...takes, clips: takes.clips.filter((clip) => clip.name === name) };
  const { asset } = run(run(take, 'trim', { cycle: true }).asset, 'loop');
  const { rig, skeleton, compile } = compileAsset(asset);
  const [clip, play] = [compile(), playerOf(skeleton)];
  expect(clip.loop).toBe(true);
  expect(clip.directionDegrees).toBeCloseTo(direction, 1);
  const velocity = [0, 0, direction === 0 ? clip.speed : -clip.speed];
  const planted = frames(clip.duration - 0.04, (time) => time).filter(
    (time) => curveValueAt(clip.curves.get('Contact_L'), time) === 1,
  );
  const slideOf = (pointAt) => {
    const speedOf = (part, time) =>
      30 * vec3.length(vec3.horizontal(vec3.subtract(pointAt(part, time + 1 / 30), pointAt(part, time))));
    return median(planted.map((time) => Math.min(speedOf('heel', time), speedOf('ball', time))));
  };
  const played = slideOf((part, time) =>
    vec3.addScaled(pointOf(createVector(), play(clip, time).model, skeleton.soles.left[part]), velocity, time),
  );
  const captured = slideOf((part, time) => {
    const { bone, offset } = soleOf(rig, 'left')[part];
    const [transform] = new SampledClip(rig.skeleton, asset.clips[0], [time], rig.sceneToRig).transformsOf(bone);
    return affine.transformPoint(transform, offset);
  });
  expect(planted.length).toBeGreaterThan(2);
  expect(played - captured).toBeLessThan(0.002 * clip.speed);
});
