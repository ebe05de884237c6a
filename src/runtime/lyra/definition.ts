import { LYRA_GAIT_SPEEDS } from '../gait-speeds.js';
import { PART_EVENTS } from '../parts/parts.js';
import type { RuntimeDefinition } from '../runtime.js';
import { LYRA_ROLES } from './roles.js';
import { LyraRuntime } from './runtime.js';
import { LYRA_SETTINGS, SET_SETTINGS } from './settings.js';

export const lyraDefinition: RuntimeDefinition = {
  name: 'lyra',
  roles: LYRA_ROLES,
  settings: LYRA_SETTINGS,
  gaitSpeeds: LYRA_GAIT_SPEEDS,
  setSettings: SET_SETTINGS,
  events: ['Reload', 'Heal', ...PART_EVENTS],
  create: (setup) => new LyraRuntime(setup),
};
