import { type Clip, createClip } from '../../src/clip/clip.js';
import { createTrack, type Track } from '../../src/clip/track.js';
import { round } from '../../src/math/scalar.js';
import type { Skeleton } from '../../src/rig/skeleton.js';
import type { Motion } from './motion/motion.js';
import { FPS } from './motion/timing.js';

/** Far coarser than the last bit of a sine, which differs between JavaScript engines, and far finer than the eye. */
const DECIMALS = 6;

export function rounded<T extends readonly number[]>(values: T): T {
  return values.map((value) => round(value, DECIMALS)) as readonly number[] as T;
}

export function roundSkeleton(skeleton: Skeleton): Skeleton {
  const bones = skeleton.bones.map(({ rest, ...bone }) => ({
    ...bone,
    rest: { ...rest, translation: rounded(rest.translation), rotation: rounded(rest.rotation) },
  }));
  return { ...skeleton, bones };
}

/** Keys each motion. A track that stays at rest is left out, one that holds still has one key, and equal data is shared. */
export function keyClips(skeleton: Skeleton, motions: ReadonlyMap<string, Motion>): Clip[] {
  const arrays = new Map<string, Float32Array>();
  const shared = (use: string, array: Float32Array): Float32Array => {
    const id = `${use} ${array.join()}`;
    if (!arrays.has(id)) arrays.set(id, array);
    return arrays.get(id) ?? array;
  };
  return [...motions].map(([name, motion]) =>
    createClip(
      name,
      tracksOf(skeleton, motion).map((track) => ({
        ...track,
        times: shared('times', track.times),
        values: shared(track.path, track.values),
      })),
    ),
  );
}

function tracksOf({ bones }: Skeleton, { frames, stepped }: Motion): Track[] {
  const times = frames.map((_, frame) => frame / FPS);
  return bones.flatMap(({ rest }, bone) =>
    (['translation', 'rotation'] as const).flatMap((path) => {
      const keys = frames.map((locals) => rounded<readonly number[]>(locals[bone][path]));
      const staysAt = (value: readonly number[]): boolean => keys.every((key) => key.every((x, i) => x === value[i]));
      if (staysAt(rounded(rest[path]))) return [];
      if (staysAt(keys[0])) return createTrack(bone, path, [0], [keys[0]]);
      return { ...createTrack(bone, path, times, keys), interpolation: stepped ? 'STEP' : 'LINEAR' };
    }),
  );
}
