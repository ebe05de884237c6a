import { ALS_GAIT_SPEEDS } from '../gait-speeds.js';
import { OVERLAYS } from '../input/controls.js';
import type { RuntimeDefinition } from '../runtime.js';
import { ACTION_EVENTS } from './actions/actions.js';
import { ACTION_ROLES } from './actions/roles.js';
import { AIM_ROLES } from './aim/definition.js';
import { OVERLAY_EVENTS, OVERLAY_ROLES } from './overlay/overlays.js';
import { canRagdoll } from './physics-need.js';
import { LOCOMOTION_ROLES } from './roles.js';
import { AlsRuntime } from './runtime.js';
import { ALS_SETTINGS } from './settings.js';

export const alsDefinition: RuntimeDefinition = {
  name: 'als',
  roles: [...LOCOMOTION_ROLES, ...ACTION_ROLES, ...AIM_ROLES, ...OVERLAY_ROLES],
  propHolders: OVERLAYS,
  settings: ALS_SETTINGS,
  gaitSpeeds: ALS_GAIT_SPEEDS,
  events: [
    'Pivot',
    ...['F', 'B', 'LF', 'LB', 'RF', 'RB'].map((heading) => `Hips${heading}`),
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
    ...ACTION_EVENTS,
    ...OVERLAY_EVENTS,
  ],
  needsPhysics: canRagdoll,
  create: (setup) => new AlsRuntime(setup),
};
