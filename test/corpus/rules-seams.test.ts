import { expect, test } from 'vitest';
import { cutClip } from '../../src/clip/cut.js';
import * as quat from '../../src/math/quat.js';
import { fixAsset } from '../../src/validate/fix/fix-asset.js';
import { corpusAsset, KNIGHT, QUATERNIUS } from '../support/corpus.js';
import { findingsOf, withClips, withKeys } from '../support/rules.js';

async function only(file, name) {
  const asset = await corpusAsset(file);
  return { ...asset, clips: asset.clips.filter((clip) => clip.name === name) };
}
const shortened = (asset, seconds) => withClips(asset, (clip) => cutClip(clip, 0, clip.duration - seconds));

test('a jog that changes pace at its seam lacks its closing frame only when one frame is cut', async () => {
  const jog = await only(QUATERNIUS, 'Jog_Fwd_Loop');
  const counts = [0, 1, 2, 3].map((cut) => findingsOf('closing-frame-missing', shortened(jog, cut / 24)).length);
  expect(counts).toEqual([0, 1, 0, 0]);
  const { fixed, asset } = fixAsset(shortened(jog, 1 / 24), 'a.glb');
  expect(fixed.map(({ rule }) => rule)).toContain('closing-frame-missing');
  expect(asset.clips[0].duration).toBeCloseTo(jog.clips[0].duration, 4);
});

test('seam-position names the limb, and a finger only when that alone jumps', async () => {
  const walk = await only(QUATERNIUS, 'Walk_Loop');
  const named = (bone) => {
    const drifting = withKeys(walk, `${bone}.rotation`, (rotation, _, key, count) =>
      quat.multiply(rotation, quat.fromAxisDegrees([1, 0, 0], (35 * key) / (count - 1))),
    );
    return findingsOf('seam-position', drifting)[0].bone;
  };
  expect(named('DEF-upper_arm.L')).toBe('DEF-hand.L');
  expect(named('DEF-hand.L')).toMatch(/^DEF-(f_|thumb)/);
});

test('seam-position names a leg before the control that follows it', async () => {
  const run = shortened(await only(KNIGHT, 'Running_A'), 4 / 30);
  expect(findingsOf('seam-position', run)[0].bone).toMatch(/^(foot|toes|lowerleg)\./);
});
