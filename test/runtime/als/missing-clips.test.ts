import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { crouchingClips, standingClips } from '../../../src/runtime/als/clips/stance-clips.js';
import { alsDefinition } from '../../../src/runtime/als/definition.js';
import { HEADINGS } from '../../../src/runtime/als/roles.js';
import { ALS_SETTINGS } from '../../../src/runtime/als/settings.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { playPose } from '../../support/played-pose.js';
import { characterWith, run, sampleCharacter } from '../../support/simulate.js';
import { measureSlide } from '../../support/slide.js';
import { gapDegrees, runToFiles, sampleRecordings, toward, withClips } from './support.js';

const sample = await sampleCharacter();
const bare = await characterWith({ clips: { 'stand.idle': 'Idle', 'stand.run.forward': 'Run_F' } });
const tour = sampleRecordings.find(({ name }) => name === 'als-tour.json').path;

const positionIn = (pose, name) => pose.node(name).getWorldPosition(new Vector3());

function expectToGetThrough(character) {
  const { rows } = run(character, tour, { fps: 30 });
  expect(rows.filter((row) => Object.values(row).some(Number.isNaN))).toEqual([]);
  expect(rows.at(-1).state).toBe('NotMoving');
}

describe('the roles', () => {
  it('name only each other as twins and neighbours, and the sample fills them all', () => {
    const ids = alsDefinition.roles.map(({ id }) => id);
    const named = alsDefinition.roles.flatMap(({ twin, neighbors = [] }) => (twin ? [twin, ...neighbors] : neighbors));
    expect(named.filter((id) => !ids.includes(id))).toEqual([]);
    expect([...sample.clips.keys()].sort()).toEqual(ids.sort());
  });
});

describe('a character with an idle and one run', () => {
  it('gets through the tour', () => expectToGetThrough(bare));

  it.each([90, -170])('comes round to a view %i° away', (degrees) => {
    const { at } = run(bare, { duration: 3, input: [{ time: 0.2, look: [degrees, 0] }] });
    expect(gapDegrees(at(3).yaw, degrees)).toBeLessThan(3);
  });

  it('keeps up with an aim', () => {
    const { at } = run(bare, { duration: 3, input: [{ time: 0.2, aim: true, look: [-120, 0] }] });
    expect(gapDegrees(at(3).yaw, -120)).toBeLessThan(50);
  });

  it.each([90, -170])('steps round to a view %i° away, and ends on its own stance', async (degrees) => {
    const { rows, at, folder, summary } = runToFiles(bare, {
      duration: 3.5,
      input: [{ time: 0.2, look: [degrees, 0] }],
    });
    expect((await measureSlide(folder)).distance).toBeLessThan(0.02);
    expect(rows.some((row) => row['curve.Contact_L'] < 0.5) && rows.some((row) => row['curve.Contact_R'] < 0.5)).toBe(
      true,
    );
    expect(summary.metrics.posePop.count).toBe(0);
    expect(summary.metrics.legCrossing.worst).toBe(0);
    const pose = await playPose(folder);
    const feetAt = (seconds) => {
      pose.seek(seconds);
      const turn = (at(seconds).yaw * Math.PI) / 180;
      return ['foot_l', 'foot_r'].map((name) => positionIn(pose, name).applyAxisAngle(new Vector3(0, 1, 0), turn));
    };
    const [before, after] = [feetAt(0), feetAt(3.5)];
    for (const i of [0, 1]) expect(after[i].distanceTo(before[i])).toBeLessThan(0.02);
  });

  it.each([0, 45, 90, 135, 180, -90])(
    'goes at %i° to its aim without sliding or crossing its legs',
    async (degrees) => {
      const input = [{ time: 0, aim: true, move: toward(degrees) }];
      const { at, folder, summary } = runToFiles(bare, { duration: 4, input });
      expect(gapDegrees(at(4).yaw, 0)).toBeLessThan(1);
      expect((await measureSlide(folder, { from: 2.5 })).median / at(4).speed).toBeLessThan(0.05);
      expect(summary.metrics.posePop.count).toBe(0);
      expect(summary.metrics.legCrossing.worst).toBeLessThan(0.02);
    },
  );

  it('crouches on its standing clips', async () => {
    const input = [
      { time: 0.5, crouch: true },
      { time: 2, move: [0, 1] },
    ];
    const { at, folder } = runToFiles(bare, { duration: 5, input });
    const pose = await playPose(folder);
    const [standing, ...crouched] = [0, 1.9, 5].map((seconds) => {
      pose.seek(seconds);
      return positionIn(pose, 'pelvis').y;
    });
    for (const height of crouched) expect(standing - height).toBeGreaterThan(0.15);
    expect((await measureSlide(folder, { from: 3.5 })).median / at(5).speed).toBeLessThan(0.05);
  });
});

describe('the sample', () => {
  it('has its own cycles played as they are', () => {
    const stock = { ...sample, settings: resolveSettings(ALS_SETTINGS, sample.settings) };
    const standing = standingClips(stock);
    const gaits = {
      'stand.walk': standing.walk,
      'stand.run': standing.run,
      'crouch.walk': crouchingClips(stock, standing).walk,
    };
    const remade = Object.entries(gaits).flatMap(([gait, cycles]) =>
      Object.entries(HEADINGS)
        .filter(([heading, way]) => cycles[heading].clip.frames !== sample.clips.get(`${gait}.${way}`).frames)
        .map(([heading]) => cycles[heading].clip.name),
    );
    expect(remade).toEqual([]);
  });

  it.each([
    /^crouch/,
    /^crouch\.(walk|e)/,
    /^air\.jump/,
    /^air\.(f|jump\.loop)/,
    /^land\.\w+$/,
    /moving$/,
    /\.stop\./,
    /\.step\./,
    /sprint\.forward$/,
    /(lean|accelerate)\.(left|center|forward)/,
  ])('gets through the tour without %s', (pattern) =>
    expectToGetThrough(withClips(sample, (clip, role) => (pattern.test(role) ? undefined : clip))),
  );
});
