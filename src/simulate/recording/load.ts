import { extname } from 'node:path';
import { InputError, located } from '../../errors.js';
import { readBytes } from '../../formats/files.js';
import { decodeText } from '../../formats/text.js';
import { parseLenientJson } from '../../formats/user-json.js';
import { LIMITS } from '../../limits.js';
import { parseCsv } from './csv/parse.js';
import { isJsonLines, parseJsonLines, parseRecording } from './json.js';
import type { Recording } from './recording.js';

export { parseRecording } from './json.js';
export type { Recording } from './recording.js';

/** Reads JSON, JSON Lines or CSV, going by the content where the extension does not settle it. */
export function loadRecording(path: string): Recording {
  return located(path, () => ({ ...parseText(textOf(readBytes(path)), extname(path).toLowerCase()), path }));
}

function textOf(bytes: Uint8Array): string {
  if (bytes.length > LIMITS.recordingBytes)
    throw new InputError(`it is over the limit of ${LIMITS.recordingBytes / 2 ** 20} MB. Split it.`);
  const text = decodeText(bytes).replace(/\r+\n?/g, '\n');
  if (text.trim() === '') throw new InputError('it is empty.');
  if (text.startsWith('PK\x03\x04')) throw new InputError('it is a workbook or an archive. Save the sheet as CSV.');
  if (text.includes('\0')) throw new InputError('it is not text. A recording is JSON, JSON Lines or CSV, in UTF-8.');
  return text;
}

function parseText(text: string, extension: string): Recording {
  const isNamedLines = extension === '.jsonl' || extension === '.ndjson';
  if ((isNamedLines && !/^\s*\[/.test(text)) || isJsonLines(text)) return parseJsonLines(text);
  const isCsv = extension === '.csv' || extension === '.tsv' || (extension !== '.json' && !/^\s*[[{/]/.test(text));
  return isCsv ? parseCsv(text) : parseRecording(parseLenientJson(text));
}
