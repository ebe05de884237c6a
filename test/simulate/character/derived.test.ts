import { describe, expect, test } from 'vitest';
import { createClip } from '../../../src/clip/clip.js';
import { samplePose } from '../../../src/clip/sampling.js';
import { createTrack } from '../../../src/clip/track.js';
import * as affine from '../../../src/math/affine.js';
import * as quat from '../../../src/math/quat.js';
import { tabulate } from '../../../src/math/series.js';
import { loadCharacter } from '../../../src/simulate/character/load.js';
import { LYRA_CHARACTER, run, sampleCharacter } from '../../support/simulate.js';
import { characterOf, exported, only, scaledBy } from './exports.js';

const ONE_WALK = { 'stand.idle': 'Idle', 'stand.walk.forward': 'Walk_F' };
const PACK = only('Idle', 'Walk_F', 'Run_F');
const FORWARD = { duration: 2, input: [{ time: 0, move: [0, 1] }] };

const valuesOf = ({ derived }) => Object.fromEntries(derived.map(({ setting, value }) => [setting, value]));
const slowed = (asset, factor) => ({
  ...asset,
  clips: asset.clips.map(({ name, tracks }) =>
    createClip(
      name,
      tracks.map((track) => ({ ...track, times: track.times.map((time) => time * factor) })),
    ),
  ),
});

test("the samples keep their graphs' own figures", async () => {
  expect((await sampleCharacter()).derived).toEqual([]);
  expect((await loadCharacter(LYRA_CHARACTER, { items: [] })).derived).toEqual([]);
});

test('each gait goes at the speed of its clip, and the summary says so', async () => {
  const character = await characterOf('als', [slowed(PACK, 1.25)], { ...ONE_WALK, 'stand.run.forward': 'Run_F' });
  const { summary, at } = run(character, FORWARD);
  expect(valuesOf(summary).walkSpeed).toBeCloseTo(1.5 / 1.25, 2);
  expect(at(2).speed).toBeCloseTo(3.5 / 1.25, 2);
  expect(summary.derived.find(({ setting }) => setting === 'runSpeed')).toMatchObject({
    unit: 'm/s',
    from: '"Run_F" at 2.8 m/s',
  });
});

test('one walk serves three gaits that differ, and is never hurried past 1.6 times its speed', async () => {
  const { walkSpeed, runSpeed, sprintSpeed } = valuesOf(await characterOf('als', [slowed(PACK, 1.5)], ONE_WALK));
  expect([walkSpeed, runSpeed, sprintSpeed].map((speed) => speed.toFixed(2))).toEqual(['1.00', '1.35', '1.60']);
});

test.each([
  [{ runSpeed: 0.5 }, { walk: true }, (speed) => speed < 0.5],
  [{ runSpeed: 5 }, { sprint: true }, (speed) => speed > 5],
  [{ walkSpeed: 3, sprintSpeed: 3 }, {}, (speed) => Math.abs(speed - 3) < 1e-3],
])('derived speeds give way to %o', async (settings, input, holds) => {
  const character = await characterOf('als', [slowed(PACK, 1.5)], ONE_WALK, { settings });
  expect(character.settings).toMatchObject(settings);
  expect(run(character, { duration: 3, input: [{ time: 0, move: [0, 1], ...input }] }).at(3).speed).toSatisfy(holds);
});

test('size follows the legs, and the capsule the whole body', async () => {
  // The lowest metre shrinks to 0.4, so the head joint comes down from 1.61 m to 1.01 m.
  const place = (m) => [...m.slice(0, 9), 0.4 * m[9], m[10] < 1 ? 0.4 * m[10] : m[10] - 0.6, 0.4 * m[11]];
  const values = valuesOf(await characterOf('lyra', [exported(PACK, { place })], ONE_WALK));
  expect(values.size).toBeCloseTo(0.4, 2);
  expect(values.capsuleHalfHeight).toBeCloseTo((0.9 * 1.01) / 1.61, 2);
  expect(
    valuesOf(await characterOf('lyra', [exported(PACK, { place: scaledBy(0.93) })], ONE_WALK)).size,
  ).toBeUndefined();
});

describe.each(['als', 'lyra'])('under %s', (graph) => {
  test('a cycle whose feet give no speed plays, with a notice', async () => {
    const character = await characterOf(graph, [PACK], { ...ONE_WALK, 'stand.walk.forward': 'Idle' });
    const { rows, summary } = run(character, FORWARD);
    expect(rows.flatMap(Object.values).filter((value) => typeof value === 'number' && !Number.isFinite(value))).toEqual(
      [],
    );
    expect(summary.metrics.footSlide.worst).toBeLessThan(100);
    expect(character.notices).toContainEqual(expect.stringMatching(/"Idle \(cycle\)" goes nowhere/));
  });

  test('a take that starts anywhere gives the idle and the walk', async () => {
    const { skeleton, clips } = exported(PACK, { without: /^root$/ });
    const [idle, walk] = ['Idle', 'Walk_F'].map((name) => clips.find((clip) => clip.name === name));
    const times = tabulate(166, (frame) => frame / 30);
    const poses = times.map((time) => samplePose(skeleton, time < 2 ? idle : walk, time < 2 ? time : (time - 2) % 1));
    const advance = (pose, i) =>
      pose.map((local, bone) => {
        const [x, y, z] = local.translation;
        return bone > 0 ? local : { ...local, translation: [x, y, z + 1.5 * Math.max(0, Math.floor(times[i] - 2))] };
      });
    const onFloor = poses.map(advance).map(([hips, ...rest]) => [onStage(hips), ...rest]);
    const tracks = skeleton.bones.flatMap((_, bone) =>
      ['translation', 'rotation'].map((path) =>
        createTrack(
          bone,
          path,
          times,
          onFloor.map((pose) => pose[bone][path]),
        ),
      ),
    );
    const take = { skeleton, clips: [createClip('Take', tracks)] };
    const character = await characterOf(graph, [take], { 'stand.idle': 'Take', 'stand.walk.forward': 'Take' });

    expect(character.notices).toEqual([]);
    const [still, cycle] = character.fallbacks.filter(({ kind }) => kind === 'cut');
    expect([still.role, cycle.role, cycle.clip]).toEqual(['stand.idle', 'stand.walk.forward', 'Take']);
    expect(still.span[1]).toBeLessThanOrEqual(2);
    expect(cycle.span[1] - cycle.span[0]).toBeCloseTo(1, 1);
    const played = character.clips.get('stand.walk.forward');
    expect([played.loop, played.markers.length, Math.round(played.directionDegrees) + 0]).toEqual([true, 2, 0]);
    expect(played.speed).toBeCloseTo(1.5, 1);
    expect(character.clips.get('stand.idle').speed).toBeLessThan(0.01);
  });
});

function onStage(local) {
  const stage = affine.compose([3, 0, -7], quat.fromYawDegrees(130));
  return affine.decompose(affine.multiply(stage, affine.fromTransform(local)));
}

test('a preset bakes a clip as its role has it, and a copy for a role of another kind', async () => {
  const roles = { 'stand.run.forward.start': 'Run_F', 'stand.run.forward': 'Run_F', 'stand.run.forward.stop': 'Run_F' };
  const { clips } = await characterOf('lyra', [PACK], { ...ONE_WALK, ...roles });
  const [start, stop] = ['start', 'stop'].map(
    (move) => clips.get(`stand.run.forward.${move}`).curves.get('Distance').values,
  );
  expect(start[0]).toBeCloseTo(0);
  expect(stop[0]).toBeLessThan(-1);
});
