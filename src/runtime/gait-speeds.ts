/** A top speed that the loader fits to the clip that plays it. Figures are in m/s, for a character of size 1. */
export interface GaitSpeed {
  readonly setting: string;
  /** The graph's own figure. */
  readonly usual: number;
  /** The speed of the clips that this figure was tuned with. */
  readonly tunedFor?: number;
  /** 0 for a walk, 1 for a run and 2 for a sprint. */
  readonly gait: number;
  /** The first of these roles that has a clip plays it. */
  readonly roles: readonly string[];
  /** The setting that it may not be below, which is listed before it. */
  readonly above?: string;
}

const [WALK, RUN, SPRINT] = ['walk', 'run', 'sprint'].map((gait) => `stand.${gait}.forward`);
const CROUCH = 'crouch.walk.forward';

export const ALS_GAIT_SPEEDS: readonly GaitSpeed[] = [
  { setting: 'walkSpeed', usual: 1.75, tunedFor: 1.5, gait: 0, roles: [WALK] },
  { setting: 'runSpeed', usual: 3.75, tunedFor: 3.5, gait: 1, roles: [RUN], above: 'walkSpeed' },
  { setting: 'sprintSpeed', usual: 6.5, tunedFor: 6, gait: 2, roles: [SPRINT, RUN], above: 'runSpeed' },
  { setting: 'crouchWalkSpeed', usual: 1.5, tunedFor: 1.5, gait: 0, roles: [CROUCH, WALK] },
  { setting: 'crouchRunSpeed', usual: 2, gait: 1, roles: [CROUCH, WALK], above: 'crouchWalkSpeed' },
];

export const LYRA_GAIT_SPEEDS: readonly GaitSpeed[] = [
  { setting: 'runSpeed', usual: 6, tunedFor: 5, gait: 1, roles: [RUN] },
  { setting: 'aimWalkSpeed', usual: 3, tunedFor: 2, gait: 0, roles: [WALK] },
  { setting: 'crouchWalkSpeed', usual: 3, tunedFor: 2, gait: 0, roles: [CROUCH] },
];
