import type { Part } from './catalog.js';
import type { PawnParts } from './pawn.js';

export type PartSource = 'Natural' | 'Cheat' | 'NaturalSuppressedViaCheat';

export interface PartRequest {
  part: Part;
  source: PartSource;
  /** Its handle on the pawn, while it is applied to one. */
  handle: number | undefined;
}

/** The parts that a player has asked for. They outlive a pawn, and go onto each new one. */
export class ControllerParts {
  #requests: PartRequest[] = [];
  #pawn: PawnParts | undefined;

  get requests(): readonly Readonly<PartRequest>[] {
    return this.#requests;
  }

  add(part: Part, source: PartSource = 'Natural'): void {
    const request: PartRequest = { part, source, handle: undefined };
    this.#apply(request);
    this.#requests.push(request);
  }

  /** Adds a part that `clearCheats` takes off again. It can stand in for all the natural ones until then. */
  addCheat(part: Part, suppressesNatural: boolean): void {
    if (suppressesNatural) this.#turn('Natural', 'NaturalSuppressedViaCheat');
    this.add(part, 'Cheat');
  }

  clearCheats(): void {
    this.remove(({ source }) => source === 'Cheat');
    this.#turn('NaturalSuppressedViaCheat', 'Natural');
  }

  remove(matches: (request: Readonly<PartRequest>) => boolean): void {
    const gone = this.#requests.filter(matches);
    this.#requests = this.#requests.filter((request) => !gone.includes(request));
    for (const request of gone) this.#withdraw(request);
  }

  /** The requests keep their handles and their sources. */
  change(matches: (request: Readonly<PartRequest>) => boolean, changed: (part: Part) => Part): void {
    for (const request of this.#requests.filter(matches)) {
      const part = changed(request.part);
      if (request.handle !== undefined) this.#pawn?.change(request.handle, part);
      request.part = part;
    }
  }

  /** Takes the parts off the last pawn, and puts them on this one, if any. */
  possess(pawn: PawnParts | undefined): void {
    if (pawn === this.#pawn) return;
    for (const request of this.#requests) this.#withdraw(request);
    this.#pawn = pawn;
    for (const request of this.#requests) this.#apply(request);
  }

  #turn(from: PartSource, to: PartSource): void {
    for (const request of this.#requests) {
      if (request.source !== from) continue;
      this.#withdraw(request);
      request.source = to;
      this.#apply(request);
    }
  }

  #apply(request: PartRequest): void {
    if (request.source !== 'NaturalSuppressedViaCheat') request.handle = this.#pawn?.add(request.part);
  }

  #withdraw(request: PartRequest): void {
    if (request.handle !== undefined) this.#pawn?.remove(request.handle);
    request.handle = undefined;
  }
}

/** One of `count` choices. The seed is scrambled first, so that seeds 0, 1, 2 do not simply take turns. */
export function pickIndex(seed: number, count: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * count);
}
