import { LIMITS } from '../../limits.js';
import { type Scanner, shown } from './scanner.js';

export interface Motion {
  readonly frames: number;
  readonly fps: number;
  /** Row after row: lengths in the file's unit, and degrees. */
  readonly values: Float64Array;
  readonly notices: readonly string[];
}

const USUAL_RATES = [30, 60, 120, 24, 240, 90, 48, 15, 12, 30000 / 1001, 60000 / 1001, 24000 / 1001, 120000 / 1001];
/** 0.017 is still 60 fps, but 0.03 is not 30. */
const MOST_ROUNDING = 0.025;
const STILL_FPS = 30;
/** Anything longer is a rate or milliseconds in the wrong place. */
const LONGEST_FRAME_SECONDS = 5;

/** The rate that a Frame Time stands for, allowing for its last digit being rounded or cut off. */
export function rateOf(frameSeconds: number): number {
  const exact = 1 / frameSeconds;
  const whole = Math.round(exact);
  if (Math.abs(exact - whole) < 1e-6 * whole) return whole;
  const lastDigit = 10 ** -(String(frameSeconds).split('.')[1]?.length ?? 0);
  const slack = Math.min(Math.max(lastDigit, 1e-6 * frameSeconds), MOST_ROUNDING * frameSeconds);
  // An unusual rate needs enough digits to tell it from the next whole one.
  const rates = lastDigit < frameSeconds / whole ? [...USUAL_RATES, whole] : USUAL_RATES;
  return rates.find((rate) => Math.abs(1 / rate - frameSeconds) < slack) ?? exact;
}

/** Reads all that follows the word MOTION. The rows decide the length, whatever count is declared. */
export function readMotion(scanner: Scanner, columns: number): Motion {
  if (columns === 0) throw scanner.error('no joint has CHANNELS, so nothing moves. Export the take with its motion.');
  const declared = scanner.accept(/frames\s*:?/iy) ? scanner.number() : undefined;
  if (!scanner.accept(/frame[\s_]*time\s*:?/iy)) {
    throw scanner.error(`expected "Frame Time:" but found ${shown(scanner.word())}. Add it, in seconds.`);
  }
  const frameSeconds = scanner.number();
  const { line } = scanner;
  const isUsable = frameSeconds >= 1 / LIMITS.framesPerSecond && frameSeconds <= LONGEST_FRAME_SECONDS;
  if (!isUsable && declared !== 1) {
    throw scanner.error(`a Frame Time of ${frameSeconds} is out of range. Give it in seconds: 0.0333333 for 30 fps.`);
  }
  const fps = isUsable ? rateOf(frameSeconds) : STILL_FPS;
  const mostFrames = Math.min(LIMITS.samplesPerClip, Math.floor(LIMITS.clipSeconds * fps) + 1);
  const { values, cutLine } = readRows(scanner, columns, mostFrames, declared);
  const frames = values.length / columns;
  if (frames === 0) throw scanner.error('no frames follow. Export the take with its motion.', line);

  const notices: string[] = [];
  if (cutLine) notices.push(`Dropped the incomplete last frame, on line ${cutLine}. The file may be truncated.`);
  if (declared !== undefined && declared !== frames) {
    notices.push(`The header declares ${declared} frames, but there are ${frames}. Read those that are there.`);
  }
  return { frames, fps, values, notices };
}

function readRows(
  scanner: Scanner,
  columns: number,
  mostFrames: number,
  declared?: number,
): { values: Float64Array; cutLine?: number } {
  // A number takes two characters at least, so the file's size bounds the memory whatever the header claims.
  const room = Math.min(mostFrames, Math.floor((scanner.remainingCharacters + 1) / (2 * columns)));
  const values = new Float64Array(room * columns);
  const wrongCount = (line: number, count: number): Error =>
    scanner.error(
      `this frame has ${count} values, but the joints have ${columns} channels. Correct or remove it.`,
      line,
    );
  let frames = 0;
  let filled = 0;
  let firstShort: { line: number; count: number } | undefined;
  let lastLine = 0;
  while (scanner.hasWord()) {
    if (frames === mostFrames) {
      throw scanner.error(`the take is over the limit of ${mostFrames} frames at its rate. Split it.`);
    }
    lastLine = scanner.line;
    do values[frames * columns + filled++] = scanner.number();
    while (scanner.hasWordOnLine());
    if (filled > columns) throw wrongCount(firstShort?.line ?? lastLine, firstShort?.count ?? filled);
    if (filled < columns) firstShort ??= { line: lastLine, count: filled };
    else [frames, filled] = [frames + 1, 0];
  }
  // Frames may be wrapped over several lines, but then only the declared count shows that no value is missing.
  const isWrapped = filled === 0 && frames === declared;
  const isCut = firstShort?.line === lastLine && frames > 0;
  if (firstShort && !isWrapped && !isCut) throw wrongCount(firstShort.line, firstShort.count);
  return { values: values.subarray(0, frames * columns), cutLine: isCut ? lastLine : undefined };
}
