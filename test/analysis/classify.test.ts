import { describe, expect, test } from 'vitest';
import { classify } from '../../src/analysis/classify/classify.js';
import { kindByName } from '../../src/analysis/classify/names.js';
import { withTracks } from '../../src/clip/clip.js';
import { smoothstep } from '../../src/math/scalar.js';
import { assetOf, FREE_FEET, frames, mannequin, motionOf, ROOT_ONLY, run, runSteps } from '../support/assets.js';

const asset = await mannequin();
const clipNamed = (name) => asset.clips.find((clip) => clip.name === name);
const inPlace = (clip) =>
  withTracks(
    clip,
    clip.tracks.filter(({ bone }) => asset.skeleton.labels[bone] !== 'root'),
  );
const classified = (clip, name = 'x', declared?) =>
  classify(motionOf({ ...asset, clips: [{ ...clip, name }] }, name, declared));

describe('classification', () => {
  test.each([
    ['Idle', 'idle', undefined, 0],
    ['Walk_F', 'cycle', 'walk', 1.5],
    ['Run_F', 'cycle', 'run', 3.5],
    ['Walk_Start_F', 'start', 'walk', 1.5],
    ['Walk_Stop_F', 'stop', 'walk', 1.5],
  ])('%s, with root motion and in place, under a misleading name', (name, kind, gait, speed) => {
    for (const clip of [clipNamed(name), inPlace(clipNamed(name))]) {
      expect(classified(clip, 'Jump_Pivot')).toMatchObject({ kind, gait, speed: expect.closeTo(speed, 1) });
    }
  });

  test('a name breaks a tie: steps on the spot are a turn only if called one', () => {
    const stepping = inPlace(clipNamed('Turn_L90'));
    expect(classified(clipNamed('Turn_L90'))).toMatchObject({ kind: 'turn', turn: expect.closeTo(-90, 2) });
    expect(classified(stepping).kind).toBe('other');
    expect(classified(stepping, 'TurnLeft')).toMatchObject({
      kind: 'turn',
      reason: 'steps on the spot; its name decides',
    });
  });

  test('declarations win', () => {
    expect(classified(clipNamed('Walk_F'), 'x', { kind: 'stop', speed: 2 })).toMatchObject({
      kind: 'stop',
      reason: 'declared',
      speed: 2,
    });
  });

  test.each([
    ['start', (time) => time * time],
    ['stop', (time) => 2 * time - time * time],
    ['pivot', (time) => 4 * time * (1 - time)],
    ['cycle', (time) => time],
    ['pose', () => 0],
  ])('a bare root shows a %s', (kind, z) => {
    expect(classify(motionOf(assetOf(ROOT_ONLY, { 'root.z': frames(1, z) }))).kind).toBe(kind);
  });

  test.each([
    ['jump', (time) => 0.5 * smoothstep(0.4, 0.9, time)],
    ['land', (time) => Math.max(0, 0.8 - 5 * time * time)],
  ])('feet that leave or reach the ground show a %s', (kind, height) => {
    const keys = {
      'root.y': frames(1, height),
      'pelvis.y': frames(1, (time) => 0.95 - 0.1 * Math.sin(Math.PI * time)),
    };
    expect(classify(motionOf(assetOf(FREE_FEET, keys))).kind).toBe(kind);
  });

  test('feet that are keyed by a sine go at their mean speed', () => {
    const foot = (x, phase) =>
      frames(1, (time) => [
        x,
        0.08 + 0.06 * Math.max(0, Math.cos(2 * Math.PI * time + phase)) ** 2,
        0.3 * Math.sin(2 * Math.PI * time + phase),
      ]);
    const crude = assetOf(FREE_FEET, { 'foot_l.translation': foot(0.1, 0), 'foot_r.translation': foot(-0.1, Math.PI) });
    // Each foot goes back 0.6 m in half a second.
    expect(classify(motionOf(crude))).toMatchObject({
      kind: 'cycle',
      speed: expect.closeTo(1.2, 1),
      direction: expect.closeTo(0, 1),
    });
  });

  test('names are read in any spelling', () => {
    const names = ['MM_Jog_Fwd_Stop', 'JumpLand', 'jump-loop', 'Armature|RunningJump', 'SwordAttackRun', 'Island'];
    expect(names.map(kindByName)).toEqual(['stop', 'land', 'fall', 'jump', 'other', undefined]);
  });
});

describe('weight-gait', () => {
  const faster = (clip, name, factor) => ({
    ...withTracks(
      clip,
      clip.tracks.map((track) => ({ ...track, times: track.times.map((time) => time / factor) })),
    ),
    name,
  });
  const gaits = (...clips) =>
    run({ ...asset, clips }, 'weight-gait').asset.clips.map(({ data }) => data.curves.get('Weight_Gait')?.values);
  const [idle, walk, jog, turn] = ['Idle', 'Walk_F', 'Run_F', 'Turn_L90'].map(clipNamed);

  test('is one key: 0 idle, 1 walk, 2 run, and none without a gait', () => {
    expect(gaits(idle, walk, jog, turn)).toEqual([[0], [1], [2], undefined]);
  });

  test('a sprint is distinctly the fastest run of its set, or named so', () => {
    expect(gaits(jog, faster(jog, 'x', 1.5))).toEqual([[2], [3]]);
    expect(gaits(jog, faster(jog, 'x', 1.1))).toEqual([[2], [2]]);
    expect(gaits(faster(jog, 'x', 1.5))).toEqual([[2]]);
    expect(gaits(faster(jog, 'Sprint', 1))).toEqual([[3]]);
  });

  test('can be given, under either naming', () => {
    expect(
      run(asset, 'weight-gait', { gait: 'sprint', naming: 'refactored' }, 'Walk_F').curves.PoseGait.values,
    ).toEqual([3]);
  });

  test('leaves a clip that has the curve under its other name', () => {
    const aliased = run(asset, 'create-curves', { curves: ['W_Gait=2'] }, 'Walk_F').asset;
    expect(Object.keys(run(aliased, 'weight-gait', {}, 'Walk_F').curves)).toEqual(['W_Gait']);
  });
});

describe('steps that select', () => {
  const some = { ...asset, clips: ['Idle', 'Walk_F', 'Run_F', 'Walk_Stop_F', 'Turn_L90', 'Turn_R90'].map(clipNamed) };
  const chosen = (selector, ...later) =>
    runSteps(some, [{ modifier: 'create-curves', options: { curves: ['A'] }, ...selector }, ...later])
      .clips.filter(({ curves }) => curves.length > 0)
      .map(({ name }) => name);

  test.each([
    [{ kinds: ['stop', 'idle'] }, ['Idle', 'Walk_Stop_F']],
    [{ where: { gaits: ['walk'], loop: true } }, ['Walk_F']],
    [{ where: { speed: { min: 2 } } }, ['Run_F']],
    [{ kinds: ['turn'], where: { turn: { max: 0 } } }, ['Turn_L90']],
  ])('%j', (selector, names) => {
    expect(chosen(selector)).toEqual(names);
  });

  test('a later step can overrule the kind for an earlier one', () => {
    expect(chosen({ kinds: ['stop'] }, { modifier: 'declare', clips: 'Run_F', options: { kind: 'stop' } })).toEqual([
      'Run_F',
      'Walk_Stop_F',
    ]);
  });
});

describe('direction', () => {
  const backward = (drift) => assetOf(ROOT_ONLY, { 'root.translation': frames(1, (time) => [drift * time, 0, -time]) });

  test('straight back is 180, never -180', () => {
    expect([0, 1e-6, -1e-6].map((drift) => Math.round(classify(motionOf(backward(drift))).direction))).toEqual([
      180, 180, 180,
    ]);
  });

  test('a range in a preset may run past 180', () => {
    const step = { modifier: 'distance-curves', where: { direction: { min: 135, max: 225 } } };
    const statuses = [0.2, -0.2, 3, -3].map((drift) => runSteps(backward(drift), [step]).clips[0].status);
    expect(statuses).toEqual(['baked', 'baked', 'skipped', 'skipped']);
  });

  test('a treadmill take walks forward wherever the belt points', () => {
    const start = inPlace(clipNamed('Walk_Start_F'));
    const [turned] = assetOf(asset.skeleton, { 'root.yaw': frames(start.duration, () => 135) }).clips[0].tracks;
    const { kind, direction } = classified(withTracks(start, [...start.tracks, turned]));
    expect(kind).toBe('start');
    expect(Math.abs(direction)).toBeLessThan(5);
  });
});
