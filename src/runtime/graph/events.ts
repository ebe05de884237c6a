/** `tick` repeats while a notify state is open. Listeners get it, but the list of a tick's events leaves it out. */
export type GraphEventType = 'notify' | 'begin' | 'tick' | 'end' | 'event' | 'transition' | 'warning';

/** Records are reused: copy what has to outlast the tick. */
export interface GraphEvent {
  type: GraphEventType;
  /** Of a warning, its message. */
  name: string;
  clip: string | undefined;
  weight: number | undefined;
  data: unknown;
  machine: string | undefined;
  from: string | undefined;
  to: string | undefined;
  rule: string | undefined;
  style: string | undefined;
  duration: number | undefined;
}

export type GraphListener = (event: Readonly<GraphEvent>) => void;

const ENDS = 0;
const INSTANTS = 1;
const BEGINS = 2;
const TICKS = 3;

function stageOf(type: GraphEventType): number {
  if (type === 'end') return ENDS;
  if (type === 'begin') return BEGINS;
  return type === 'tick' ? TICKS : INSTANTS;
}

/** Collects what happens during a tick, and hands it out in a fixed order once the pose is final. */
export class GraphEvents {
  /** How many events the last tick dispatched. */
  count = 0;
  private readonly dispatched: GraphEvent[] = [];
  /** The records being filled, and those of the last tick, which stay readable meanwhile. */
  private pending: GraphEvent[] = [];
  private spare: GraphEvent[] = [];
  private pendingCount = 0;
  private readonly stages: number[] = [];
  private readonly listeners = new Map<string, GraphListener[]>();
  private readonly warned = new Set<string>();

  at(index: number): Readonly<GraphEvent> {
    return this.dispatched[index];
  }

  /** Listens to the notifies, notify states and raised events of that name. `event.type` tells the phase. */
  on(name: string, listener: GraphListener): void {
    this.listeners.set(name, [...(this.listeners.get(name) ?? []), listener]);
  }

  /** Queues an event for the end of this tick or, between ticks, of the next. */
  raise(name: string, data?: unknown): void {
    this.add('event', name).data = data;
  }

  /** Queues a warning, once in the graph's life for each message. */
  warn(message: string): void {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    this.add('warning', message);
  }

  /** Queues a blank record for the caller to fill in. It goes out among the events of type `among`. */
  add(type: GraphEventType, name: string, among: GraphEventType = type): GraphEvent {
    if (this.pendingCount === this.pending.length) this.pending.push({} as GraphEvent);
    this.stages[this.pendingCount] = stageOf(among);
    const event = this.pending[this.pendingCount++];
    event.type = type;
    event.name = name;
    event.clip = event.machine = event.from = event.to = event.rule = event.style = undefined;
    event.weight = event.duration = event.data = undefined;
    return event;
  }

  /** Ends, then instant events in the order raised, then begins, then ticks. What listeners raise comes after. */
  dispatch(): void {
    this.count = 0;
    const { pending, stages } = this;
    for (let first = 0; first < this.pendingCount; ) {
      const last = this.pendingCount;
      for (let stage = ENDS; stage <= TICKS; stage++) {
        for (let i = first; i < last; i++) if (stages[i] === stage) this.deliver(pending[i]);
      }
      first = last;
    }
    this.pending = this.spare;
    this.spare = pending;
    this.pendingCount = 0;
  }

  /** Adds what another graph has just dispatched to this tick's list. Listeners here are not told. */
  append(other: GraphEvents): void {
    for (let i = 0; i < other.count; i++) this.dispatched[this.count++] = other.dispatched[i];
  }

  private deliver(event: GraphEvent): void {
    if (event.type !== 'tick') this.dispatched[this.count++] = event;
    if (event.type === 'transition' || event.type === 'warning') return;
    const listeners = this.listeners.get(event.name);
    if (listeners) for (let i = 0; i < listeners.length; i++) listeners[i](event);
  }
}
