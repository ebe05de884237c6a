import { describe, expect, it } from 'vitest';
import { median } from '../../../src/math/series.js';
import { OVERLAYS } from '../../../src/runtime/input/controls.js';
import { createPoseArena } from '../../../src/runtime/pose/arena.js';
import { simulate } from '../../../src/simulate/driver.js';
import { parseRecording } from '../../../src/simulate/recording/load.js';
import { jointOf } from '../../support/runtime.js';
import { run, sampleCharacter } from '../../support/simulate.js';
import { measureSlide } from '../../support/slide.js';
import { isLocked, runToFiles, timesOf, toward, withClips } from './support.js';

const character = await sampleCharacter();
const WEAPONS = ['Rifle', 'Pistol1H', 'Pistol2H', 'Bow'];
const AIMERS = [...WEAPONS, 'Torch', 'Binoculars'];

const recordingOf = (overlay, duration, ...input) => ({
  version: 1,
  duration,
  input: [{ time: 0, overlay }, ...input],
});

/** Where a joint is in mesh space when a recording ends. */
function placeOf(who, recording, role) {
  return jointOf(simulate(who, parseRecording(recording)).model, who.skeleton.joints[role]).translation;
}
const metersApart = (a, b) => Math.hypot(...a.map((part, i) => part - b[i]));

it.each(OVERLAYS)('under %s, steady feet slide under 5 cm/s and locked ones under 1 cm in all', async (overlay) => {
  const input = [
    { time: 0, move: toward(45) },
    { time: 3, move: toward(-90), walk: true, aim: true },
    { time: 6, move: [0, 0], aim: false },
    { time: 7.5, look: [90, 0] },
  ];
  const { folder } = runToFiles(character, recordingOf(overlay, 9.5, ...input));
  const { samples } = await measureSlide(folder, { to: 6 });
  for (const end of [3, 6]) {
    const speeds = samples.filter(({ time }) => time > end - 1.2 && time <= end).map(({ speed }) => speed);
    expect(speeds.length).toBeGreaterThan(20);
    expect(median(speeds)).toBeLessThan(0.05);
  }
  const locked = await measureSlide(folder, { from: 6, isDown: isLocked });
  expect(locked.contacts.length).toBeGreaterThanOrEqual(3);
  expect(locked.distance).toBeLessThan(0.01);
});

describe('the machines', () => {
  it('take every transition', () => {
    const aimed = (time) => [
      { time, aim: true },
      { time: time + 0.3, aim: false },
    ];
    const scenes = [
      recordingOf(
        'Default',
        2,
        ...[...OVERLAYS.slice(1), 'Default'].map((overlay, i) => ({ time: 0.1 * (i + 1), overlay })),
      ),
      ...AIMERS.map((overlay) =>
        recordingOf(overlay, 9, ...aimed(0.1), { time: 4, move: [0, 1] }, ...aimed(4.5), ...aimed(8), {
          time: 8.5,
          jump: true,
        }),
      ),
    ];
    const rows = scenes.flatMap((scene) =>
      simulate(character, parseRecording(scene))
        .graph.machines.filter(({ name, states }) => name === 'overlay' || states.includes('Relaxed'))
        .flatMap((machine) => machine.rows),
    );
    const taken = new Set(rows.filter((row) => row.timesTaken > 0).map((row) => row.id));
    expect(rows.map((row) => row.id).filter((id) => !taken.has(id))).toEqual([]);
    expect(taken.size).toBe(2 * OVERLAYS.length + 6 * WEAPONS.length + 2 * 2);
  });

  const raiseAndLower = (first = {}) =>
    recordingOf('Rifle', 5, { time: 0, ...first }, { time: 0.5, aim: true }, { time: 1, aim: false });
  const hasStepped = ({ rows }) => rows.some((row) => row['curve.FootLock_L'] < 0.5);

  it('keep a weapon ready for 3 s, and shift the feet as it is raised and lowered', () => {
    const result = run(character, raiseAndLower());
    expect([0.4, 0.9, 3.9, 4.1].map((time) => result.at(time).overlayState)).toEqual([
      'Relaxed',
      'Aiming',
      'Ready',
      'Relaxed',
    ]);
    expect(timesOf(result.events, 'ReadyChange')).toHaveLength(2);
    expect(hasStepped(result)).toBe(true);
    expect(hasStepped(run(character, raiseAndLower({ crouch: true })))).toBe(false);
  });

  it('wait for Enable_Transition to lower a weapon on the spot', () => {
    const { rows } = run({ ...character, settings: { readyDuration: 0 } }, raiseAndLower());
    const lowered = rows.findIndex((row) => row.time > 1.1 && row.overlayState === 'Relaxed');
    expect(rows[lowered - 1]).toMatchObject({ overlayState: 'Ready', 'curve.Enable_Transition': expect.closeTo(1, 1) });
    expect(rows[lowered - 2]['curve.Enable_Transition']).toBeLessThan(0.99);
  });

  it('fade a change of overlay', () => {
    const handAt = (duration) =>
      placeOf(character, recordingOf('Default', duration, { time: 0.1, overlay: 'Barrel' }), 'hand_l');
    const [before, begun, after] = [0.1, 0.135, 0.6].map(handAt);
    expect(metersApart(before, after)).toBeGreaterThan(0.4);
    expect(metersApart(before, begun)).toBeLessThan(0.08);
  });
});

describe('an overlay', () => {
  it('leaves the contacts and the playing clips to the locomotion', () => {
    const play = (overlay) => {
      const seen = [];
      const observe = ({ graph }) => {
        const playing = Array.from({ length: graph.playing.count }, (_, i) => graph.playing.at(i).clip.name);
        seen.push([graph.curve('Contact_L')(), graph.curve('Contact_R')(), ...playing]);
      };
      simulate(character, parseRecording(recordingOf(overlay, 2, { time: 0.2, move: [0, 1] })), {
        observers: [{ observe }],
      });
      return seen;
    };
    expect(play('Feminine')).toEqual(play('Default'));
  });

  it('breathes by its share of the secondary motion', () => {
    const handAt = (secondaryMotion) =>
      placeOf({ ...character, settings: { secondaryMotion } }, recordingOf('Box', 1), 'hand_r');
    const [none, half, whole] = [0, 0.5, 1].map(handAt);
    expect(metersApart(none, whole)).toBeGreaterThan(0.002);
    expect(metersApart(none, half) / metersApart(none, whole)).toBeCloseTo(0.5, 1);
  });

  it('has sweeps that change nothing at level aim', () => {
    const sweeps = [...character.clips].filter(([role]) => role.includes('.sweep.'));
    expect(sweeps).toHaveLength(2 * AIMERS.length);
    const arena = createPoseArena(character.skeleton);
    const pose = arena.createPose();
    for (const [, clip] of sweeps) {
      arena.createSampler(clip).sample(pose, clip.duration / 2);
      const turns = character.skeleton.names.map((_, joint) =>
        Math.hypot(...jointOf(pose, joint).rotation.slice(0, 3)),
      );
      expect(Math.max(...turns)).toBeLessThan(0.001);
    }
  });

  it('with no clip shows as Default, and says so once', () => {
    const bare = withClips(character, (clip, role) => (role.startsWith('overlay.') ? undefined : clip));
    const { summary, at } = run(
      bare,
      recordingOf('Rifle', 1, { time: 0.3, overlay: 'Default' }, { time: 0.6, overlay: 'Rifle' }),
    );
    expect(at(1).overlay).toBe('Default');
    expect(summary.warnings).toMatchObject([{ message: expect.stringMatching(/Rifle.*"overlay.rifle"/) }]);
  });

  it('of one pose with no curves holds that pose, crouches, and is reported', () => {
    const posed = withClips(character, (clip, role) =>
      role === 'overlay.box' ? { ...clip, duration: 0, curves: new Map() } : clip,
    );
    const { summary, at } = run(posed, recordingOf('Box', 1));
    expect(summary.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining('has 1 frame'),
      expect.stringContaining('no Layering curves'),
    ]);
    expect(at(1)).toMatchObject({ 'Layer.Arm_R': 'white', 'Layer.Spine': 'red', 'Layer.Legs': 'black' });
    const standing = recordingOf('Box', 1);
    expect(metersApart(placeOf(posed, standing, 'hand_r'), placeOf(character, standing, 'hand_r'))).toBeLessThan(0.001);
    const crouched = recordingOf('Box', 1, { time: 0, crouch: true });
    expect(metersApart(placeOf(posed, crouched, 'head'), placeOf(character, crouched, 'head'))).toBeLessThan(0.06);
  });
});
