import {
  assertWearable,
  assetNamed,
  type Body,
  type Part,
  type PartAsset,
  type PartCatalog,
  selectBody,
} from './catalog.js';
import { type PartEntry, type PartsBatch, PartsLog } from './log.js';

export const NET_MODES = ['listenServer', 'dedicatedServer', 'client'] as const;
export type NetMode = (typeof NET_MODES)[number];

/** A part that is spawned on the body. */
export interface PartInstance {
  readonly handle: number;
  readonly name: string;
  readonly asset: PartAsset;
  /** The bone that it is fixed to, if it has a socket. */
  readonly bone: number | undefined;
}

/** The parts that are applied to one pawn, and what follows from them: instances, tags and the body. */
export class PawnParts {
  /** In the order of their handles, as are `instances`. Both are replaced when they change, never edited. */
  entries: readonly PartEntry[] = [];
  instances: readonly PartInstance[] = [];
  /** Those of all instances, sorted. */
  tags: readonly string[] = [];
  body: Body;
  /** Called when instances have come or gone, once tags and body are up to date. */
  readonly listeners: (() => void)[] = [];
  readonly #log = new PartsLog();
  #nextHandle = 0;

  constructor(
    readonly catalog: PartCatalog,
    readonly mode: NetMode = 'listenServer',
  ) {
    this.body = selectBody(catalog, this.tags);
  }

  get physicsAsset(): string | undefined {
    return this.catalog.forcedPhysicsAsset ?? this.body.physicsAsset;
  }

  /** Returns its handle, which no other part of this pawn will ever have. */
  add(part: Part): number {
    this.#assertAuthority();
    const entry = entryOf(this.#nextHandle, part);
    this.#addAll([entry]);
    this.#log.add(entry);
    return this.#nextHandle++;
  }

  /** An unknown handle does nothing, here and in `change`. */
  remove(handle: number): void {
    this.#assertAuthority();
    if (!this.#holds(handle)) return;
    this.#removeAll([handle]);
    this.#log.remove(handle);
  }

  change(handle: number, part: Part): void {
    this.#assertAuthority();
    if (!this.#holds(handle)) return;
    const entry = entryOf(handle, part);
    this.#changeAll([entry]);
    this.#log.change(entry);
  }

  /** The edits since the last call, for the replicas. */
  takeBatch(): PartsBatch | undefined {
    return this.#log.take();
  }

  /** Follows the authority. Each of the three groups tells the listeners once, if it touched an instance. */
  receive({ remove, add, change }: PartsBatch): void {
    this.#removeAll(remove);
    this.#addAll(add);
    this.#changeAll(change);
  }

  #assertAuthority(): void {
    if (this.mode === 'client') throw new Error('Only the authority edits parts. A client receives its batches.');
  }

  #holds(handle: number): boolean {
    return this.entries.some((entry) => entry.handle === handle);
  }

  #removeAll(handles: readonly number[]): void {
    this.entries = this.entries.filter(({ handle }) => !handles.includes(handle));
    this.#respawn(handles, []);
  }

  #addAll(added: readonly PartEntry[]): void {
    for (const entry of added) assertWearable(this.catalog, entry);
    this.entries = [...this.entries, ...added];
    this.#respawn([], added);
  }

  #changeAll(changes: readonly PartEntry[]): void {
    const changed = changes.filter(({ handle }) => this.#holds(handle));
    for (const entry of changed) assertWearable(this.catalog, entry);
    this.entries = this.entries.map((old) => changed.find(({ handle }) => handle === old.handle) ?? old);
    this.#respawn(
      changed.map(({ handle }) => handle),
      changed,
    );
  }

  #respawn(destroyed: readonly number[], entries: readonly PartEntry[]): void {
    if (this.mode === 'dedicatedServer') return;
    const { catalog } = this;
    const kept = this.instances.filter(({ handle }) => !destroyed.includes(handle));
    const spawned = entries.flatMap(({ handle, asset: name, socket }) => {
      const bone = socket === undefined ? undefined : catalog.sockets.get(socket);
      return name === undefined ? [] : [{ handle, name, asset: assetNamed(catalog, name), bone }];
    });
    if (kept.length === this.instances.length && spawned.length === 0) return;
    this.instances = [...kept, ...spawned].sort((a, b) => a.handle - b.handle);
    this.tags = [...new Set(this.instances.flatMap(({ asset }) => asset.tags))].sort();
    this.body = selectBody(catalog, this.tags);
    for (const listener of this.listeners) listener();
  }
}

function entryOf(handle: number, { asset, socket, collision }: Part): PartEntry {
  return { handle, asset, socket, collision };
}
