import { describe, expect, it } from 'vitest';
import { run, sampleCharacter } from '../../support/simulate.js';
import { timesOf, withClips, withConstantCurve } from './support.js';

const character = await sampleCharacter();
const FORWARD = { time: 0, move: [0, 1] };

const holding = (curve, value) =>
  withClips(character, (clip, role) =>
    clip.additive || role.startsWith('overlay.') ? clip : withConstantCurve(clip, curve, value),
  );

/** Any montage that it plays is that role's clip, with the curve at that value. */
const playing = (role, curve, value) => ({
  ...character,
  clipNamed: () => withConstantCurve(character.clips.get(role), curve, value),
});

const entered = ({ events }, machine) => events.filter((event) => event.machine === machine).map(({ to }) => to);

describe('Weight_Gait', () => {
  // A cycle's own curve has to agree with its role, so an additive changes it.
  const montage = { clip: 'any', slot: 'BaseLayer', rate: 0.1, blendIn: 0 };
  const adding = (added, duration, first, ...input) =>
    run(playing('look.level', 'Weight_Gait', added), { duration, input: [{ ...first, montage }, ...input] });

  it.each([
    [-1, 'stand.walk.forward'],
    [0, 'stand.run.forward'],
    [1, 'stand.sprint.forward'],
  ])('of 2 + %i in a run matches the play rate to the speed of %s', (added, role) => {
    const row = adding(added, 1, FORWARD).at(1);
    expect(row.StandRate).toBeCloseTo(row.speed / character.clips.get(role).speed, 3);
  });

  it('picks the stride curve', () => {
    const strideAt = (added) => adding(added, 1, { ...FORWARD, walk: true }).at(1).Stride;
    expect(strideAt(0)).toBeCloseTo(1, 3);
    expect(strideAt(1)).toBeLessThan(0.6);
  });

  it('gives a run the whole lean, and a walk half', () => {
    const marked = withClips(character, (clip, role) =>
      role.startsWith('stand.lean.') ? withConstantCurve(clip, 'Leaning', 1) : clip,
    );
    const leanIn = (walk) => run(marked, { duration: 1.5, input: [{ ...FORWARD, walk }] }).at(1.5)['curve.Leaning'];
    expect([leanIn(true), leanIn(false)]).toEqual([expect.closeTo(0.5), expect.closeTo(1, 1)]);
  });

  it('has the mix of directions ease only while a cycle shows', () => {
    const rightAt = (added) =>
      adding(added, 1.1, { ...FORWARD, aim: true }, { time: 1, move: [1, 0] }).at(1.1)['VelocityBlend.R'];
    expect(rightAt(0)).toBeLessThan(rightAt(-2) - 0.1);
  });

  it('holds the detail in Running while a run still shows', () => {
    const lastAt = (added) => entered(adding(added, 2.5, FORWARD, { time: 1.2, walk: true }), 'detail').at(-1);
    expect([lastAt(0), lastAt(1)]).toEqual(['Walking', 'Running']);
  });
});

describe('BasePose_CLF', () => {
  it('takes the stride from the crouched cycle', () => {
    const fast = withClips(character, (clip, role) => (role === 'crouch.walk.forward' ? { ...clip, speed: 4 } : clip));
    const row = run(fast, { duration: 1, input: [{ ...FORWARD, crouch: true, walk: true }] }).at(1);
    expect(row.Stride).toBeLessThan(0.6);
  });

  it('has the character rise after a montage that ends crouched', () => {
    const input = [{ time: 0, montage: { clip: 'any', slot: 'BaseLayer' } }];
    const rises = (value) =>
      run(playing('land.light', 'BasePose_CLF', value), { duration: 1.5, input }).rows.some(
        ({ state }) => state === 'ToStand',
      );
    expect([rises(0), rises(1)]).toEqual([false, true]);
  });
});

describe('Feet_Position', () => {
  it.each([
    [-1, 'Jump_Run_R'],
    [1, 'Jump_Run_L'],
  ])('of %i jumps off the other foot than %s', (value, unplayed) => {
    const input = [FORWARD, { time: 0.5, jump: true }];
    const { clips } = run(holding('Feet_Position', value), { duration: 0.8, input }).summary.unreached;
    expect(clips.filter((name) => name.startsWith('Jump_Run'))).toEqual([unplayed]);
  });
});

describe('HipOrientation_Bias', () => {
  it.each([
    [0, -1, 'LF'],
    [1, -1, 'LB'],
    [0, 1, 'RF'],
    [-1, 1, 'RB'],
  ])('of %i in a strafe of %i ends in %s', (bias, right, hips) => {
    const strafe = { duration: 2, input: [{ time: 0, move: [right, 0] }] };
    const { at, events } = run(holding('HipOrientation_Bias', bias), strafe);
    expect(at(2).HipsDirection).toBe(hips);
    expect(events.findLast(({ name }) => name.startsWith('Hips')).name).toBe(`Hips${hips}`);
  });
});

describe('YawOffset', () => {
  it('turns the capsule along a diagonal', () => {
    const yawWith = (settings) =>
      run({ ...character, settings }, { duration: 2, input: [{ time: 0, move: [1, 1] }] }).at(2).yaw;
    expect(yawWith({})).toBeCloseTo(45, 0);
    expect(yawWith({ forwardYawCurve: 'lin -180:0, 180:0' })).toBeCloseTo(0, 3);
  });
});

describe('Enable_Transition', () => {
  const montage = { clip: 'any', slot: 'Grounded Slot', rate: 0.1, blendIn: 0 };
  const timesWith = (added, event, settings, change) => {
    const subject = { ...playing('look.level', 'Enable_Transition', added), settings };
    const input = [
      { time: 0.1, montage },
      { time: 0.2, ...change },
    ];
    return timesOf(run(subject, { duration: 1.2, input }).events, event).filter((time) => time > 0.2);
  };

  it('lets a turn in place start', () => {
    const turns = (added) => timesWith(added, 'TurnInPlace', {}, { look: [90, 0] }).length;
    expect([turns(0), turns(-1)]).toEqual([1, 0]);
  });

  it('lets a stray foot step home', () => {
    const steps = (added) => timesWith(added, 'StepLeft', { rotateAngle: 180 }, { aim: true, look: [150, 0] }).length;
    expect(steps(0)).toBeGreaterThan(0);
    expect(steps(-1)).toBe(0);
  });
});

describe('Mask_Sprint', () => {
  it('keeps the sprint clip out of a sprint', () => {
    const isPlayed = (value) => {
      const { at, summary } = run(holding('Mask_Sprint', value), {
        duration: 1.5,
        input: [{ ...FORWARD, sprint: true }],
      });
      expect(at(1.5).gait).toBe('Sprinting');
      return !summary.unreached.clips.includes('Sprint_F');
    };
    expect([isPlayed(0), isPlayed(1)]).toEqual([true, false]);
  });
});

describe('Mask_LandPrediction', () => {
  it('takes its share off LandPrediction', () => {
    const drop = { duration: 1.2, start: { position: [0, 8, 0] } };
    const firstAt = (value) =>
      run(holding('Mask_LandPrediction', value), drop).rows.find((row) => row.LandPrediction > 0).LandPrediction;
    expect(firstAt(0.5) / firstAt(0)).toBeCloseTo(0.5, 3);
  });
});
