import { InputError, locate, located, quote, suggestion, unknownName } from '../../errors.js';
import { NO_ITEM } from '../../runtime/input/controls.js';
import { GRAPH_INPUTS, type GraphInput } from '../../runtime/input/defaults.js';
import { keysNamed } from '../../runtime/input/keys.js';
import type { Grant, InputScheme } from '../../runtime/input/scheme.js';
import { mapValues } from '../../text.js';
import { itemOf } from '../recording/actions.js';
import type { InputFile } from './schema.js';

/** A graph's input with a character's additions, every name in it checked. */
export interface InputSetup extends GraphInput {
  /** What the character file gives outside any pawn or feature. */
  readonly always: Grant;
}

/** The name as the character spells it. */
export function knownName(kind: string, name: string, known: readonly string[]): string {
  const found = known.includes(name) ? name : known.find((each) => each.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw unknownName(kind, name, known);
  return found;
}

export function itemNamed(name: string, itemNames: readonly string[]): string {
  return name === NO_ITEM ? name : knownName('item', name, [...itemNames, 'none']);
}

export function grantsOf({ scheme, always }: InputSetup): Grant[] {
  return [...Object.values(scheme.pawns), ...Object.values(scheme.features), always];
}

/** The items that a key can equip. */
export function itemsOnKeys(setup: InputSetup): string[] {
  const abilities = grantsOf(setup).flatMap(({ abilities = {} }) => Object.values(abilities));
  return abilities.flatMap((ability) => (typeof ability === 'object' && ability.equip) || []);
}

export function loadInput(
  graph: string,
  file: InputFile = {},
  itemNames: readonly string[] = [],
  partNames: readonly string[] = [],
): InputSetup {
  const { scheme: builtIn, ...rest } = GRAPH_INPUTS[graph];
  const withItems = <G extends Grant>(grants: Readonly<Record<string, G>> = {}, field: string): Record<string, G> =>
    mapValues(grants, (grant, name) => located(`${field}.${name}`, () => spellItems(grant, itemNames)));
  const scheme: InputScheme = {
    actions: { ...builtIn.actions, ...file.actions },
    contexts: { ...builtIn.contexts, ...file.contexts },
    configs: { ...builtIn.configs, ...file.configs },
    pawns: { ...builtIn.pawns, ...withItems(file.pawns, 'pawns') },
    features: { ...builtIn.features, ...withItems(file.features, 'features') },
    scenarios: { ...builtIn.scenarios, ...file.scenarios },
    scenario: file.scenario ?? builtIn.scenario,
  };
  const owners: Grant[] = [...Object.values(scheme.pawns), ...Object.values(scheme.features)];
  const unowned = (field: 'contexts' | 'configs'): string[] =>
    Object.keys(file[field] ?? {}).filter((name) => !owners.some((owner) => owner[field]?.includes(name)));
  const always = { contexts: unowned('contexts'), configs: unowned('configs'), abilities: file.abilities };
  const setup = { ...rest, scheme, always: spellItems(always, itemNames) };
  checkOwners(scheme, partNames);
  checkRoutes(setup, file, builtIn);
  return setup;
}

function spellItems<G extends Grant>(grant: G, itemNames: readonly string[]): G {
  const abilities = mapValues(grant.abilities ?? {}, (ability, tag) => {
    if (typeof ability === 'string' || ability.equip === undefined) return ability;
    const item = itemOf(ability.equip);
    return { ...ability, equip: located(`abilities[${quote(tag)}]`, () => itemNamed(item, itemNames)) };
  });
  return { ...grant, abilities };
}

function assertAmong(
  place: string,
  kind: string,
  names: readonly string[] | undefined,
  known: readonly string[],
): void {
  for (const name of names ?? []) if (!known.includes(name)) throw locate(place, unknownName(kind, name, known));
}

function checkOwners(scheme: InputScheme, partNames: readonly string[]): void {
  const { pawns, features, scenarios } = scheme;
  for (const [field, grants] of Object.entries<Readonly<Record<string, Grant>>>({ pawns, features })) {
    for (const [name, { contexts, configs }] of Object.entries(grants)) {
      assertAmong(`${field}.${name}`, 'context', contexts, Object.keys(scheme.contexts));
      assertAmong(`${field}.${name}`, 'config', configs, Object.keys(scheme.configs));
    }
  }
  for (const [name, { parts }] of Object.entries(features)) assertAmong(`features.${name}`, 'part', parts, partNames);
  for (const name of Object.keys(pawns)) {
    const chain = [name];
    for (let next = pawns[name].inherits; next !== undefined; next = pawns[next].inherits) {
      assertAmong(`pawns.${chain.at(-1)}`, 'pawn', [next], Object.keys(pawns));
      if (chain.includes(next))
        throw new InputError(`pawns: ${[...chain, next].join(' > ')} inherit in a circle. Remove one "inherits".`);
      chain.push(next);
    }
  }
  for (const [name, scenario] of Object.entries(scenarios)) {
    assertAmong(`scenarios.${name}`, 'pawn', [scenario.pawn], Object.keys(pawns));
    assertAmong(`scenarios.${name}`, 'feature', scenario.features, Object.keys(features));
  }
  assertAmong('scenario', 'scenario', [scheme.scenario], Object.keys(scenarios));
}

/** A key that led nowhere would be ignored without a word, so each of the file's links must meet the next. */
function checkRoutes(setup: InputSetup, file: InputFile, builtIn: InputScheme): void {
  const { scheme, natives } = setup;
  const bound = [builtIn, scheme].flatMap(({ configs }) => Object.values(configs).flatMap(Object.keys));
  const mapped = [builtIn, scheme].flatMap(({ contexts }) =>
    Object.values(contexts).flatMap(({ mappings }) => mappings.map(({ action }) => action)),
  );
  for (const [name, { mappings }] of Object.entries(file.contexts ?? {})) {
    mappings.forEach(({ key, action }, i) => {
      located(`contexts.${name}.mappings[${i}]`, () => {
        keysNamed(key);
        if (bound.includes(action)) return;
        throw new InputError(`${unknownName('action', action, bound).message} A new one needs a tag in "configs".`);
      });
    });
  }
  assertAmong('actions', 'action', Object.keys(file.actions ?? {}), bound);
  const tags = [...Object.keys(natives), ...grantsOf(setup).flatMap(({ abilities = {} }) => Object.keys(abilities))];
  for (const [name, config] of Object.entries(file.configs ?? {})) {
    assertAmong(`configs.${name}`, 'action', Object.keys(config), mapped);
    const tag = Object.values(config).find((each) => !tags.includes(each));
    if (tag === undefined) continue;
    throw new InputError(
      `configs.${name}: nothing declares the tag ${quote(tag)}. ${suggestion(tag, tags)} A new one goes in "abilities".`,
    );
  }
}
