import * as z from 'zod';
import { InputError, quote } from '../../errors.js';
import { COLLISIONS } from '../../runtime/parts/catalog.js';
import { NET_MODES } from '../../runtime/parts/pawn.js';

const name = z.string().min(1);
const nameOrHandle = z.union([name, z.int().min(0)]);

const commandSchema = z.strictObject({
  add: name.optional().describe('puts on a part of the character file'),
  remove: nameOrHandle.optional().describe('takes off every part of this name, or the one with this handle'),
  change: nameOrHandle.optional().describe('respawns every part of this name, or the one with this handle'),
  clear: z.enum(['cheats', 'all']).optional().describe('undoes the cheats, or takes off every part'),
  possess: z.boolean().optional().describe('false takes the parts off the pawn, and true puts them on again'),
  to: name.optional().describe('the part that "change" puts in its place (default: the same)'),
  socket: name.optional().describe("a bone or a role (default: the part's own)"),
  collision: z.enum(COLLISIONS).optional(),
  cheat: z.enum(['add', 'replace']).optional().describe('adds it as a cheat, beside the other parts or in their place'),
});
export type PartCommand = z.output<typeof commandSchema>;

/** For `parts` in an input of a recording. */
export const partCommandsSchema = z
  .union([commandSchema, z.array(commandSchema)])
  .describe('puts parts on the character or takes them off, in the order given');

/** For `netMode` in a recording. */
export const netModeSchema = z.enum(NET_MODES).describe('whose view of the parts is simulated (default: listenServer)');

export interface PartCue extends PartCommand {
  readonly timeSeconds: number;
  /** Where it was written, for messages. */
  readonly place: string;
}

/** The fields that go with each verb. */
const VERBS: Readonly<Record<string, readonly string[]>> = {
  add: ['socket', 'collision', 'cheat'],
  remove: [],
  change: ['to', 'socket', 'collision'],
  clear: [],
  possess: [],
};

/** Checks all that can be checked without a character. */
export function toPartCues(given: z.output<typeof partCommandsSchema>, timeSeconds: number, place: string): PartCue[] {
  return [given].flat().map((command, i) => {
    const fields = Object.entries(command).flatMap(([field, value]) => (value === undefined ? [] : [field]));
    const verb = fields.find((field) => field in VERBS);
    if (verb === undefined) throw new InputError(`give one of ${Object.keys(VERBS).map(quote).join(', ')}.`);
    const stray = fields.find((field) => field !== verb && !VERBS[verb].includes(field));
    if (stray !== undefined) {
      const remedy = stray in VERBS ? 'Give a list, with one command for each.' : 'Leave it out.';
      throw new InputError(`${quote(stray)} does not go with ${quote(verb)}. ${remedy}`);
    }
    return { ...command, timeSeconds, place: Array.isArray(given) ? `${place}[${i}]` : place };
  });
}
