import { type Hold, holding, withHold } from '../../motion/hold.js';
import type { ClipSet, Recipe } from '../../motion/motion.js';
import { stillOf, stills } from '../../motion/stills.js';
import { PISTOL, RIFLE } from '../../props/holds.js';
import { LYRA_AIR } from './air.js';
import { LYRA_GESTURES } from './gestures.js';
import { LYRA_GROUND } from './ground.js';

interface Weapon {
  readonly hipFire: Hold;
  readonly aiming: Hold;
}

/** The root yaw offset leaves the aim up to 120° from the root's facing. */
const AIM_YAWS = { L120: -120, L60: -60, F: 0, R60: 60, R120: 120 };
const AIM_PITCHES = { Down: -90, Level: 0, Up: 90 };
const HIPS_YAW_SHARE = 0.35;
/** With nothing to point, the eyes do the rest. */
const UNARMED_PITCH_SHARE = 2 / 3;

const UNARMED: ClipSet = Object.fromEntries(
  Object.entries({ ...LYRA_GROUND, ...LYRA_AIR, ...LYRA_GESTURES }).map(([name, recipe]) => [name, once(recipe)]),
);

/** The three sets play one plan of each clip. */
function once(recipe: Recipe): Recipe {
  const motions = new WeakMap<object, ReturnType<Recipe>>();
  return (body) => {
    const motion = motions.get(body) ?? recipe(body);
    motions.set(body, motion);
    return motion;
  };
}

function aimed(hold: Hold, yaw: number, pitch: number): Recipe {
  const twist = HIPS_YAW_SHARE * yaw;
  const hips = { pelvis: { twist }, spine: { twist: -twist } };
  return stills((body) => [withHold(body, stillOf(body, {}, hips), hold, { yaw, pitch })]);
}

/** The hip-fire pose, and the aim offsets that count from it. */
function aimPoses(hold: Hold, pitchShare = 1): ClipSet {
  const offsets = Object.entries(AIM_YAWS).flatMap(([across, yaw]) =>
    Object.entries(AIM_PITCHES).map(([height, pitch]) => [
      `Add_Aim_${across}_${height}`,
      aimed(hold, yaw, pitchShare * pitch),
    ]),
  );
  return { HipFire: aimed(hold, 0, 0), ...Object.fromEntries(offsets) };
}

/** Idle breaks need free hands. */
function armed({ hipFire, aiming }: Weapon): ClipSet {
  const held = Object.entries(UNARMED)
    .filter(([name]) => !name.includes('Break'))
    .map(([name, recipe]) => [name, holding(name.startsWith('Ads_') ? aiming : hipFire, recipe)]);
  return { ...Object.fromEntries(held), ...aimPoses(hipFire) };
}

const SETS = {
  Unarmed: { ...UNARMED, ...aimPoses({}, UNARMED_PITCH_SHARE) },
  Pistol: armed(PISTOL),
  Rifle: armed(RIFLE),
};

export const LYRA_LAYER_SETS: ClipSet = Object.fromEntries(
  Object.entries(SETS).flatMap(([set, clips]) =>
    Object.entries(clips).map(([name, recipe]) => [`${set}_${name}`, recipe]),
  ),
);
