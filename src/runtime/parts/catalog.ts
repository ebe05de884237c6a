import { InputError, located, quote, unknownName } from '../../errors.js';
import { hasAllTags, withParents } from './tags.js';

export const COLLISIONS = ['NoCollision', 'UseCollisionFromCharacterPart'] as const;
export type Collision = (typeof COLLISIONS)[number];

export const PART_POSES = ['rigid', 'copy'] as const;
export type PartPose = (typeof PART_POSES)[number];

export interface PartAsset {
  readonly tags: readonly string[];
  readonly pose: PartPose;
  /** Where it goes unless a request says otherwise. */
  readonly socket?: string;
  readonly collision?: Collision;
  /** The animated body is not seen while this is spawned. */
  readonly hidesBody?: boolean;
}

/** An asset as it is worn. It holds only names, so that it can be sent. */
export interface Part {
  /** Without one, the entry is kept and spawns nothing. */
  readonly asset?: string;
  /** Without one, it is at the body's origin. */
  readonly socket?: string;
  readonly collision: Collision;
}

export interface Body {
  readonly name: string;
  readonly physicsAsset?: string;
}

export interface BodyRule {
  readonly tags: readonly string[];
  /** A rule without one is passed over. */
  readonly body?: Body;
}

/** What a character can wear. The authority and every replica hold the same one. */
export interface PartCatalog {
  readonly assets: ReadonlyMap<string, PartAsset>;
  /** The bone of each name that a socket can go by. */
  readonly sockets: ReadonlyMap<string, number>;
  readonly bodyRules: readonly BodyRule[];
  readonly defaultBody: Body;
  readonly forcedPhysicsAsset?: string;
  /** The assets that are worn from the start. */
  readonly start: readonly string[];
  /** One of these is worn from the start too, chosen by `seed`. */
  readonly pick: readonly (string | undefined)[];
  readonly seed: number;
}

export const NO_PARTS: PartCatalog = {
  assets: new Map(),
  sockets: new Map(),
  bodyRules: [],
  defaultBody: { name: 'default' },
  start: [],
  pick: [],
  seed: 0,
};

const HOW_TO_DECLARE = 'Declare it under "parts.assets" in the character file.';

export function assetNamed({ assets }: PartCatalog, name: string): PartAsset {
  const asset = assets.get(name);
  if (asset) return asset;
  if (assets.size === 0) throw new InputError(`unknown part ${quote(name)}. ${HOW_TO_DECLARE}`);
  throw unknownName('part', name, assets.keys());
}

/** A checked part. What `wearing` leaves out is the asset's own. */
export function partOf(catalog: PartCatalog, name: string | undefined, wearing: Partial<Part> = {}): Part {
  const asset = name === undefined ? undefined : assetNamed(catalog, name);
  const { socket = asset?.socket, collision = asset?.collision ?? 'NoCollision' } = wearing;
  const part = { asset: name, socket, collision };
  assertWearable(catalog, part);
  return part;
}

export function assertWearable(catalog: PartCatalog, { asset, socket }: Part): void {
  const pose = asset === undefined ? undefined : assetNamed(catalog, asset).pose;
  if (socket === undefined) return;
  if (!catalog.sockets.has(socket)) throw unknownName('socket', socket, catalog.sockets.keys());
  if (asset !== undefined && pose === 'copy') {
    throw new InputError(
      `${quote(asset)} copies the body's pose, so it takes no socket. Leave the socket out, or give it "pose": "rigid".`,
    );
  }
}

/** Refuses a rule that could never match, since no part has one of its tags. */
export function assertKnownTags({ assets }: PartCatalog, tags: readonly string[]): void {
  const known = withParents([...assets.values()].flatMap((asset) => asset.tags));
  for (const [i, tag] of tags.entries()) {
    located(`tags[${i}]`, () => {
      if (known.includes(tag)) return;
      if (known.length > 0) throw unknownName('tag', tag, known);
      throw new InputError(`unknown tag ${quote(tag)}. Give it to a part under "parts.assets" in the character file.`);
    });
  }
}

export function selectBody({ bodyRules, defaultBody }: PartCatalog, tags: readonly string[]): Body {
  return bodyRules.find((rule) => rule.body && hasAllTags(tags, rule.tags))?.body ?? defaultBody;
}
