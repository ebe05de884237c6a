import type { Clip } from '../../clip/clip.js';
import { tracksByBone } from '../../clip/sampling.js';
import type { Track } from '../../clip/track.js';
import { writeStored } from '../stored.js';
import type { DataPool } from './data-pool.js';
import type { AnimationJson, ChannelJson, SamplerJson } from './json.js';

const TYPES = ['SCALAR', 'SCALAR', 'VEC2', 'VEC3', 'VEC4'];

/** The JSON of `clip`, changed as little as possible from that of the clip which it was made from. */
export function patchAnimation(json: AnimationJson, source: Clip, clip: Clip, pool: DataPool): AnimationJson {
  if (clip === source) return json;
  const hasNewTimes = clip.start !== source.start || clip.duration !== source.duration;
  const hasStored = (json.extras as { locobake?: unknown } | undefined)?.locobake !== undefined;
  return {
    ...json,
    ...(clip.name === source.name ? {} : { name: clip.name }),
    ...(clip.tracks === source.tracks ? {} : patchChannels(json, source, clip, pool)),
    ...(clip.data !== source.data || (hasNewTimes && hasStored) ? { extras: writeStored(json.extras, clip) } : {}),
  };
}

function areEqual(a: Float32Array, b: Float32Array): boolean {
  return a === b || (a.length === b.length && a.every((value, i) => value === b[i]));
}

function patchChannels(json: AnimationJson, source: Clip, clip: Clip, pool: DataPool): Partial<AnimationJson> {
  const sourceTracks = tracksByBone(source);
  const timeAccessors = new Map(
    source.tracks.map(({ times }, i) => [times, json.samplers[json.channels[i].sampler].input]),
  );
  const planned = clip.tracks.map((track) => {
    const old =
      track.path === 'other' ? source.tracks[track.channel ?? -1] : sourceTracks.get(track.bone)?.[track.path];
    const channel: ChannelJson = old
      ? json.channels[old.channel as number]
      : { sampler: -1, target: { node: track.bone, path: track.path } };
    const sampler: SamplerJson | undefined = json.samplers[channel.sampler];
    const hasSameTimes = old !== undefined && areEqual(old.times, track.times);
    const hasSameValues = old !== undefined && areEqual(old.values, track.values);
    if (hasSameTimes && hasSameValues && old.interpolation === track.interpolation) return { channel, sampler };
    const input = hasSameTimes
      ? sampler.input
      : (timeAccessors.get(track.times) ?? pool.add({ floats: track.times, type: 'SCALAR', width: 1, isTime: true }));
    const output = hasSameValues ? sampler.output : pool.add({ floats: track.values, ...outputType(track, channel) });
    return { channel, sampler: { ...sampler, input, output, interpolation: track.interpolation } };
  });

  // A sampler keeps its index, unless it was shared with a channel that did not change or an earlier one is gone.
  const slots = json.samplers.map((): SamplerJson | undefined => undefined);
  for (const { channel, sampler } of planned)
    if (sampler === json.samplers[channel.sampler]) slots[channel.sampler] = sampler;
  for (const { channel, sampler } of planned) {
    if (slots[channel.sampler] !== sampler)
      slots[channel.sampler >= 0 && !slots[channel.sampler] ? channel.sampler : slots.length] = sampler;
  }
  const samplers = slots.filter((sampler) => sampler !== undefined);
  const indexOf = new Map(samplers.map((sampler, i) => [sampler, i]));
  const channels = planned.map(({ channel, sampler }) =>
    indexOf.get(sampler) === channel.sampler ? channel : { ...channel, sampler: indexOf.get(sampler) as number },
  );
  return { channels, samplers };
}

/** Morph weights are stored as scalars, however many there are in a key. */
function outputType(track: Track, { target }: ChannelJson): { type: string; width: number } {
  const isWeights = /weights"/.test(JSON.stringify([target.path, target.extensions]));
  return isWeights || track.width > 4 ? { type: 'SCALAR', width: 1 } : { type: TYPES[track.width], width: track.width };
}
