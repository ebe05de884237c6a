import { InputError, located, quote, unknownName } from '../../../errors.js';
import type { JointWeights } from '../../pose/pose.js';
import { blendShape, type Shape } from '../shapes.js';
import type { Row } from './rows.js';
import {
  type Blend,
  DEFAULT_BLEND_SECONDS,
  type MachineTable,
  type Rule,
  type TransitionOverride,
  type TransitionOverrides,
  type TransitionStyle,
} from './transition.js';

/** One way from a state to a state, through any conduits, with its blend worked out. */
export interface Route {
  readonly rows: readonly Row[];
  /** Of the rows and of the conduits between them. All must hold. */
  readonly rules: readonly Rule[];
  readonly from: string;
  readonly to: string;
  readonly why: string;
  /** The keys that override it, from the broadest to the exact pair. */
  readonly keys: readonly string[];
  readonly style: TransitionStyle;
  readonly duration: number;
  readonly maxClipShare: number | undefined;
  readonly shape: Shape;
  readonly profile: JointWeights | undefined;
}

export interface RouteSetup {
  readonly table: MachineTable;
  readonly profiles: ReadonlyMap<string, JointWeights>;
  readonly overrides: TransitionOverrides;
}

/** How a message names an override. */
export function overridePlace(key: string): string {
  return `transitions[${quote(key)}]`;
}

export function crossFades(route: Route): boolean {
  return route.style === 'smooth' || route.style === 'frozen';
}

export function compileRoute(rows: readonly Row[], { table, profiles, overrides }: RouteSetup): Route {
  const { from } = rows[0];
  const { to, transition } = rows[rows.length - 1];
  const sources = rows.toReversed().flatMap((row) => [row.alias ?? row.from, row.from]);
  const keys = [...new Set(sources)].map((source) => `${table.name}/${source}>${to}`);
  const blend = keys.reduce<Blend>((soFar, key) => overridden(soFar, overrides[key]), transition);
  const duration = blend.style === 'pop' ? 0 : (blend.duration ?? DEFAULT_BLEND_SECONDS);
  if (!(duration >= 0 && Number.isFinite(duration))) {
    throw new InputError(`${from}>${to} lasts ${duration} s. Give it a duration of 0 or more.`);
  }
  return {
    rows,
    rules: rows.flatMap((row) => [row.transition.when ?? [], table.conduits?.[row.to]?.when ?? []].flat()),
    from,
    to,
    why: rows.map((row) => row.why).join('; '),
    keys,
    style: duration === 0 ? 'pop' : (blend.style ?? 'smooth'),
    duration,
    maxClipShare: blend.maxClipShare,
    shape: blendShape(blend.shape),
    profile: profileNamed(blend.profile, profiles),
  };
}

/** A pop has no length and a length is no pop, so whichever of the two is overridden takes the other along. */
function overridden(blend: Blend, override: TransitionOverride | undefined): Blend {
  if (!override) return blend;
  const wasPop = blend.style === 'pop' || blend.duration === 0;
  return {
    style: override.style ?? (wasPop && override.duration ? 'smooth' : blend.style),
    duration: override.duration ?? (wasPop && override.style ? undefined : blend.duration),
    shape: override.shape ?? blend.shape,
    profile: override.profile === null ? undefined : (override.profile ?? blend.profile),
    maxClipShare: override.duration === undefined ? blend.maxClipShare : undefined,
  };
}

function profileNamed(name: string | null | undefined, profiles: RouteSetup['profiles']): JointWeights | undefined {
  if (name === undefined || name === null) return undefined;
  const profile = profiles.get(name);
  if (!profile) throw unknownName('profile', name, profiles.keys());
  return profile;
}

/** Checks the values of one machine's overrides on their own, so that an error names the key. */
export function checkOverrideValues({ table, profiles, overrides }: RouteSetup): void {
  for (const [key, override] of Object.entries(overrides)) {
    if (!key.startsWith(`${table.name}/`)) continue;
    located(overridePlace(key), () => {
      blendShape(override.shape);
      profileNamed(override.profile, profiles);
      if (override.style === 'pop' && override.duration) {
        throw new InputError('a pop takes no time. Remove "duration", or choose another style.');
      }
    });
  }
}
