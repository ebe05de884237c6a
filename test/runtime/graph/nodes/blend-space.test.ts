import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { blendSpace } from '../../../../src/runtime/graph/index.js';
import { SmoothingWindow } from '../../../../src/runtime/graph/nodes/smoothing-window.js';
import { bench, feet, near, notify, SEEDED } from './support.js';

function weightsAt(points, x, y?) {
  const { g, clip, playing } = bench();
  const samples = points.map((at) => ({ clip: clip(), at }));
  g.start(blendSpace(g, samples, { x, y }));
  return samples.map((sample) => playing().find(({ clip }) => clip === sample.clip)?.weight ?? 0);
}

const LINE = [[4], [0], [1]];
const SQUARE = [
  [0, 0],
  [1, 0],
  [0, 10],
  [1, 10],
];
const CROSS = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

describe('weights', () => {
  it.each([
    ['between neighbours on one axis', LINE, [1.75], [0.25, 0, 0.75]],
    ['clamped to the axis', LINE, [9], [1, 0, 0]],
    ['bilinear on a grid', SQUARE, [0.25, 4], [0.45, 0.15, 0.3, 0.1]],
    ['barycentric off a grid', CROSS, [0.5, -0.2], [0.3, 0.5, 0, 0, 0.2]],
    ['at the nearest point of the hull', CROSS, [1, 0.5], [0, 0.75, 0, 0.25, 0]],
    [
      'along a slanted line',
      [
        [0, 0],
        [2, 2],
        [1, 1],
      ],
      [2, 1],
      [0, 0.5, 0.5],
    ],
    ['all on a lone sample', [[3, 3]], [0, 0], [1]],
  ])('are %s', (_, points, [x, y], weights) => {
    expect(weightsAt(points, x, y)).toEqual(near(weights));
  });

  it('sum to 1 on any layout, and give back a point inside it', () => {
    const point = fc.tuple(fc.integer({ min: -4, max: 4 }), fc.integer({ min: -4, max: 4 }));
    const layouts = fc.uniqueArray(point, { minLength: 2, maxLength: 9, selector: String });
    fc.assert(
      fc.property(layouts, fc.double(), fc.double(), (points, x, y) => {
        expect(weightsAt(points, x, y).reduce((a, b) => a + b)).toBeCloseTo(1, 9);
        const mean = (axis, weights) => points.reduce((sum, at, i) => sum + at[axis] * weights[i], 0);
        const center = [0, 1].map((axis) =>
          mean(
            axis,
            points.map(() => 1 / points.length),
          ),
        );
        const weights = weightsAt(points, center[0], center[1]);
        expect([mean(0, weights), mean(1, weights)]).toEqual(near(center));
      }),
      SEEDED,
    );
  });

  it('need each sample at its own point', () => {
    expect(() => weightsAt([[1], [1, 0]], 0)).toThrow(/is at \(1, 0\).*own point/);
    expect(() => weightsAt([], 0)).toThrow(/no clips/);
  });
});

describe('phase', () => {
  function pair(first, second, options) {
    const rig = bench();
    const samples = [first, second].map((fields, x) => ({ clip: rig.timer({ loop: true, ...fields }), at: [x] }));
    rig.g.start(blendSpace(rig.g, samples, options));
    return { ...rig, times: () => rig.playing().map(({ seconds }) => seconds) };
  }

  it("begins at its samples' start times", () => {
    const { g, timer, playing } = bench();
    g.start(blendSpace(g, [{ clip: timer({ loop: true }), at: [0], start: 0.3 }], { x: 0 }));
    expect(playing()[0].seconds).toBeCloseTo(0.3);
  });

  it('goes round in the weighted length of the samples', () => {
    const { g, times, x } = pair({}, { duration: 4, rateScale: 2 }, { x: 0.25, rate: 2 });
    g.tick(0.25);
    expect([...times(), x()]).toEqual(near([0.4, 1.6, 0.7]));
  });

  it('aligns samples by markers', () => {
    const { g, times } = pair({ markers: feet(0, 0.5) }, { markers: feet(0.6, 0.9) }, { x: 0.25 });
    g.tick(0.25);
    expect(times()).toEqual(near([0.25, 0.75]));
  });

  it('keeps the cadence that a clip of one stride and a clip of two share', () => {
    const { g, times } = pair({ markers: feet(0, 0.5) }, { duration: 2, markers: feet(0, 0.5, 1, 1.5) }, { x: 0.25 });
    for (let i = 0; i < 6; i++) g.tick(0.2);
    expect(times()).toEqual(near([0.2, 1.2]));
  });

  it('takes clips that play once from start to end together', () => {
    const { g, times } = pair({ markers: feet(0.2, 0.6) }, { markers: feet(0.4, 0.8) }, { x: 0.25, loop: false });
    const after = (dt) => {
      g.tick(dt);
      return times()[1];
    };
    expect([after(0.1), after(0.3), after(0.4), after(0.4)]).toEqual(near([0.2, 0.6, 0.9, 1]));
  });

  it('does not let a single frame hurry the cycle', () => {
    const { g, times } = pair({ duration: 0 }, {}, { x: 0.25 });
    g.tick(0.3);
    expect(times()).toEqual(near([0, 0.3]));
  });

  it('emits the notifies of the heaviest sample alone', () => {
    const { step } = pair({ events: [notify('Walk', 0.1)] }, { events: [notify('Run', 0.1)] }, { x: 0.6 });
    expect(step(0.2)).toEqual(['notify Run']);
  });

  it('reports travelling cycles that it cannot align', () => {
    const { events } = pair({ name: 'Walk', speed: 1, markers: feet(0, 0.5) }, { name: 'Run', speed: 3 }, { x: 0 });
    expect(events()).toMatchObject([{ type: 'warning', name: expect.stringMatching(/no sync markers in "Run",/) }]);
  });

  it('takes a normalized time in place of its clock', () => {
    let time = 0;
    const { step, times } = pair(
      { events: [notify('Step', 0.5)] },
      { duration: 2 },
      { x: 0.25, normalizedTime: () => time },
    );
    time = 1;
    expect([step(0.1), times()]).toEqual([[], [1, 2]]);
  });
});

describe('smoothing', () => {
  // After a step, the mean is the kernel's integral so far: (u − u⁴/4) / 0.75, which is 0.6458 at u = 0.5.
  it.each([10, 30, 60, 144, 5000])('follows the kernel at %d Hz', (hertz) => {
    const window = new SmoothingWindow(1);
    const run = (input, seconds) => {
      for (let i = 0; i < Math.round(seconds * hertz); i++) window.update(input, 1 / hertz);
      return window.value;
    };
    window.update(0, 0);
    expect(run(1, 0.5)).toBeCloseTo(0.64583, 3);
    expect(run(0, 0.5)).toBeCloseTo(1 - 0.64583, 3);
    expect(run(2, 1.1)).toBe(2);
  });

  it('starts on its input, and has a window for each axis', () => {
    const { g, clip, x } = bench();
    let input = 1;
    const samples = SQUARE.map((at) => ({ clip: clip({ '1.x': [at[0] + at[1]] }), at }));
    g.start(blendSpace(g, samples, { x: () => input, y: () => 10 * input, smoothing: [0.2] }));
    expect(x()).toBeCloseTo(11);
    input = -5;
    g.tick(0.1);
    expect(x()).toBeCloseTo(1 - 0.64583, 3);
  });
});
