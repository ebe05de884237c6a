import { describe, expect, it } from 'vitest';
import { run, sampleCharacter } from '../../support/simulate.js';
import { measureSlide } from '../../support/slide.js';
import { runToFiles, timesOf, withClips, withConstantCurve } from './support.js';

const character = await sampleCharacter();
const LOOK_RIGHT = { duration: 3, input: [{ time: 0.2, look: [125, 0] }] };

describe('RotationAmount', () => {
  it('is all that lets a turn or a rotation turn the capsule', () => {
    const zeroed = withClips(character, (clip) => withConstantCurve(clip, 'RotationAmount', 0));
    const turned = run(zeroed, LOOK_RIGHT);
    expect(timesOf(turned.events, 'TurnInPlace').length).toBeGreaterThan(0);
    expect(turned.at(3).yaw).toBe(0);
    const aimed = run(zeroed, { duration: 2, input: [{ time: 0.2, aim: true, look: [70, 0] }] });
    expect(aimed.at(2)).toMatchObject({ state: 'RotateRight', yaw: 0 });
  });
});

describe('FootLock', () => {
  it('keeps the feet still in a turn that is stretched past its clip', async () => {
    const zeroed = withClips(character, (clip) =>
      withConstantCurve(withConstantCurve(clip, 'FootLock_L', 0), 'FootLock_R', 0),
    );
    const locked = await measureSlide(runToFiles(character, LOOK_RIGHT).folder);
    const loose = await measureSlide(runToFiles(zeroed, LOOK_RIGHT).folder);
    expect(loose.distance).toBeGreaterThan(0.05);
    expect(loose.distance).toBeGreaterThan(3 * locked.distance);
  });
});

/** The same cycle, begun half a cycle later. Its frames are evenly spaced, and its last repeats its first. */
function startedOnTheOtherFoot(clip) {
  const steps = clip.times.length - 1;
  const floats = clip.frames.length / clip.times.length;
  const half = clip.duration / 2;
  const shifted = (time) => (time + half) % clip.duration;
  const frames = new Float32Array(clip.frames.length);
  for (let i = 0; i <= steps; i++) {
    const source = (i + steps / 2) % steps;
    frames.set(clip.frames.subarray(source * floats, (source + 1) * floats), i * floats);
  }
  const markers = clip.markers.map(({ name, time }) => ({ name, time: shifted(time) })).sort((a, b) => a.time - b.time);
  const curves = new Map(clip.curves)
    .set('Contact_L', clip.curves.get('Contact_R'))
    .set('Contact_R', clip.curves.get('Contact_L'));
  return { ...clip, frames, markers, curves };
}

describe('sync markers', () => {
  const shifted = withClips(character, (clip, role) =>
    role === 'stand.walk.right' ? startedOnTheOtherFoot(clip) : clip,
  );
  // An aim keeps the capsule facing the view, so the forward and right cycles mix evenly.
  const diagonal = { duration: 4, input: [{ time: 0, move: [1, 1], walk: true, aim: true }] };
  const disagreement = ({ rows }) => {
    const steady = rows.filter(({ time }) => time > 2);
    return steady.filter((row) => Math.abs(row['curve.Contact_L'] - 0.5) < 0.25).length / steady.length;
  };

  it('keep a cycle that starts on the other foot in phase', async () => {
    const result = runToFiles(shifted, diagonal);
    expect(disagreement(result)).toBeLessThan(0.1);
    expect((await measureSlide(result.folder, { from: 2 })).median).toBeLessThan(0.05);
  });

  it('are missed: without them the feet lose phase, and the summary says so', async () => {
    const result = runToFiles(
      withClips(shifted, (clip) => ({ ...clip, markers: [] })),
      diagonal,
    );
    expect(disagreement(result)).toBeGreaterThan(0.7);
    const isDown = (row, side) => row[`curve.Contact_${side}`] > 0.25;
    expect((await measureSlide(result.folder, { from: 2, isDown })).median).toBeGreaterThan(0.5);
    expect(result.summary.warnings[0].message).toContain('no sync markers');
  });
});

describe("a clip's own speed", () => {
  it('sets the play rate', () => {
    const fast = withClips(character, (clip, role) => (role === 'stand.run.backward' ? { ...clip, speed: 3 } : clip));
    const { at } = run(fast, { duration: 3, input: [{ time: 0, move: [0, -1] }] });
    expect(at(3).StandRate).toBeCloseTo(3.75 / 3, 2);
  });
});
