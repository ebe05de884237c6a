import { describe, expect, it } from 'vitest';
import { DistanceTrack, matchSpeed } from '../../../src/runtime/lyra/matching/distance.js';
import { chainOf, compiledClip } from '../../support/runtime.js';

const trackOf = (Distance, fields = {}) =>
  new DistanceTrack(compiledClip(chainOf(1), {}, { curves: { Distance }, ...fields }));
const RATES = { least: 0.6, most: 5 };

describe('matching to a distance', () => {
  it('interpolates between keys, and holds at the ends of the curve', () => {
    const track = trackOf([-1.5, -0.5, 0]);
    expect([1, 9, 0, -1].map((meters) => track.matchTo(meters))).toEqual([0.25, 0, 1, 1]);
  });

  it('takes the earliest time of a rest, and passes over a dip', () => {
    expect(trackOf([-1, 0, 0, 0, 0]).matchTo(0)).toBe(0.25);
    expect(trackOf([-2, -1, -1.5, -1, 0]).matchTo(0.5)).toBe(0.875);
  });

  it('names the clip and the modifier when the curve is missing', () => {
    const clip = compiledClip(chainOf(1), {}, { name: 'Land' });
    expect(() => new DistanceTrack(clip, 'GroundDistance')).toThrow(/"Land" has no GroundDistance.*distance-curves/);
  });
});

describe('advancing by a distance', () => {
  it('plays as far as the distance takes it, within the rates', () => {
    const track = trackOf([0, 2]);
    expect(track.advance(0.2, 0.3, 0.1, RATES)).toBeCloseTo(0.35);
    expect(track.advance(0.2, 0.02, 0.1, RATES)).toBeCloseTo(0.26);
    expect(track.advance(0.2, 1.5, 0.1, RATES)).toBeCloseTo(0.7);
    expect(track.advance(0.2, 0, 0.1, RATES)).toBe(0.2);
  });

  it('goes to the end of a clip that is too short, and on round a loop', () => {
    expect(trackOf([0, 2, 2]).advance(0.45, 0.4, 0.2, RATES)).toBeCloseTo(1);
    expect(trackOf([0, 2], { loop: true }).advance(0.9, 0.4, 0.1, RATES)).toBeCloseTo(1.1);
  });
});

it('matches a play rate to a speed, unless the clip has none', () => {
  const rates = { least: 0.8, most: 1.2 };
  expect([6, 4.4, 1].map((speed) => matchSpeed(speed, 4, rates))).toEqual([1.2, 1.1, 0.8]);
  expect(matchSpeed(6, 0, rates)).toBe(1);
});
