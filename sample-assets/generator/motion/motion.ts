import type { ClipKind } from '../../../src/clip/clip.js';
import type { Transform } from '../../../src/math/affine.js';
import { round, wrapDegrees } from '../../../src/math/scalar.js';
import type { Side } from '../../../src/rig/rig.js';
import { type Body, boneOf, mirrorPoint, mirrorRotation, twinName } from '../body/skeleton.js';

export type Interval = readonly [strikeSeconds: number, liftSeconds: number];

/** What the generator knows of a clip because it made it so. Angles are degrees, positive to the right. */
export interface Truth {
  readonly kind: ClipKind;
  readonly loop: boolean;
  /** Seconds. */
  readonly duration: number;
  /** Metres along the root's path. */
  readonly distance: number;
  /** The root's top speed, in metres a second: for a cycle, its only one. */
  readonly speed: number;
  /** Of travel against facing, when the top speed is first reached; 0 without travel. */
  readonly direction: number;
  readonly turn: number;
  /** The first and last frame on which any of the sole is down. A contact across a loop's seam is split in two. */
  readonly contacts: Readonly<Record<Side, readonly Interval[]>>;
}

export interface Motion {
  /** Every bone's local transform on every frame. A loop repeats its first pose on its last. */
  readonly frames: readonly (readonly Transform[])[];
  readonly truth: Truth;
  /** Each frame is a pose of its own, with nothing in between. */
  readonly stepped?: boolean;
}

/** A clip, for any body. */
export type Recipe = (body: Body) => Motion;

/** Recipes by clip name. */
export type ClipSet = Readonly<Record<string, Recipe>>;

/** The same clip with left and right exchanged. */
export function mirrored(recipe: Recipe): Recipe {
  return (body) => {
    const { frames, truth } = recipe(body);
    const twins = body.skeleton.bones.map(({ name }) => boneOf(body, twinName(name)));
    const mirror = ({ translation, rotation, scale }: Transform): Transform => ({
      translation: mirrorPoint(translation),
      rotation: mirrorRotation(rotation),
      scale,
    });
    return {
      frames: frames.map((locals) => twins.map((twin) => mirror(locals[twin]))),
      truth: {
        ...truth,
        direction: round(wrapDegrees(-truth.direction), 6),
        turn: round(-truth.turn, 6),
        contacts: { left: truth.contacts.right, right: truth.contacts.left },
      },
    };
  };
}
