import { fingerprint, isStale, locomotionRoles } from '../../../analysis/fingerprint.js';
import type { Motion } from '../../../analysis/motion.js';
import { mergeOutput } from '../../../bake/merge.js';
import { resolveStep } from '../../../bake/step.js';
import type { BakeRecord, ClipData } from '../../../clip/clip.js';
import { ITEM_KINDS, type ItemKind, itemOf, makerOf } from '../../../clip/ownership.js';
import { InputError, NotApplicableError, quote } from '../../../errors.js';
import type { Repair, RepairContext } from '../repair.js';

export const redoBakes: Repair = {
  rules: ['stale-bake'],
  apply(motion, context) {
    const { clip, rig } = motion;
    let { data } = clip;
    const [redone, kept, reasons]: string[][] = [[], [], []];
    for (const record of clip.data.bakes.filter((each) => isStale(motion, each))) {
      const own = (kind: ItemKind): string[] => namesOf(clip.data, record, kind, true);
      kept.push(...ITEM_KINDS.flatMap((kind) => namesOf(clip.data, record, kind, false)));
      if (ITEM_KINDS.flatMap(own).length === 0) continue;
      try {
        data = redo(motion.updated(rig, { ...clip, data }), record, own, context);
        redone.push(...ITEM_KINDS.flatMap(own));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        reasons.push(`${record.modifier} cannot be run again: ${error.message.replace(/\.$/, '')}`);
      }
    }
    const listed = (names: readonly string[]): string => names.map(quote).join(', ');
    if (kept.length > 0) context.warn(`kept ${listed(kept)}, edited by hand since the bake. Check against the motion.`);
    return {
      clip: data === clip.data ? clip : { ...clip, data },
      change: `baked ${listed(redone)} again`,
      reason: reasons.join('; ') || 'what was keyed by hand is never changed. Check its times against the motion',
    };
  },
};

/** The record's items that are as it made them, or else those that were edited since. */
function namesOf(data: ClipData, record: BakeRecord, kind: ItemKind, isIntact: boolean): string[] {
  return Object.keys(record[kind] ?? {}).filter(
    (name) => itemOf(data, kind, name) && (makerOf(data, kind, name) === record) === isIntact,
  );
}

/** Only its own items are replaced, even if it was told to override, and none that somebody removed comes back. */
function redo(motion: Motion, record: BakeRecord, own: (kind: ItemKind) => string[], context: RepairContext): ClipData {
  if (record.final) throw new NotApplicableError('the root motion that it measured was taken out afterwards');
  const modifier = context.modifiers.find(({ name }) => name === record.modifier);
  if (!modifier) throw new NotApplicableError('it is not built in. List its module under "modifiers" in the config');
  if (modifier.fileOptions?.some((name) => record.options[name] !== undefined)) {
    throw new NotApplicableError('it read another file, whose folder is not recorded. Bake the clip again');
  }
  const { options } = resolveStep({ modifier: modifier.name, options: { ...record.options } }, modifier);
  const output = modifier.bake(motion, options, context);
  if ('clip' in output) throw new NotApplicableError('it now edits the clip');
  const lost = own('curves').find((name) => !output.curves?.[name]);
  if (lost !== undefined) throw new NotApplicableError(`it no longer gives ${quote(lost)}. Remove that curve`);
  const [curves, markers, events] = ITEM_KINDS.map((kind) =>
    Object.fromEntries(own(kind).map((name) => [name, output[kind]?.[name] ?? []])),
  );
  const measured = fingerprint(motion, output.bones ?? locomotionRoles(motion.rig));
  const made = { modifier: record.modifier, options: record.options, motion: measured };
  return mergeOutput(motion.clip.data, { ...output, curves, markers, events } as typeof output, made, true).data;
}
