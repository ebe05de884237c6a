import { round } from '../../math/scalar.js';
import type { GraphEvent } from '../../runtime/graph/events.js';
import type { Runtime } from '../../runtime/runtime.js';
import { DECIMALS } from '../summary.js';
import { type ByteSink, TextStream } from './text-stream.js';
import type { OutputWriter } from './writer.js';

/** A line of events.jsonl. */
export interface EventRecord extends Partial<Omit<GraphEvent, 'type' | 'name'>>, Pick<GraphEvent, 'type' | 'name'> {
  readonly time: number;
}

/** A lasting copy of an event, without the fields that its type does not use. */
export function eventRecord(event: Readonly<GraphEvent>, timeSeconds: number): EventRecord {
  const { type, name, machine, from, to, rule, style, duration, clip, weight, data } = event;
  const fields = { time: timeSeconds, type, name, machine, from, to, rule, style, duration, clip, weight };
  const given = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, typeof value === 'number' ? round(value, DECIMALS) : value]],
  );
  return { ...Object.fromEntries(given), ...(data !== undefined && { data: structuredClone(data) }) };
}

/** events.jsonl: a line for each event, in the order that listeners got them. */
export class EventsWriter implements OutputWriter {
  readonly #stream: TextStream;

  constructor(sink: ByteSink) {
    this.#stream = new TextStream(sink);
  }

  observe({ graph: { events } }: Runtime, timeSeconds: number): void {
    for (let i = 0; i < events.count; i++) {
      this.#stream.text(`${JSON.stringify(eventRecord(events.at(i), timeSeconds))}\n`);
    }
  }

  finish(): readonly string[] {
    this.#stream.flush();
    return [];
  }
}
