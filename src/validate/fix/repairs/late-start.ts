import { withTracks } from '../../../clip/clip.js';
import { formatMeasure } from '../../describe.js';
import type { Repair } from '../repair.js';

/** Curves, markers and events count from the first key, so they follow by themselves. */
export const startAtZero: Repair = {
  rules: ['late-start'],
  apply({ clip }) {
    const timelines = new Set(clip.tracks.map(({ times }) => times));
    const shifted = new Map([...timelines].map((times) => [times, times.map((time) => time - clip.start)]));
    const tracks = clip.tracks.map((track) => ({ ...track, times: shifted.get(track.times) as Float32Array }));
    return { clip: withTracks(clip, tracks), change: `moved the keys ${formatMeasure(clip.start, 's')} earlier` };
  },
};
