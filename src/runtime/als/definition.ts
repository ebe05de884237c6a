import type { RuntimeDefinition } from '../runtime.js';
import { ALS_ROLES } from './roles.js';
import { AlsRuntime } from './runtime.js';
import { ALS_SETTINGS } from './settings.js';

export const alsDefinition: RuntimeDefinition = {
  name: 'als',
  roles: ALS_ROLES,
  settings: ALS_SETTINGS,
  events: [
    'Pivot',
    'StopLeft',
    'StopRight',
    'QuickStop',
    'StepLeft',
    'StepRight',
    'TurnInPlace',
    'Jumped',
    'Landed',
    'LandToIdle',
    'FootstepSound',
  ],
  create: (setup) => new AlsRuntime(setup),
};
