import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { Motion } from '../../src/analysis/motion.js';
import { loadGltf } from '../../src/formats/gltf/load.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';
import { QualityMeter } from '../../src/simulate/metrics/meter.js';
import { run } from '../support/simulate.js';
import { soleOf } from '../support/slide.js';
import { loadNodesWithThree } from './three-nodes.js';

/** Foot slide of a source clip and of a run, each as three.js plays its file, as shares of the speed. */

const FPS = 60;
const SIDES = { left: 'l', right: 'r' };
/** In leg lengths, for a rig with no toes. */
const BALL_AHEAD = 0.15;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The level velocities of the pelvis, and of each heel and ball, from each of `times` to the next. */
async function velocitiesIn(file, animation, rig, times) {
  const { scene, animations } = await loadNodesWithThree(file);
  scene.updateMatrixWorld(true);
  const node = (role) => scene.getObjectByName(`n${rig.roles[role]}`);
  const ballAhead = BALL_AHEAD * rig.legLengthMeters;
  const sole = (s) => soleOf({ node }, [`foot_${s}`, node(`ball_${s}`) && `ball_${s}`], ballAhead);
  const points = [() => node('pelvis').getWorldPosition(new Vector3()), ...sole('l'), ...sole('r')];
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[animation]).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  const places = times.map((time) => {
    action.reset().play();
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    return points.map((point) => point().setY(0));
  });
  return places.slice(1).map((now, i) => {
    const [pelvis, ...feet] = now.map((at, k) => at.clone().sub(places[i][k]).multiplyScalar(FPS));
    return { pelvis, left: feet.slice(0, 2), right: feet.slice(2) };
  });
}

/** Those of each sole, over the steps in which its foot is down at both ends. */
const planted = (steps, isDown) =>
  Object.keys(SIDES).flatMap((side) =>
    steps.filter((_, i) => isDown(side, i) && isDown(side, i + 1)).map((step) => step[side]),
  );

const slideOver = (soles, floor) => median(soles.map((sole) => Math.min(...sole.map((v) => v.distanceTo(floor)))));

/** Under a clip that plays in place, the floor runs at the median velocity of the planted feet. */
export async function ownSlideShare(path, name, rig) {
  const file = await loadGltf(path);
  const { clips } = readAsset(file);
  const index = clips.findIndex((clip) => clip.name === name);
  const { duration, footing } = new Motion(rig, clips[index]);
  const times = Array.from({ length: Math.floor(duration * FPS) + 1 }, (_, frame) => frame / FPS);
  const steps = await velocitiesIn(
    file,
    index,
    rig,
    times.map((time) => time + clips[index].start),
  );
  const soles = planted(steps, (side, i) =>
    footing.contacts[side].some(({ strike, lift }) =>
      [times[i], times[i] + duration].some((t) => t >= strike && t < lift),
    ),
  );
  const travel = steps.reduce((sum, { pelvis }) => sum.add(pelvis), new Vector3()).divideScalar(steps.length);
  const along = (axis) => median(soles.flat().map((v) => v[axis]));
  const belt = new Vector3(along('x'), 0, along('z'));
  const floor = belt.length() > travel.length() ? belt : new Vector3();
  return slideOver(soles, floor) / travel.distanceTo(floor);
}

const STEADY_FROM = 2;

/** Holds one input until the travel is steady, and measures from then on. */
export async function steadyTravel(character, input, folder) {
  mkdirSync(folder, { recursive: true });
  const heaviest = { name: '' };
  const meter = new QualityMeter(character, 1 / FPS);
  const watcher = {
    observe(runtime, time, tick) {
      if (tick < STEADY_FROM * FPS) return;
      meter.observe(runtime, time, tick - STEADY_FROM * FPS);
      const { playing } = runtime.graph;
      const moving = Array.from({ length: playing.count }, (_, i) => playing.at(i)).filter(
        ({ clip }) => clip.speed > 0.1,
      );
      heaviest.name = moving.sort((a, b) => b.weight - a.weight)[0]?.clip.name;
    },
  };
  const recording = { duration: 5, input: [{ time: 0, ...input }] };
  const { rows, summary } = run(character, recording, { fps: FPS, folder, outputs: ['pose'], observers: [watcher] });
  const steady = rows.slice(STEADY_FROM * FPS);
  const times = steady.map(({ time }) => time);
  const steps = await velocitiesIn(await loadGltf(join(folder, 'pose.glb')), 0, character.skeleton.rig, times);
  const soles = planted(steps, (side, i) => steady[i][`curve.Contact_${SIDES[side].toUpperCase()}`] > 0.5);
  const { speed } = rows.at(-1);
  return {
    share: slideOver(soles, new Vector3()) / speed,
    speed,
    clip: heaviest.name.replace(/ \(.*/, ''),
    metrics: meter.results().metrics,
    summary,
  };
}
