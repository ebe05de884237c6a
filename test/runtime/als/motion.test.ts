import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { playPose } from '../../support/played-pose.js';
import { run, sampleCharacter } from '../../support/simulate.js';
import { gapDegrees, runToFiles, timesOf } from './support.js';

const character = await sampleCharacter();

/** How far the pelvis in pose.glb has turned to the right since time 0. */
async function pelvisTurn(folder, seconds) {
  const pose = await playPose(folder);
  const [before, after] = [0, seconds].map((time) => {
    pose.seek(time);
    return pose.node('pelvis').getWorldQuaternion(new Quaternion());
  });
  const { x, z } = new Vector3(0, 0, 1).applyQuaternion(after.multiply(before.invert()));
  return (Math.atan2(-x, z) * 180) / Math.PI;
}

describe('speeds', () => {
  it.each([
    [{ walk: true }, 1.75, 'Walking', 1],
    [{}, 3.75, 'Running', 2],
    [{ sprint: true }, 6.5, 'Sprinting', 3],
  ])('%o settles at %f m/s', (buttons, speed, gait, weightGait) => {
    const { at } = run(character, { duration: 3, input: [{ time: 0, move: [0, 1], ...buttons }] });
    expect(at(3).z - at(2).z).toBeCloseTo(speed, 3);
    expect(at(3)).toMatchObject({ state: 'Moving', gait });
    expect(at(3)['curve.Weight_Gait']).toBeCloseTo(weightGait, 3);
  });
});

describe('a jump', () => {
  const { rows, events, summary } = run(character, { duration: 4, input: [{ time: 1, jump: true }] });

  it('peaks at 0.90 m after 0.43 s', () => {
    const peak = rows.reduce((best, row) => (row.y > best.y ? row : best));
    expect(peak.y).toBeCloseTo(0.9, 2);
    expect(peak.time - 1).toBeCloseTo(0.43, 2);
  });

  it('lands on the spot, and settles', () => {
    expect(summary.timeline.map(({ state }) => state)).toEqual(['NotMoving', 'Jump', 'Land', 'NotMoving']);
    expect(timesOf(events, 'LandToIdle')).toHaveLength(1);
  });

  it('takes its locked feet along, with no snap of the knee', () => {
    expect(summary.metrics.ikShortfall.worst).toBeLessThan(0.005);
    expect(summary.metrics.posePop.count).toBe(0);
  });

  it('reports its footsteps at full volume, though the landing masks others', () => {
    const sounds = events.filter(({ name, data }) => name === 'FootstepSound' && data.type === 'land');
    expect(sounds.map(({ data }) => data)).toEqual([{ foot: 'both', type: 'land', volume: 1 }]);
  });
});

describe('a stop', () => {
  it.each([1.5, 1.7, 1.9, 2.1])('from a run at %f s ends with both feet flat, near their places', async (time) => {
    const input = [
      { time: 0.1, move: [0, 1] },
      { time, move: [0, 0] },
    ];
    const { folder, at } = runToFiles(character, { duration: 5, input });
    const pose = await playPose(folder);
    const [idle, stopped] = [0, 5].map((seconds) => {
      pose.seek(seconds);
      const origin = new Vector3(at(seconds).x, 0, at(seconds).z);
      return ['foot_l', 'ball_l', 'foot_r', 'ball_r'].map((name) =>
        pose.node(name).getWorldPosition(new Vector3()).sub(origin),
      );
    });
    for (const [i, point] of stopped.entries()) {
      expect(Math.abs(point.y - idle[i].y)).toBeLessThan(0.002);
      expect(point.distanceTo(idle[i])).toBeLessThan(0.081);
    }
  });
});

describe('footsteps', () => {
  it('alternate in a walk, and are quieter in the steps after a stop', () => {
    const input = [
      { time: 0, move: [0, 1], walk: true },
      { time: 3, move: [0, 0] },
    ];
    const sounds = run(character, { duration: 5, input }).events.filter(({ name }) => name === 'FootstepSound');
    const walking = sounds.filter(({ time }) => time > 0.6 && time < 3).map(({ data }) => data);
    expect(walking.length).toBeGreaterThan(4);
    for (const [i, sound] of walking.entries()) {
      expect(sound).toMatchObject({ type: 'walkRun', volume: 1 });
      expect(sound.foot).not.toBe(walking[i - 1]?.foot);
    }
    expect(sounds.at(-1).data).toMatchObject({ type: 'step', volume: 0.5 });
  });
});

describe.each([30, 60, 120])('looking away while idle, at %i Hz', (fps) => {
  it.each([90, -90, 170, -170])('by %i° turns the capsule and the pelvis to the view', async (degrees) => {
    const recording = { duration: 4, input: [{ time: 0.2, look: [degrees, 0] }] };
    const { at, events, folder } = runToFiles(character, recording, { fps });
    expect(timesOf(events, 'TurnInPlace')).toHaveLength(1);
    expect(gapDegrees(at(4).yaw, degrees)).toBeLessThan(3);
    expect(gapDegrees(await pelvisTurn(folder, 4), degrees)).toBeLessThan(3);
  });
});

describe('on the spot', () => {
  it.each([50, -125, 135])('a crouch turns to a view %i° away', (degrees) => {
    const input = [
      { time: 0, crouch: true },
      { time: 0.2, look: [degrees, 0] },
    ];
    const { at } = run(character, { duration: 4, input });
    expect(at(0).state).toBe('NotMoving');
    expect(gapDegrees(at(4).yaw, degrees)).toBeLessThan(3);
  });

  it('a glance of 40° turns nothing', () => {
    expect(run(character, { duration: 3, input: [{ time: 0.2, look: [40, 0] }] }).at(3).yaw).toBe(0);
  });

  it('an aim 70° away plays one rotation, less what its fade-in takes', () => {
    const { at } = run(character, { duration: 3, input: [{ time: 0.2, aim: true, look: [70, 0] }] });
    expect(at(0.6).state).toBe('RotateRight');
    expect(at(3).state).toBe('NotMoving');
    expect(at(3).yaw).toBeGreaterThan(70);
    expect(at(3).yaw).toBeLessThan(90);
  });
});

it('no foot is in contact in a fall off a ledge', () => {
  const { rows } = run(character, {
    duration: 2,
    start: { position: [0, 1, 0] },
    world: { boxes: [{ center: [0, 0.5, 0], size: [4, 1, 4] }] },
    input: [{ time: 0, move: [0, 1] }],
  });
  const inAir = rows.filter(({ movementState }) => movementState === 'InAir');
  expect(inAir.length).toBeGreaterThan(15);
  expect(inAir.filter((row) => row['curve.Contact_L'] !== 0 || row['curve.Contact_R'] !== 0)).toEqual([]);
});
