import { type Key, keysNamed } from './keys.js';
import { compileModifier, type Modify } from './modifiers.js';
import type { InputScheme } from './scheme.js';

/** An action on one tick. */
export class ActionState {
  readonly value = new Float64Array(2);
  /** Its first tick off zero. */
  isStarted = false;
  /** Any tick off zero, the first included. */
  isTriggered = false;
  /** Its first tick back at zero. */
  isCompleted = false;

  add(value: Float64Array): void {
    this.value[0] += value[0];
    this.value[1] += value[1];
  }

  /** Call it once a tick, when the value is final. */
  refreshPhase(): void {
    const isOn = this.value[0] !== 0 || this.value[1] !== 0;
    this.isStarted = isOn && !this.isTriggered;
    this.isCompleted = !isOn && this.isTriggered;
    this.isTriggered = isOn;
  }
}

interface Route {
  readonly keys: readonly Key[];
  /** For each key, 0 if a higher context has it and otherwise 1. */
  readonly shown: readonly number[];
  readonly modifiers: readonly Modify[];
  readonly action: ActionState;
}

/** Turns the values of keys into those of actions, through whichever contexts are on. */
export class InputMapper {
  readonly #scheme: Pick<InputScheme, 'contexts' | 'actions'>;
  readonly #byName = new Map<string, ActionState>();
  readonly #actions: { readonly state: ActionState; readonly modifiers: readonly Modify[] }[] = [];
  readonly #scratch = new Float64Array(2);
  #routes: readonly Route[] = [];

  constructor(scheme: Pick<InputScheme, 'contexts' | 'actions'>) {
    this.#scheme = scheme;
  }

  action(name: string): ActionState {
    const known = this.#byName.get(name);
    if (known) return known;
    const state = new ActionState();
    this.#byName.set(name, state);
    this.#actions.push({ state, modifiers: (this.#scheme.actions[name]?.modifiers ?? []).map(compileModifier) });
    return state;
  }

  /** Replaces the contexts that are on. One that is named twice counts once. */
  setContexts(names: readonly string[]): void {
    const mappings = [...new Set(names)].flatMap((name) => {
      const { priority = 0, mappings } = this.#scheme.contexts[name];
      return mappings.map((mapping) => ({ ...mapping, priority, keys: keysNamed(mapping.key) }));
    });
    const highest = new Map<Key, number>();
    for (const { keys, priority } of mappings)
      for (const key of keys) highest.set(key, Math.max(priority, highest.get(key) ?? priority));
    this.#routes = mappings.map(({ keys, priority, action, modifiers = [] }) => ({
      keys,
      shown: keys.map((key) => Number(highest.get(key) === priority)),
      modifiers: modifiers.map(compileModifier),
      action: this.action(action),
    }));
  }

  /** `keyValues` is indexed as `KEYS` is. */
  update(keyValues: Float64Array): void {
    const actions = this.#actions;
    const value = this.#scratch;
    for (let i = 0; i < actions.length; i++) actions[i].state.value.fill(0);
    for (let i = 0; i < this.#routes.length; i++) {
      const { keys, shown, modifiers, action } = this.#routes[i];
      value[0] = keyValues[keys[0].index] * shown[0];
      value[1] = keys.length > 1 ? keyValues[keys[1].index] * shown[1] : 0;
      if (value[0] === 0 && value[1] === 0) continue;
      for (let j = 0; j < modifiers.length; j++) modifiers[j](value);
      action.add(value);
    }
    for (let i = 0; i < actions.length; i++) {
      const { state, modifiers } = actions[i];
      for (let j = 0; j < modifiers.length; j++) modifiers[j](state.value);
      state.refreshPhase();
    }
  }
}
