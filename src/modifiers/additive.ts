import * as z from 'zod';
import type { Motion } from '../analysis/motion.js';
import { type Additive, type Clip, createClip } from '../clip/clip.js';
import { cutClip } from '../clip/cut.js';
import { detectFps, gridTimes, timeOfFrame } from '../clip/frames.js';
import { clipNamed } from '../clip/select.js';
import { assertSoundKeys } from '../clip/soundness.js';
import { InputError, NotApplicableError, quote } from '../errors.js';
import { onSkeleton } from './additive/base.js';
import { subtractClip } from './additive/subtract.js';
import { defineModifier, type ModifierContext } from './modifier.js';
import { fps } from './options.js';

const options = z.strictObject({
  base: z
    .enum(['rest', 'frame', 'clip'])
    .optional()
    .describe(
      'what to subtract: the rest pose, one frame or a whole clip (default: rest, or as the other options imply)',
    ),
  from: z.string().min(1).optional().describe('file that holds the base (default: the file being baked)'),
  fromClip: z.string().optional().describe('name of the base clip (default for a frame: the clip itself)'),
  frame: z.number().min(0).optional().describe('frame of the base clip, from 0 (default: 0)'),
  space: z
    .enum(['local', 'mesh'])
    .default('local')
    .describe("rotations against the parent, or in the character's space"),
  convention: z.enum(['unreal', 'three']).default('unreal').describe('the player that will apply the difference'),
  fps,
});
type Options = z.output<typeof options>;

export const additive = defineModifier({
  name: 'additive',
  summary: 'Stores a clip as its difference from a base pose or clip, for leans, aiming and landings.',
  examples: [
    'hero.glb --clips "Aim_*" --from-clip Aim_Center --frame 0 --space mesh --write',
    'hero.glb --clips Breathe --base frame --convention three -o web.glb',
  ],
  options,
  fileOptions: ['from'],
  needsPoses: false,
  bake(motion, settings, context) {
    const { space, convention } = settings;
    if (space === 'mesh' && convention === 'three') {
      throw new InputError('three.js applies differences in local space only. Leave out "space" or "convention".');
    }
    if (motion.clip.data.additive) throw new NotApplicableError('it is additive already');
    const { clip: base, record } = findBase(motion, settings, context);
    if (motion.clip.tracks.some(({ bone }) => bone < 0)) context.warn('its tracks that move no node keep their values');
    const clip = subtractClip(motion, base, settings);
    // Differences cannot show whether the poses looped.
    const declared = { ...clip.data.declared, loop: motion.loop };
    return {
      clip: { ...clip, data: { ...clip.data, declared, additive: { space, convention, base: record } } },
      summary: `made additive in ${space} space, on ${describeBase(record)}`,
      removesMotion: true,
    };
  },
});

function kindOfBase({ base, from, fromClip, frame }: Options): NonNullable<Options['base']> {
  const kind = base ?? (frame !== undefined ? 'frame' : (fromClip ?? from) !== undefined ? 'clip' : 'rest');
  const unused = kind !== 'frame' && frame !== undefined ? 'frame' : kind === 'rest' && fromClip ? 'fromClip' : '';
  if (unused) throw new InputError(`"${unused}" does not go with the base "${kind}". Leave one of them out.`);
  return kind;
}

/** The base as a clip on this skeleton. A pose is a clip of no length. */
function findBase(
  { rig, clip: own }: Motion,
  settings: Options,
  { assetAt, warn }: ModifierContext,
): { clip: Clip; record: Additive['base'] } {
  const { from, fromClip, frame = 0 } = settings;
  const kind = kindOfBase(settings);
  const source = assetAt(from);
  const here = (clip: Clip): Clip => (from === undefined ? clip : onSkeleton(clip, source, rig.skeleton, warn));
  if (kind === 'rest') return { clip: here(createClip('', [])), record: {} };

  const isImplied = kind === 'frame' && from === undefined && fromClip === undefined;
  const clip = isImplied ? own : clipNamed(source.clips, fromClip, 'fromClip');
  if (kind === 'clip' && from === undefined && clip.name === own.name)
    throw new NotApplicableError('it is the base clip');
  if (clip.data.additive)
    throw new NotApplicableError(`its base ${quote(clip.name)} is additive, and a base must hold poses`);
  assertSoundKeys(source.skeleton, clip);
  if (kind === 'clip') return { clip: here(clip), record: { clip: clip.name } };

  const frameTimes = gridTimes(clip.duration, settings.fps ?? clip.data.declared.fps ?? detectFps(clip));
  const time = timeOfFrame(frameTimes, frame, `the base ${quote(clip.name)}`);
  return { clip: here(cutClip(clip, time, time)), record: { clip: clip.name, frame } };
}

function describeBase({ clip, frame }: Additive['base']): string {
  if (clip === undefined) return 'the rest pose';
  return frame === undefined ? quote(clip) : `frame ${frame} of ${quote(clip)}`;
}
