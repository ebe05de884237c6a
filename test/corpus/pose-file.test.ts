import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildCharacter } from '../../src/simulate/character/load.js';
import { scratchFolder } from '../support/cli.js';
import { corpusPath, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { khronosIssues } from '../support/khronos.js';
import { playPose } from '../support/played-pose.js';
import { run } from '../support/simulate.js';
import { measureSlide } from '../support/slide.js';

const input = [
  { time: 0.5, move: [0, 1], walk: true },
  { time: 2, look: [90, 0], over: 0.5 },
];

test.each([
  [QUATERNIUS, 'Idle_Loop', 'Walk_Loop'],
  [KNIGHT, 'Idle', 'Walking_A'],
  [ROBOT, 'Idle', 'Walking'],
])('%s walks through pose.glb with only an idle and a walk', async (name, idle, walk) => {
  const [path, folder] = [corpusPath(name), scratchFolder()];
  const clips = { 'stand.idle': idle, 'stand.walk.forward': walk };
  const character = await buildCharacter({ version: 1, graph: 'als', assets: [path], clips }, folder);
  const { summary, at } = run(character, { duration: 5, input }, { folder });

  const output = join(folder, 'pose.glb');
  const kindsOf = async (file) => [...new Set((await khronosIssues(file)).errors.map((error) => error.split(' ')[0]))];
  expect(await kindsOf(path)).toEqual(expect.arrayContaining(await kindsOf(output)));
  expect(statSync(output).size).toBeLessThan(1.5e6);

  const { rig } = character.skeleton;
  const leg = rig.legLengthMeters;
  const nameOf = (role) => rig.skeleton.bones[rig.roles[role]]?.name;
  const pose = await playPose(folder);
  const positionOf = (role) => pose.node(nameOf(role)).getWorldPosition(new Vector3());
  for (const seconds of [0, 1.9, 5]) {
    const { x, z, yaw } = at(seconds);
    pose.seek(seconds);
    expect(
      positionOf('pelvis')
        .setY(0)
        .distanceTo(new Vector3(x, 0, z)),
    ).toBeLessThan(0.3 * leg);
    expect(Math.abs(new Box3().setFromObject(pose.scene, true).min.y)).toBeLessThan(0.2 * leg);
    const left = new Vector3(1, 0, 0).applyAxisAngle(new Vector3(0, -1, 0), (yaw * Math.PI) / 180);
    expect(positionOf('thigh_l').sub(positionOf('thigh_r')).normalize().dot(left)).toBeGreaterThan(0.8);
  }
  expect(at(5).x).toBeLessThan(-leg);

  const feet = { L: [nameOf('foot_l'), nameOf('ball_l')], R: [nameOf('foot_r'), nameOf('ball_r')] };
  const judged = await measureSlide(folder, { feet, ballAheadMeters: 0.15 * leg });
  expect(judged.samples.length).toBe(summary.metrics.footSlide.count);
  expect(Math.abs(judged.median - summary.metrics.footSlide.median)).toBeLessThan(0.002 + 0.02 * judged.median);
});
