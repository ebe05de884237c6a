import { InputError, located } from '../../errors.js';
import { isRecord } from '../../formats/gltf/json.js';
import { parseLenientJson, parseVersioned } from '../../formats/user-json.js';
import { controlsOf } from './actions.js';
import { RecordingDraft } from './draft.js';
import { changesOf, splitKeyNames } from './keys.js';
import type { Recording } from './recording.js';
import { headerSchema, type InputJson, inputSchema, recordingSchema } from './schema.js';

function addInput(draft: RecordingDraft, input: InputJson, place: string): void {
  const { keys = {} } = input;
  const keysDown = typeof keys === 'string' ? splitKeyNames(keys) : Array.isArray(keys) ? keys : undefined;
  const values = keysDown ? [] : Object.entries(keys);
  const keyChanges = located('keys', () => values.flatMap(([name, value]) => changesOf(name, value)));
  draft.addInput({ ...input, controls: controlsOf(input), keysDown, keyChanges }, place);
}

/** Checks a recording that is given as JSON values. A bare list is its `input`. */
export function parseRecording(json: unknown): Recording {
  if (isRecord(json) && 'graph' in json && 'clips' in json)
    throw new InputError('it is a character file. Give the recording first, and this as the character.');
  const { input, ...header } = parseVersioned(
    recordingSchema,
    Array.isArray(json) ? { version: 1, input: json } : json,
  );
  const draft = new RecordingDraft();
  draft.addHeader(header);
  for (const [i, each] of input.entries()) located(`input[${i}]`, () => addInput(draft, each, `input[${i}]`));
  return draft.finish();
}

/** A line holds an input, fields of the recording as a whole, or both. */
const lineSchema = headerSchema.extend(inputSchema.partial().shape);

export function parseJsonLines(text: string): Recording {
  const draft = new RecordingDraft();
  text.split('\n').forEach((line, i) => {
    if (/^\s*(\/\/|#|$)/.test(line)) return;
    const json = parseLine(line.replace(/,\s*$/, ''), i + 1);
    located(`line ${i + 1}`, () => {
      const fields = Object.entries(parseVersioned(lineSchema, json));
      const header = fields.filter(([name]) => name in headerSchema.shape);
      const { time, comment: _, ...actions } = Object.fromEntries(fields.filter((field) => !header.includes(field)));
      draft.addHeader(Object.fromEntries(header), `line ${i + 1}: `);
      if (typeof time === 'number') addInput(draft, { time, ...actions }, `line ${i + 1}`);
      else if (Object.keys(actions).length > 0) throw new InputError('the input has no "time". Give it in seconds.');
    });
  });
  return draft.finish();
}

/** The native parser is many times as fast, and the lenient one says where the fault is. */
function parseLine(line: string, number: number): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return parseLenientJson(line, number);
  }
}

/** Whether the first line is a whole object and another follows it. */
export function isJsonLines(text: string): boolean {
  const [, first] = /^\s*(\{[^\n]*)\n\s*\{/.exec(text) ?? [];
  try {
    return first !== undefined && isRecord(parseLenientJson(first));
  } catch {
    return false;
  }
}
