import { describe, expect, test } from 'vitest';
import { withTracks } from '../../src/clip/clip.js';
import { cutClip } from '../../src/clip/cut.js';
import * as quat from '../../src/math/quat.js';
import { LOOP_RULES } from '../../src/validate/rules/loops/index.js';
import { declaring, findingsOf, sound, withClips, withKeys } from '../support/rules.js';

const walk = sound('Walk_F');
const turned = (degrees) => (rotation) => quat.multiply(rotation, quat.fromAxisDegrees([1, 0, 0], degrees));
const sinking = (asset, meters) =>
  withKeys(asset, 'pelvis.translation', ([x, y, z], _, key, count) => [x, y - (meters * key) / (count - 1), z]);
const rulesFiring = (asset) => LOOP_RULES.filter(({ id }) => findingsOf(id, asset).length > 0).map(({ id }) => id);

describe('loop rules', () => {
  test('are quiet on sound loops, and on clips that are not loops', () => {
    expect(rulesFiring(sound('Idle', 'Walk_F', 'Run_F', 'Walk_Start_F', 'Walk_Stop_F', 'Turn_L90'))).toEqual([]);
  });

  test.each([0.02, 0.12])('seam-position finds a gap of %d m, in a clip that nobody declared a loop', (meters) => {
    expect(findingsOf('seam-position', sinking(walk, meters))).toMatchObject([
      { clip: 'Walk_F', time: 1, value: expect.closeTo(meters, 3), limit: expect.closeTo(0.01, 3), unit: 'm' },
    ]);
  });

  test('the remedy offers fix only for a seam that fix closes', () => {
    const messageAt = (meters) => findingsOf('seam-position', sinking(walk, meters))[0].message;
    expect(messageAt(0.02)).toContain('"locobake fix"');
    expect(messageAt(0.12)).not.toContain('"locobake fix"');
  });

  test('a declaration decides whether the seam matters', () => {
    expect(rulesFiring(declaring(sinking(walk, 0.02), { loop: false }))).toEqual([]);
    expect(rulesFiring(declaring(sound('Walk_Stop_F'), { loop: true }))).toContain('seam-position');
  });

  test('seam-rotation', () => {
    const nodding = withKeys(walk, 'head.rotation', (rotation, time) => turned(8 * time)(rotation));
    expect(findingsOf('seam-rotation', nodding)).toMatchObject([{ bone: 'head', value: expect.closeTo(8, 1) }]);
  });

  // Half a sine closes in pose, but leaves upwards and comes back downwards.
  test('seam-velocity', () => {
    const bouncing = withKeys(sound('Idle'), 'pelvis.translation', ([x, y, z], time) => [
      x,
      y + 0.3 * Math.sin((Math.PI * time) / 3),
      z,
    ]);
    expect(findingsOf('seam-velocity', declaring(bouncing, { loop: true }))).toMatchObject([
      { bone: 'pelvis', value: expect.closeTo(0.2 * Math.PI, 1) },
    ]);
  });

  test('seam-angular-velocity', () => {
    const nodding = withKeys(walk, 'head.rotation', (rotation, time) =>
      turned(40 * Math.sin(Math.PI * time))(rotation),
    );
    expect(findingsOf('seam-angular-velocity', nodding)).toMatchObject([
      { bone: 'head', value: expect.closeTo(80 * Math.PI, -1.5) },
    ]);
    expect(rulesFiring(nodding)).toEqual(['seam-angular-velocity']);
  });

  test('closing-frame-missing, and no seam rule with it', () => {
    expect(rulesFiring(withClips(walk, (clip) => cutClip(clip, 0, 29 / 30)))).toEqual(['closing-frame-missing']);
  });

  test('closing-frame-doubled, and no seam rule with it', () => {
    const held = (track) => ({
      ...track,
      times: Float32Array.of(...track.times, 31 / 30),
      values: Float32Array.of(...track.values, ...track.values.slice(-track.width)),
    });
    expect(rulesFiring(withClips(walk, (clip) => withTracks(clip, clip.tracks.map(held))))).toEqual([
      'closing-frame-doubled',
    ]);
  });
});
