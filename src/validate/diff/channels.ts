import type { Clip } from '../../clip/clip.js';
import { sampleTrack, type Track } from '../../clip/track.js';
import { quote } from '../../errors.js';
import { type GltfJson, isRecord } from '../../formats/gltf/json.js';
import type { Comparison } from './motion.js';
import { type Difference, difference, shown } from './report.js';
import { trackProbeTimes } from './times.js';

/** What the tracks that move no bone animate: morph weights, and the targets of pointers. */
export function diffChannels(
  clips: readonly [Clip, Clip],
  jsons: readonly (GltfJson | undefined)[],
  { skeletons, bones, tolerances }: Comparison,
): Difference[] {
  const inFirst = new Map([...bones.twins].map(([i, j]) => [j, skeletons[0].labels[i]]));
  const [a, b] = clips.map((clip, side) => {
    const others = clip.tracks.filter(({ path }) => path === 'other');
    return new Map(
      others.map((track) => {
        const node = (side === 1 && inFirst.get(track.bone)) || skeletons[side].labels[track.bone];
        return [nameOf(track, node, clip, jsons[side]), track];
      }),
    );
  });
  return [...new Set([...a.keys(), ...b.keys()])].flatMap((item) => {
    const tracks = [a.get(item), b.get(item)];
    const [first, second] = tracks;
    if (!first || !second) {
      const change = first ? 'removed' : 'added';
      return difference('channel', change, `channel ${quote(item)} ${change}`, { item });
    }
    if (first.width !== second.width) {
      return difference('channel', 'changed', `${quote(item)}: ${first.width} values, now ${second.width}`, { item });
    }
    let worst = { gap: 0, time: 0, part: 0, from: 0, to: 0 };
    let size = 1;
    for (const time of trackProbeTimes(clips, (track) => tracks.includes(track))) {
      const later = sampleTrack(second, clips[1].start + time);
      for (const [part, from] of sampleTrack(first, clips[0].start + time).entries()) {
        const gap = Math.abs(later[part] - from);
        if (gap > worst.gap) worst = { gap, time, part, from, to: later[part] };
        size = Math.max(size, Math.abs(from));
      }
    }
    const [value, limit, { time, part, from, to }] = [(100 * worst.gap) / size, tolerances.maxPercent, worst];
    if (value <= limit) return [];
    const message = `${quote(item)}: value ${part} was ${shown(from)} at ${shown(time)} s, now ${shown(to)}`;
    return difference('channel', 'changed', message, { item, time, value, limit, unit: '%' });
  });
}

/** With names in place of indices, which optimisers renumber. */
function nameOf({ channel = -1 }: Track, node: string | undefined, clip: Clip, json: GltfJson | undefined): string {
  const extension =
    json?.animations?.[clip.animation ?? -1]?.channels[channel]?.target.extensions?.KHR_animation_pointer;
  if (!isRecord(extension)) return node === undefined ? `#${channel}` : `${node}/weights`;
  return String(extension.pointer).replace(/^\/(\w+)\/(\d+)/, (whole, list: string, index: string) => {
    const items: unknown = json?.[list as keyof GltfJson];
    const name = Array.isArray(items) ? items[Number(index)]?.name : undefined;
    return node ?? (typeof name === 'string' && name !== '' ? `/${list}/${name}` : whole);
  });
}
