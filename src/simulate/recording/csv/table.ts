import { CsvError, type Info, parse } from 'csv-parse/sync';
import { InputError } from '../../../errors.js';
import { findColumn } from './columns.js';

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly delimiter: string;
  readonly header: Row;
  /** Without blank rows, comments, units and repeats of the header. */
  readonly rows: readonly Row[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header is looked for, under titles and notes. */
const MOST_TITLE_LINES = 50;

/** `text` has Unix line ends. */
export function readTable(text: string): Table {
  const lines = text.split('\n');
  const { index, delimiter } = findHeader(lines);
  // Blanked, not removed, so that lines keep their numbers.
  const body = lines.map((line, i) => (i < index || /^\s*(#(?![A-Z]+[!?/])|\/\/|```)/.test(line) ? '' : line));
  const [header, ...rows] = splitRows(body.join('\n'), delimiter).filter(({ cells }) => cells.some(Boolean));
  const isHeader = ({ cells }: Row): boolean => cells.every((cell, i) => cell === header.cells[i]);
  return { delimiter, header, rows: rows.filter((row) => !isHeader(row) && !isUnits(row)) };
}

/** A row such as `s, -, deg` under the header. Other units are not passed over, since they would change the numbers. */
function isUnits({ cells }: Row): boolean {
  return cells.every((cell) => /^[[(]?(-|s|sec|seconds|°|deg|degrees|bool)?[\])]?$/i.test(cell));
}

/** Of the lines that name the time, the first with the most known columns. A title may hold the word too. */
function findHeader(lines: readonly string[]): { index: number; delimiter: string } {
  let best = { index: -1, delimiter: ',', known: 0 };
  lines.slice(0, MOST_TITLE_LINES).forEach((line, index) => {
    if (/^\s*(#|\/\/)/.test(line)) return;
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter);
      const columns = cells.flatMap((cell) => findColumn(cell) ?? []);
      const known = columns.length + cells.length / 1000;
      if (known > best.known && columns.some(({ name }) => name === 'time')) best = { index, delimiter, known };
    }
  });
  if (best.index >= 0) return best;
  const first = lines.findIndex((line) => line.trim() !== '') + 1;
  throw new InputError(
    `line ${first}: no row names a "time" column. Start with a header such as time,moveRight,moveForward,sprint.`,
  );
}

function splitRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      // It would take tabs for padding.
      ltrim: delimiter !== '\t',
      rtrim: delimiter !== '\t',
      on_record(cells: string[], { lines }: Pick<Info, 'lines'>) {
        rows.push({ line, cells: cells.map(tidy) });
        line = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`line ${line}: its quotation marks do not pair up. Put one at each end of the cell.`);
  }
  return rows;
}

/** Without invisible characters, and without the ' or ="…" by which a spreadsheet marks text. */
function tidy(cell: string): string {
  return cell
    .replace(/[\u200b-\u200f\u2060]/g, '')
    .trim()
    .replace(/^'|^="(.*)"$/, '$1');
}
