import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plantedFeet } from '../../src/analysis/planted.js';
import { sampleTrack } from '../../src/clip/track.js';
import { openGltf } from '../../src/formats/gltf/open.js';
import { maximum } from '../../src/math/series.js';
import { LOOP_RULES } from '../../src/validate/rules/loops/index.js';
import { validateAsset } from '../../src/validate/validate-asset.js';
import { offFrames } from '../modifiers/joints.js';
import { expectClose, motionOf, run, writeAsset } from '../support/assets.js';
import { locobake, scratchFolder } from '../support/cli.js';
import { corpusAsset, corpusPath, importedTakes, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';
import { khronosIssues } from '../support/khronos.js';

const CESIUM = 'khronos-samples/CesiumMan.glb';
const FOX = 'khronos-samples/Fox.glb';
const TAKES = 'imported ACCAD takes';
const SLOW = { timeout: 120_000 };

const only = (asset, name) => ({ ...asset, clips: asset.clips.filter((clip) => clip.name === name) });
const slideOf = (asset) => maximum(plantedFeet(motionOf(asset)).map(({ slideMeters }) => slideMeters));

function expectLooped(open) {
  const { asset, clip } = run(open, 'loop');
  const motion = motionOf(asset);
  expect(validateAsset(asset, 'a.glb', { rules: LOOP_RULES }).findings).toEqual([]);
  expect(slideOf(asset) - slideOf(open)).toBeLessThan(0.005);
  expect(motion.footing.contacts.left).toHaveLength(1);
  const [{ strike }] = motion.footing.contacts.left;
  expect(Math.min(strike, motion.duration - strike) * motion.fps).toBeLessThan(0.6);
  expect([clip.start, motion.fps]).toEqual([0, motionOf(open).fps]);
  expect(run(asset, 'loop').clip).toBe(clip);
  return motion;
}

test.each(['B3_Walk', 'B4_StandToWalkBack', 'B6_WalkBackwards', 'C03_Run', 'C05_WalkToRun', 'C07_RunBack'])(
  'a cycle of %s loops straight on, carried by the hips or by an extracted root',
  SLOW,
  async (name) => {
    const take = only(await importedTakes(), `Male1_${name}`);
    for (const source of [take, run(take, 'root-motion', { mode: 'extract' }).asset]) {
      const { carrier } = expectLooped(run(source, 'trim', { cycle: true }).asset);
      expect(carrier.travel).toBe(source === take ? 'pelvis' : 'root');
      expectClose(carrier.yawDegrees.at(-1), 0, 0.01);
    }
  },
);

test.each([[QUATERNIUS, 'Jog_Fwd_Loop'], ...['A', 'B', 'C', 'Backwards'].map((walk) => [KNIGHT, `Walking_${walk}`])])(
  'in %s, %s loops',
  SLOW,
  async (file, name) => {
    expectLooped(only(await corpusAsset(file), name));
  },
);

test('CesiumMan gains the closing frame that its other export has', SLOW, async () => {
  const { duration } = expectLooped(await corpusAsset(CESIUM));
  expectClose(duration, (await corpusAsset('khronos-samples/cesium_man.gltf')).clips[0].duration, 1e-5);
});

function apply(input, command, ...flags) {
  const output = join(scratchFolder(), 'out.glb');
  const { status, stderr } = locobake(command, input, ...flags, '-o', output);
  expect(status, stderr).toBe(0);
  return output;
}

test.each([KNIGHT, QUATERNIUS, ROBOT, CESIUM, FOX, TAKES])(
  'in %s the commands add no validator error, and change nothing the second time',
  SLOW,
  async (name) => {
    let input =
      name === TAKES ? await writeAsset(join(scratchFolder(), 'a.glb'), await importedTakes()) : corpusPath(name);
    const { errors } = await khronosIssues(input);
    for (const args of [['trim', '--cycle'], ['loop'], ['mirror', '--copy'], ['additive']]) {
      input = apply(input, ...args);
      expect(readFileSync(apply(input, ...args)).equals(readFileSync(input)), args[0]).toBe(true);
    }
    expect((await khronosIssues(input)).errors).toHaveLength(errors.length);
  },
);

test.each(['AnimatedMorphCube', 'AnimatedColorsCube', 'CubeVisibility'])(
  'the morph and pointer tracks of %s are trimmed exactly',
  SLOW,
  async (name) => {
    const input = corpusPath(`khronos-samples/${name}.glb`);
    const output = apply(input, 'trim', '--start', '0.31', '--end', '1.87');
    const [before, after] = await Promise.all(
      [input, output].map(async (path) => (await openGltf(path)).asset.clips[0]),
    );
    const valuesOf = ({ tracks }, from) =>
      tracks.map((track) => offFrames(1.56).map((time) => sampleTrack(track, from + time)));
    expectClose(valuesOf(after, 0), valuesOf(before, before.start + 0.31), 1e-5);
    expect(await khronosIssues(output)).toEqual(await khronosIssues(input));
  },
);
