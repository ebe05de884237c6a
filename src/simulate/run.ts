import { linksOf } from '../formats/gltf/links.js';
import type { Character } from './character/character.js';
import { type Observer, simulate, tickCount } from './driver.js';
import { QualityMeter } from './metrics/meter.js';
import type { Metrics } from './metrics/metric.js';
import { EventsWriter } from './outputs/events.js';
import { OutputFolder } from './outputs/folder.js';
import { FramesWriter } from './outputs/frames.js';
import { History } from './outputs/history.js';
import { PoseWriter } from './outputs/pose.js';
import type { ByteSink } from './outputs/text-stream.js';
import type { Recording } from './recording/recording.js';
import { type ExpectationResult, SUMMARY_VERSION, type Summary } from './summary.js';

export const OUTPUT_FILES = {
  summary: 'summary.json',
  frames: 'frames.csv',
  events: 'events.jsonl',
  pose: 'pose.glb',
} as const;
export type OutputName = keyof typeof OUTPUT_FILES;
export const OUTPUT_NAMES = Object.keys(OUTPUT_FILES) as OutputName[];

/** Checks a recording's expectations. */
export interface Judge extends Observer {
  results(metrics: Metrics): ExpectationResult[];
}

export interface RunOptions {
  /** In place of the recording's. */
  readonly fps?: number;
  /** Without one, nothing is written. */
  readonly folder?: string;
  /** All, unless given. */
  readonly outputs?: readonly OutputName[];
  /** Files that no output may replace, besides the recording and the character's own. */
  readonly inputs?: readonly string[];
  readonly judge?: Judge;
  readonly observers?: readonly Observer[];
}

export interface RunResult {
  readonly summary: Summary;
  /** The files that were written. */
  readonly paths: readonly string[];
  readonly notices: readonly string[];
}

/** Simulates, measures and writes the outputs. A run that fails leaves the folder's files as they were. */
export function runSimulation(character: Character, recording: Recording, options: RunOptions = {}): RunResult {
  const { fps = recording.fps, outputs = OUTPUT_NAMES, inputs = [], observers = [] } = options;
  const { files, body } = character;
  const ticks = tickCount(recording, fps);
  const kept = [
    ...inputs,
    ...(recording.path ? [recording.path] : []),
    ...files,
    ...linksOf(body),
    ...(recording.loadedWorld?.files ?? []),
  ];
  const folder = options.folder === undefined ? undefined : new OutputFolder(options.folder, kept);
  const open = (name: OutputName): ByteSink | undefined =>
    outputs.includes(name) ? folder?.open(OUTPUT_FILES[name]) : undefined;
  try {
    const {
      summary: summaryFile,
      frames,
      events,
      pose,
    } = Object.fromEntries(OUTPUT_NAMES.map((name) => [name, open(name)]));
    const writers = [
      frames && new FramesWriter(frames),
      events && new EventsWriter(events),
      pose && new PoseWriter(pose, character, ticks, 1 / fps),
    ].filter((writer) => writer !== undefined);
    const summary = summarize(character, recording, fps, [...writers, ...observers], options.judge);
    const notices = writers.flatMap((writer) => writer.finish());
    summaryFile?.write(Buffer.from(`${JSON.stringify(summary, undefined, 2)}\n`));
    return { summary, paths: folder?.commit() ?? [], notices };
  } finally {
    folder?.discard();
  }
}

function summarize(
  character: Character,
  recording: Recording,
  fps: number,
  others: readonly Observer[],
  judge?: Judge,
): Summary {
  const dt = 1 / fps;
  const history = new History();
  const meter = new QualityMeter(character, dt);
  const observers = [history, meter, ...(judge ? [judge] : []), ...others];
  const { graph } = simulate(character, recording, { fps, observers });
  const { ticks, states, machines, timeline, warnings, unreached } = history.results(dt, graph.clips);
  const { suspects, metrics, clips } = meter.results();
  return {
    version: SUMMARY_VERSION,
    graph: character.definition.name,
    ticks,
    dt,
    states,
    machines,
    timeline,
    derived: character.derived,
    fallbacks: character.fallbacks,
    suspects,
    metrics,
    clips,
    warnings,
    unreached,
    expectations: judge?.results(metrics) ?? [],
  };
}
