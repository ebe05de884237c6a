import * as als from './als-handlers.js';
import type { Button, Selector } from './controls.js';
import { abilityHandler, autoRun, type HandlerMaker, lookByMouse, lookByStick, move } from './handlers.js';
import type { InputScheme, KeyMapping } from './scheme.js';

/** How a graph takes input, before a character adds to it. */
export interface GraphInput {
  /** The controls that it reads, beside the move and the look. */
  readonly uses: readonly (Button | Selector)[];
  /** By tag. */
  readonly natives: Readonly<Record<string, HandlerMaker>>;
  readonly scheme: InputScheme;
}

export const STANCE_TAG = 'InputTag.Stance';
export const RAGDOLL_TAG = 'InputTag.Ragdoll';

const STEERING: readonly KeyMapping[] = [
  { key: 'W', action: 'Move', modifiers: ['swizzle'] },
  { key: 'S', action: 'Move', modifiers: ['swizzle', 'negate'] },
  { key: 'A', action: 'Move', modifiers: ['negate'] },
  { key: 'D', action: 'Move' },
  { key: 'LeftStick', action: 'Move', modifiers: ['deadZone'] },
  { key: 'Mouse', action: 'LookMouse' },
  { key: 'RightStick', action: 'LookStick', modifiers: ['deadZone'] },
];
const LOOK_ACTIONS: InputScheme['actions'] = {
  LookMouse: { modifiers: [{ scale: 0.1 }] },
  LookStick: { modifiers: [{ scale: [300, 165] }] },
};
const STEERING_TAGS = { Move: 'InputTag.Move', LookMouse: 'InputTag.Look.Mouse', LookStick: 'InputTag.Look.Stick' };
const STEERING_NATIVES = {
  [STEERING_TAGS.Move]: move,
  [STEERING_TAGS.LookMouse]: lookByMouse,
  [STEERING_TAGS.LookStick]: lookByStick,
};

function buttons(keysByAction: Readonly<Record<string, string>>): KeyMapping[] {
  return Object.entries(keysByAction).flatMap(([action, keys]) => keys.split(' ').map((key) => ({ key, action })));
}

function tagged(...actions: readonly string[]): Record<string, string> {
  return Object.fromEntries(actions.map((action) => [action, `InputTag.${action}`]));
}

const LYRA_INPUT: GraphInput = {
  uses: ['crouch', 'aim', 'jump', 'fire', 'melee', 'dash', 'reload', 'heal', 'equip'],
  natives: {
    ...STEERING_NATIVES,
    'InputTag.Crouch': abilityHandler({ toggle: 'crouch' }),
    'InputTag.AutoRun': autoRun,
  },
  scheme: {
    actions: LOOK_ACTIONS,
    contexts: {
      Base: {
        mappings: [
          ...STEERING,
          ...buttons({
            Crouch: 'C R3',
            AutoRun: 'NumLock',
            Jump: 'Space GamepadA',
            Fire: 'LMB RT',
            Reload: 'R GamepadX',
            Dash: 'LeftShift RightShift GamepadB',
            Heal: 'H',
          }),
        ],
      },
      Shooter: { mappings: buttons({ Melee: 'V RB', ADS: 'RMB LT' }) },
    },
    configs: {
      Hero: { ...STEERING_TAGS, ...tagged('Crouch', 'AutoRun', 'Jump', 'Fire', 'Reload', 'Dash', 'Heal') },
      Shooter: tagged('Melee', 'ADS'),
    },
    pawns: {
      Hero: {
        configs: ['Hero'],
        abilities: {
          'InputTag.Jump': 'jump',
          'InputTag.Fire': 'fire',
          'InputTag.Reload': 'reload',
          'InputTag.Dash': 'dash',
          'InputTag.Heal': 'heal',
        },
      },
    },
    features: {
      Base: { contexts: ['Base'] },
      Shooter: {
        contexts: ['Shooter'],
        configs: ['Shooter'],
        abilities: { 'InputTag.Melee': 'melee', 'InputTag.ADS': 'aim' },
      },
    },
    scenarios: { Default: { pawn: 'Hero', features: ['Base', 'Shooter'] } },
    scenario: 'Default',
  },
};

const ALS_KEYS = {
  Jump: 'Space GamepadA',
  Sprint: 'LeftShift RightShift L3',
  Walk: 'LeftControl RightControl LB',
  Stance: 'C LeftAlt GamepadB',
  Aim: 'RMB LT',
  Ragdoll: 'X GamepadY',
  ViewMode: 'V R3',
  Shoulder: 'MMB RB',
  VelocityDirection: '1 DPadLeft',
  LookingDirection: '2 DPadRight',
  Aiming: '3 DPadUp',
};

const ALS_INPUT: GraphInput = {
  uses: [
    'sprint',
    'walk',
    'crouch',
    'aim',
    'jump',
    'roll',
    'ragdoll',
    'debugView',
    'rotationMode',
    'viewMode',
    'overlay',
    'shoulder',
  ],
  natives: {
    ...STEERING_NATIVES,
    'InputTag.Sprint': als.sprint,
    [STANCE_TAG]: als.stance,
    [RAGDOLL_TAG]: als.ragdoll,
    'InputTag.ViewMode': als.viewMode,
    'InputTag.Shoulder': als.shoulder,
  },
  scheme: {
    actions: LOOK_ACTIONS,
    contexts: { Base: { mappings: [...STEERING, ...buttons(ALS_KEYS)] } },
    configs: { Hero: { ...STEERING_TAGS, ...tagged(...Object.keys(ALS_KEYS)) } },
    pawns: {
      Hero: {
        configs: ['Hero'],
        abilities: {
          'InputTag.Jump': 'jump',
          'InputTag.Aim': 'aim',
          'InputTag.Walk': { toggle: 'walk' },
          'InputTag.VelocityDirection': { rotationMode: 'VelocityDirection' },
          'InputTag.LookingDirection': { rotationMode: 'LookingDirection' },
          'InputTag.Aiming': { rotationMode: 'Aiming' },
        },
      },
    },
    features: { Base: { contexts: ['Base'] } },
    scenarios: { Default: { pawn: 'Hero', features: ['Base'] } },
    scenario: 'Default',
  },
};

/** By the name of the graph. */
export const GRAPH_INPUTS: Readonly<Record<string, GraphInput>> = { als: ALS_INPUT, lyra: LYRA_INPUT };
