/** Metres, unless a field says otherwise. Mesh, skeleton and motion all follow from these. */
export interface Proportions {
  readonly ankleHeight: number;
  readonly calf: number;
  readonly thigh: number;
  /** From the hip joints up to the base of the neck. */
  readonly torso: number;
  readonly neck: number;
  /** From the head joint up to the crown. */
  readonly head: number;
  /** Between the hip joints. */
  readonly hipWidth: number;
  /** Between the shoulder joints. */
  readonly shoulderWidth: number;
  readonly upperArm: number;
  readonly lowerArm: number;
  /** From the wrist to the tip of the middle finger. */
  readonly hand: number;
  /** How far behind the ankle the sole ends. */
  readonly heel: number;
  /** How far ahead of the ankle the ball joint is. */
  readonly ball: number;
  readonly ballHeight: number;
  /** From the ball joint to the tip of the foot. */
  readonly toes: number;
  /** A factor on the thickness of trunk and limbs. */
  readonly girth: number;
  /** The shape of the trunk and the head. It moves no joint. */
  readonly figure?: 'feminine';
}

/** 1.8 m tall. */
export const MANNEQUIN: Proportions = {
  ankleHeight: 0.08,
  calf: 0.43,
  thigh: 0.44,
  torso: 0.56,
  neck: 0.1,
  head: 0.19,
  hipWidth: 0.18,
  shoulderWidth: 0.38,
  upperArm: 0.3,
  lowerArm: 0.26,
  hand: 0.19,
  heel: 0.06,
  ball: 0.15,
  ballHeight: 0.022,
  toes: 0.065,
  girth: 1,
};

/** Another mesh on the very same joints, so that every clip keeps its footing and its grips. */
export const FEMININE: Proportions = { ...MANNEQUIN, head: 0.178, girth: 0.86, figure: 'feminine' };

export function legLength({ thigh, calf }: Proportions): number {
  return thigh + calf;
}
