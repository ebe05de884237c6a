import { describe, expect, test } from 'vitest';
import { generateMannequin } from '../../sample-assets/generator/mannequin.js';
import { ALS_GROUND } from '../../sample-assets/generator/sets/als/ground.js';
import { LYRA_GROUND } from '../../sample-assets/generator/sets/lyra/ground.js';
import { classify } from '../../src/analysis/classify/classify.js';
import { intervalsWithin } from '../../src/analysis/contacts/contact.js';
import { plantedFeet } from '../../src/analysis/planted.js';
import { withTracks } from '../../src/clip/clip.js';
import { parseGltf } from '../../src/formats/gltf/load.js';
import { readAsset } from '../../src/formats/gltf/read-asset.js';
import { smoothstep } from '../../src/math/scalar.js';
import { assetOf, expectClose, FREE_FEET, frames, motionOf } from '../support/assets.js';

const FRAME = 1 / 30 + 1e-4;
const contactsOf = (motion, side) => intervalsWithin(motion.footing.contacts[side], motion.duration);
const standing = (seconds) => frames(seconds, () => 0.08);

describe("against the generator's own contacts", async () => {
  const { glb, truth } = await generateMannequin();
  const asset = readAsset(await parseGltf(glb, '.'));
  const wanted = (name, side) => truth[name].contacts[side].filter(([strike, lift]) => lift > strike);

  test.each(['Idle', 'Walk_F', 'Run_F', 'Walk_Start_F', 'Walk_Stop_F', 'Turn_L90'])('%s', (name) => {
    const motion = motionOf(asset, name);
    expect(motion.loop).toBe(truth[name].loop);
    for (const side of ['left', 'right']) expectClose(contactsOf(motion, side), wanted(name, side), 0.002);
  });

  test.each(['Walk_F', 'Run_F', 'Walk_Start_F', 'Walk_Stop_F'])('%s in place', (name) => {
    const clips = asset.clips.map((clip) =>
      withTracks(
        clip,
        clip.tracks.filter(({ bone }) => asset.skeleton.labels[bone] !== 'root'),
      ),
    );
    const motion = motionOf({ ...asset, clips }, name);
    expect(motion.travelSource).toBe('feet');
    for (const side of ['left', 'right']) expectClose(contactsOf(motion, side), wanted(name, side), FRAME);
  });

  test('a stop whose hips had their mean speed taken out keeps its contacts and its travel', () => {
    const clip = asset.clips.find(({ name }) => name === 'Walk_Stop_F');
    const [root, pelvis] = ['root', 'pelvis'].map((name) => asset.skeleton.labels.indexOf(name));
    const path = clip.tracks.find(({ bone, path }) => bone === root && path === 'translation').values;
    const stray = (value, i) => value + path[i] - (path.at((i % 3) - 3) * Math.floor(i / 3)) / (path.length / 3 - 1);
    const tracks = clip.tracks
      .filter(({ bone }) => bone !== root)
      .map((track) =>
        track.bone === pelvis && track.path === 'translation' ? { ...track, values: track.values.map(stray) } : track,
      );
    const motion = motionOf({ ...asset, clips: [withTracks(clip, tracks)] });
    expectClose(contactsOf(motion, 'right'), wanted('Walk_Stop_F', 'right'), FRAME);
    expect(classify(motion)).toMatchObject({ kind: 'stop', speed: expect.closeTo(1.5, 0.7) });
  });

  test.each([0.5, 1.6])('a root that goes %d times as fast as the feet leaves the strikes alone', (factor) => {
    const clip = asset.clips.find(({ name }) => name === 'Walk_F');
    const tracks = clip.tracks.map((track) =>
      asset.skeleton.labels[track.bone] === 'root' && track.path === 'translation'
        ? { ...track, values: track.values.map((value) => value * factor) }
        : track,
    );
    const motion = motionOf({ ...asset, clips: [withTracks(clip, tracks)] });
    expect(motion.travelSource).toBe('root');
    expect(motion.footing.contacts.left).toHaveLength(1);
    expectClose(
      motion.footing.contacts.right.map(({ strike }) => strike),
      [0.5],
      2 * FRAME,
    );
  });
});

describe('off the flat', () => {
  /** Each foot swings for 0.4 s of every second, over two stairs, and the right one half a second after the left. */
  function stairs(rise) {
    const foot = (x, delay) => (time) => {
      const strides = Math.floor(time - delay + 1) - 1;
      const swing = Math.min(1, (time - delay - strides) / 0.4);
      const done = strides + delay + smoothstep(0, 1, swing);
      return [x, 2.08 + 2 * rise * done + (0.05 + Math.abs(rise)) * Math.sin(Math.PI * swing), 0.6 * done];
    };
    const hips = frames(3.2, (time) => [0, 2.95 + 2 * rise * (time + 0.3), 0.6 * (time + 0.3)]);
    return assetOf(FREE_FEET, {
      'pelvis.translation': hips,
      'foot_l.translation': frames(3.2, foot(0.1, 0)),
      'foot_r.translation': frames(3.2, foot(-0.1, 0.5)),
    });
  }

  test.each([0.18, -0.18])('stairs that rise by %d m', (rise) => {
    const motion = motionOf(stairs(rise));
    // The left foot is lifting as the clip begins.
    expectClose(
      contactsOf(motion, 'left').filter(([, lift]) => lift > FRAME),
      [
        [0.4, 1],
        [1.4, 2],
        [2.4, 3],
      ],
      FRAME,
    );
    expectClose(
      contactsOf(motion, 'right'),
      [
        [0, 0.5],
        [0.9, 1.5],
        [1.9, 2.5],
        [2.9, 3.2],
      ],
      FRAME,
    );
  });

  test.each([0, 1])('the top of a jump is no contact, travelling %d m', (meters) => {
    const flight = (time) => Math.min(1, Math.max(0, (time - 0.5) / 0.8));
    const jump = (x, y) => frames(2, (time) => [x, y + 3.1 * flight(time) * (1 - flight(time)), 0]);
    const run = frames(2, (time) => meters * Math.min(1, flight(time) / 0.3));
    const asset = assetOf(FREE_FEET, {
      'root.z': run,
      'pelvis.translation': jump(0, 0.95),
      'foot_l.translation': jump(0.1, 0.08),
      'foot_r.translation': jump(-0.1, 0.08),
    });
    expectClose(
      contactsOf(motionOf(asset, undefined, { loop: false }), 'left'),
      [
        [0, 0.5],
        [1.3, 2],
      ],
      FRAME,
    );
  });

  test('a foot held still in the air is not planted', () => {
    const raised = frames(3, (time) => 0.08 + 0.4 * (smoothstep(0.5, 0.8, time) - smoothstep(2.2, 2.5, time)));
    const motion = motionOf(assetOf(FREE_FEET, { 'foot_l.y': raised, 'foot_r.y': standing(3) }), undefined, {
      loop: false,
    });
    expectClose(
      contactsOf(motion, 'left'),
      [
        [0, 0.5],
        [2.5, 3],
      ],
      FRAME,
    );
    expectClose(contactsOf(motion, 'right'), [[0, 3]]);
  });

  test('feet that pedal a few centimetres above the floor take no steps', () => {
    const pedalling = (x, phase) =>
      frames(1, (time) => [
        x,
        0.23 + 0.04 * Math.sin(2 * Math.PI * time + phase),
        0.12 * Math.cos(2 * Math.PI * time + phase),
      ]);
    const pointed = frames(1, () => [0.26, 0, 0, 0.966]);
    const keys = {
      'foot_l.translation': pedalling(0.1, 0),
      'foot_r.translation': pedalling(-0.1, Math.PI),
      'foot_l.rotation': pointed,
      'foot_r.rotation': pointed,
    };
    expect(classify(motionOf(assetOf(FREE_FEET, keys)))).toMatchObject({ kind: 'fall', speed: 0 });
  });

  test('a foot that slides along the floor stays in contact', () => {
    const motion = motionOf(assetOf(FREE_FEET, { 'foot_l.z': frames(1, (time) => 0.3 * smoothstep(0.3, 0.6, time)) }));
    expectClose(contactsOf(motion, 'left'), [[0, 1]]);
    expect(motion.travelSource).toBe('none');
  });
});

describe('clips with no level stride', () => {
  test('rigid legs that the root carries along take no steps', () => {
    const { contacts } = motionOf(assetOf(FREE_FEET, { 'root.z': frames(1, (time) => 1.5 * time) })).footing;
    expect(contacts).toEqual({ left: [], right: [] });
  });

  test.each([0.36, -0.36])('a stair cycle that climbs %f m loops, and keeps the contact over its seam', (climb) => {
    const footAt = (strike, x) => (time) => {
      const stride = Math.floor(time - strike);
      const swing = smoothstep(0.6, 1, time - strike - stride);
      const ahead = stride + strike + 0.3 + swing - time;
      return [x, 0.08 + climb * ahead + 0.2 * Math.sin(Math.PI * swing), 0.56 * ahead];
    };
    const motion = motionOf(
      assetOf(FREE_FEET, {
        'root.translation': frames(1, (time) => [0, climb * time, 0.56 * time]),
        'foot_l.translation': frames(1, footAt(0.1, 0.1)),
        'foot_r.translation': frames(1, footAt(0.6, -0.1)),
      }),
    );
    expect(motion.loop).toBe(true);
    expectClose(contactsOf(motion, 'left'), [[0.1, 0.7]], FRAME);
    expectClose(
      contactsOf(motion, 'right'),
      [
        [0, 0.2],
        [0.6, 1],
      ],
      FRAME,
    );
  });
});

describe('generated clips with an awkward step', async () => {
  const { Crouch_Turn_L180 } = ALS_GROUND;
  const { Crouch_Start_L } = LYRA_GROUND;
  const { glb, truth } = await generateMannequin({ Crouch_Turn_L180, Crouch_Start_L });
  const asset = readAsset(await parseGltf(glb, '.'));

  test('a low step against the sway of the hips is no bounce, when the foot is keyed still on both sides', () => {
    expectClose(contactsOf(motionOf(asset, 'Crouch_Turn_L180'), 'left'), truth.Crouch_Turn_L180.contacts.left, FRAME);
  });

  test('a foot that lands within the last frame does not slide', () => {
    const slides = plantedFeet(motionOf(asset, 'Crouch_Start_L')).map(({ slideMeters }) => slideMeters);
    expect(Math.max(...slides)).toBeLessThan(0.005);
  });
});
