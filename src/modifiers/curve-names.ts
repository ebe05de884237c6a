import type { Naming } from './options.js';

type Names = Readonly<Record<Naming, string>>;

/** The curves that are measured from the motion, under each runtime's names. */
export const MEASURED_CURVES = {
  rotation: { v4: 'RotationAmount', refactored: 'RotationYawSpeed' },
  feetPosition: { v4: 'Feet_Position', refactored: 'FootPlanted' },
  feetCrossing: { v4: 'Feet_Crossing', refactored: 'FeetCrossing' },
  leftLock: { v4: 'FootLock_L', refactored: 'FootLeftLock' },
  rightLock: { v4: 'FootLock_R', refactored: 'FootRightLock' },
  gait: { v4: 'Weight_Gait', refactored: 'PoseGait' },
} as const satisfies Record<string, Names>;

export const LYRA_CURVES = {
  distance: 'Distance',
  groundDistance: 'GroundDistance',
  remainingYaw: 'RemainingTurnYaw',
  turnWeight: 'TurnYawWeight',
} as const;

/** ALS V4's name and ALS-Refactored's for each layering curve. */
const LAYERING_PAIRS = [
  ['Layering_Head', 'LayerHead'],
  ['Layering_Head_Add', 'LayerHeadAdditive'],
  ['Layering_Spine', 'LayerSpine'],
  ['Layering_Spine_Add', 'LayerSpineAdditive'],
  ['Layering_Pelvis', 'LayerPelvis'],
  ['Layering_Legs', 'LayerLegs'],
  ['Layering_Arm_L', 'LayerArmLeft'],
  ['Layering_Arm_L_Add', 'LayerArmLeftAdditive'],
  ['Layering_Arm_L_LS', 'LayerArmLeftLocalSpace'],
  ['Layering_Arm_R', 'LayerArmRight'],
  ['Layering_Arm_R_Add', 'LayerArmRightAdditive'],
  ['Layering_Arm_R_LS', 'LayerArmRightLocalSpace'],
  ['Layering_Hand_L', 'LayerHandLeft'],
  ['Layering_Hand_R', 'LayerHandRight'],
  ['Enable_HandIK_L', 'HandLeftIk'],
  ['Enable_HandIK_R', 'HandRightIk'],
  ['Enable_SpineRotation', 'PoseAiming'],
  ['HipOrientation_Bias', 'HipsDirectionLock'],
] as const;

export const LAYERING_CURVES: Readonly<Record<Naming, readonly string[]>> = {
  v4: LAYERING_PAIRS.map(([v4]) => v4),
  refactored: [...LAYERING_PAIRS.map(([, refactored]) => refactored), 'ViewBlock'],
};

export const LAYER_SLOT_CURVES: readonly string[] = ['Head', 'ArmLeft', 'ArmRight', 'Spine', 'Pelvis', 'Legs'].map(
  (region) => `Layer${region}Slot`,
);

/** What ALS-Refactored expects on a locomotion clip. */
export const REFACTORED_CURVES: readonly string[] = [
  ...['Gait', 'Moving', 'Standing', 'Crouching', 'InAir', 'Grounded'].map((state) => `Pose${state}`),
  ...['Left', 'Right'].flatMap((side) => [`Foot${side}Ik`, `Foot${side}Lock`]),
  MEASURED_CURVES.feetPosition.refactored,
  MEASURED_CURVES.feetCrossing.refactored,
  'AllowTransitions',
  ...['Sprint', 'GroundPrediction', 'FootstepSound'].map((blocked) => `${blocked}Block`),
];
