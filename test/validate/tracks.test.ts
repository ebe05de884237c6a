import { describe, expect, it } from 'vitest';
import { withTracks } from '../../src/clip/clip.js';
import { keysOf, withKeys as rekeyed } from '../../src/clip/keys.js';
import { createTrack } from '../../src/clip/track.js';
import * as quat from '../../src/math/quat.js';
import { RIG_RULES } from '../../src/validate/rules/rig/index.js';
import { TRACK_RULES } from '../../src/validate/rules/tracks/index.js';
import { validateAsset } from '../../src/validate/validate-asset.js';
import { assetOf, frames, mannequin, ROOT_ONLY } from '../support/assets.js';
import { declaring, findingsOf, sound, withClips, withKeys } from '../support/rules.js';

const walk = sound('Walk_F');
const near = (value, digits = 2) => expect.closeTo(value, digits);
const rules = [...TRACK_RULES, ...RIG_RULES];
const withAll = (change) => withClips(walk, (clip) => withTracks(clip, change(clip.tracks)));
const boneOf = (label) => walk.skeleton.labels.indexOf(label);
const withTrack = (label, change) => withAll((all) => all.map((t) => (t.bone === boneOf(label) ? change(t) : t)));
const withTime = (key, time) => withTrack('calf_l', (track) => ({ ...track, times: track.times.with(key, time) }));
const atKey = (wanted, change) => (value, _, key) => (key === wanted ? change(value) : value);
const times = (factor) => (value) => value.map((part) => part * factor);
const turned = (degrees) => (q) => quat.multiply(q, quat.fromAxisDegrees([1, 0, 0], degrees));
const cubic = (track) => rekeyed({ ...track, interpolation: 'CUBICSPLINE' }, keysOf(track));
const adding = (label, path, valueAt) => {
  const track = createTrack(boneOf(label), path, frames(1, Number), frames(1, valueAt));
  return withAll((all) => [...all, track]);
};

it('finds nothing to warn of in the mannequin', async () => {
  const { findings, unevaluated } = validateAsset(await mannequin(), 'a.glb', { rules });
  expect([...findings.filter(({ severity }) => severity !== 'note'), ...unevaluated]).toEqual([]);
});

it.each(TRACK_RULES.map(({ id }) => id))('%s is quiet on a sound walk', (id) => {
  expect(findingsOf(id, walk)).toEqual([]);
});

describe('broken keys', () => {
  it.each([Number.NaN, Number.POSITIVE_INFINITY])('finds a value or a time of %d, and nothing else', (bad) => {
    const all = (asset) => validateAsset(asset, 'a.glb', { rules }).findings;
    const value = withKeys(
      walk,
      'calf_l.rotation',
      atKey(6, (q) => q.with(1, bad)),
    );
    expect(all(value)).toMatchObject([{ rule: 'non-finite', severity: 'error', bone: 'calf_l', time: 0.2 }]);
    for (const key of [0, 6, 30]) {
      expect(all(withTime(key, bad))).toMatchObject([{ rule: 'non-finite', bone: 'calf_l', time: null }]);
    }
  });

  it.each([
    [6, 0.1, 'earlier', near(0.0667)],
    [6, 5 / 30, 'same time', null],
    [0, -0.5, 'before time 0', 0.5],
  ])('finds key %d at %d s out of order', (key, time, words, value) => {
    expect(findingsOf('key-order', withTime(key, time))).toMatchObject([
      { bone: 'calf_l', time: near(time), value, message: expect.stringContaining(words) },
    ]);
  });

  it('names the worst of the quaternions that are not of unit length', () => {
    const one = withKeys(walk, 'calf_l.rotation', atKey(6, times(1.05)));
    expect(findingsOf('quaternion-norm', withKeys(one, 'head.rotation', atKey(9, times(0.8))))).toMatchObject([
      { severity: 'error', bone: 'head', time: 0.3, value: near(20), message: expect.stringContaining('1 other bone') },
    ]);
  });

  it('takes no tangent for a rotation', () => {
    expect(validateAsset(withTrack('calf_l', cubic), 'a.glb', { rules }).findings).toEqual([]);
  });

  it('weighs a flip by the interpolation', () => {
    const flipped = withKeys(walk, 'calf_l.rotation', atKey(6, times(-1)));
    const as = (change) => withClips(flipped, (clip) => withTracks(clip, clip.tracks.map(change)));
    expect(findingsOf('quaternion-flip', flipped)).toMatchObject([{ severity: 'warning', bone: 'calf_l', time: 0.2 }]);
    expect(findingsOf('quaternion-flip', as(cubic))).toMatchObject([{ severity: 'error', time: 0.2 }]);
    expect(
      findingsOf(
        'quaternion-flip',
        as((track) => ({ ...track, interpolation: 'STEP' })),
      ),
    ).toEqual([]);
    expect(findingsOf('pop', flipped)).toEqual([]);
  });
});

describe('timing', () => {
  const retimed = (change) => withAll((all) => all.map((track) => ({ ...track, times: track.times.map(change) })));
  const firstKeys = (count) => (track) => rekeyed(track, keysOf(track).slice(0, count));

  it('finds a late start, whose keys are still on their own grid', () => {
    const late = retimed((time) => time + 0.05);
    expect(validateAsset(late, 'a.glb', { rules }).findings).toMatchObject([
      { rule: 'late-start', time: 0.05, value: near(0.05) },
    ]);
  });

  it('tells a collapsed walk from a pose and from an empty clip', () => {
    const single = withAll((all) => all.map(firstKeys(1)));
    const named = withClips(single, (clip) => ({ ...clip, name: 'Walk_Pose' }));
    expect(findingsOf('zero-duration', single)).toMatchObject([{ severity: 'warning', value: 0 }]);
    expect(findingsOf('zero-duration', named)).toMatchObject([{ severity: 'note' }]);
    expect(findingsOf('zero-duration', declaring(single, { kind: 'pose' }))).toEqual([]);
    expect(
      findingsOf(
        'zero-duration',
        withAll(() => []),
      ),
    ).toMatchObject([{ severity: 'error' }]);
  });

  it('blames the channel that ends early or runs on, but no single key', () => {
    const mismatch = (asset) => findingsOf('duration-mismatch', asset);
    expect(mismatch(withTrack('calf_l', firstKeys(22)))).toMatchObject([{ bone: 'calf_l', time: 0.7, value: 0.3 }]);
    expect(mismatch(withTime(30, 1.5))).toMatchObject([{ bone: 'calf_l', time: 1.5, value: 0.5 }]);
    expect(mismatch(withTrack('head', firstKeys(1)))).toEqual([]);
  });

  it.each([0.3, 0.5])('finds a key %d frames off the grid', (offset) => {
    const time = (6 + offset) / 30;
    expect(findingsOf('off-grid', withTime(6, time))).toMatchObject([
      { bone: 'calf_l', time: near(time), value: near(offset) },
    ]);
    expect(
      findingsOf(
        'off-grid',
        retimed((each, key) => (key === 6 ? time : each)),
      ),
    ).toHaveLength(1);
  });

  it('holds keys to a declared rate, and notes an odd one', () => {
    expect(findingsOf('off-grid', declaring(walk, { fps: 24 }))).toMatchObject([{ severity: 'warning' }]);
    expect(
      findingsOf(
        'off-grid',
        retimed((time) => time * 1.1),
      ),
    ).toMatchObject([{ value: near(27.27) }]);
    expect(
      findingsOf(
        'off-grid',
        retimed((time) => time * 1.001),
      ),
    ).toEqual([]);
  });
});

describe('scale and length', () => {
  const findings = (...track) => validateAsset(adding(...track), 'a.glb', { rules }).findings;

  it('tells the three faults of scale apart', () => {
    expect(findings('head', 'scale', (t) => times(1 + t / 2)([1, 1, 1]))).toMatchObject([
      { rule: 'animated-scale', bone: 'head', time: 1, value: 50 },
    ]);
    expect(findings('head', 'scale', () => [1.2, 1.2, 1.2])).toMatchObject([
      { rule: 'non-unit-scale', bone: 'head', time: 0, value: 20 },
      { rule: 'constant-track' },
    ]);
    expect(
      findingsOf(
        'non-uniform-scale',
        adding('head', 'scale', (t) => [1, 1 - t / 4, 1]),
      ),
    ).toMatchObject([{ bone: 'head', time: 1, value: 25 }]);
  });

  it('only notes the waste in keys that repeat the rest pose', () => {
    expect(findings('head', 'scale', () => [1, 1, 1])).toMatchObject([
      { rule: 'constant-track', severity: 'note', bone: 'head', value: 31 },
    ]);
  });

  it('finds a thigh that stretches, and only notes a hip that shifts', () => {
    const stretched = (label) => {
      const { translation } = walk.skeleton.bones[boneOf(label)].rest;
      return findings(label, 'translation', (t) => times(1 + (0.05 * t) / Math.hypot(...translation))(translation));
    };
    expect(stretched('calf_l')).toMatchObject([
      { rule: 'bone-length', severity: 'warning', bone: 'calf_l', time: 1, value: near(0.05, 4) },
    ]);
    expect(stretched('thigh_l')).toMatchObject([{ rule: 'bone-length', severity: 'note' }]);
  });
});

describe('pop', () => {
  it.each([0, 1, 6, 15, 29, 30])('finds a spike at key %d of a swinging thigh', (key) => {
    expect(findingsOf('pop', withKeys(walk, 'thigh_l.rotation', atKey(key, turned(30))))).toMatchObject([
      { severity: 'warning', bone: 'thigh_l', time: near(key / 30), value: near(30, -0.8) },
    ]);
  });

  it('finds a spike at nearly any frame of a running knee', () => {
    const found = frames(20 / 30, (t) => Math.round(30 * t) + 1).filter(
      (key) => findingsOf('pop', withKeys(sound('Run_F'), 'calf_l.rotation', atKey(key, turned(60)))).length > 0,
    );
    expect(found.length).toBeGreaterThanOrEqual(19);
  });

  it('finds a root that jumps', () => {
    const jumped = withKeys(walk, 'root.translation', ([x, y, z], _, key) => [key < 12 ? x : x + 0.2, y, z]);
    expect(findingsOf('pop', jumped)).toMatchObject([{ bone: 'root', time: 0.4, value: near(0.2), unit: 'm' }]);
  });

  it('only notes the snap of a punch', () => {
    const snap = (name) => assetOf(ROOT_ONLY, { 'root.yaw': frames(1, (t) => (t < 0.5 ? 0 : 40)) }, { name });
    expect(findingsOf('pop', snap('Idle'))).toMatchObject([{ severity: 'warning', time: 0.5, value: near(40) }]);
    expect(findingsOf('pop', snap('Punch'))).toMatchObject([{ severity: 'note' }]);
  });

  it.each([
    ['a fast spin', (t) => 1800 * t],
    ['a fast swing', (t) => 80 * Math.sin(8 * Math.PI * t)],
    ['a blow of three frames', (t) => Math.min(Math.max(1200 * (t - 0.3), 0), 120)],
    ['a bounce', (t) => 900 * Math.abs(t - 0.5)],
  ])('passes %s', (_, yaw) => {
    expect(findingsOf('pop', assetOf(ROOT_ONLY, { 'root.yaw': frames(1, yaw) }))).toEqual([]);
  });
});
