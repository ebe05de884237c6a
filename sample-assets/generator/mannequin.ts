import { NodeIO } from '@gltf-transform/core';
import { located } from '../../src/errors.js';
import { authorDocument } from '../../src/formats/gltf/author.js';
import { MANNEQUIN, type Proportions } from './body/proportions.js';
import { createBody } from './body/skeleton.js';
import { addSkinnedMesh } from './body/skin.js';
import { CLIPS } from './clips.js';
import { keyClips, roundSkeleton } from './keys.js';
import type { Recipe, Truth } from './motion/motion.js';

export interface Sample {
  readonly glb: Uint8Array;
  /** By clip name. None of it is in the file, which is unbaked. */
  readonly truth: Readonly<Record<string, Truth>>;
}

/** With no arguments, the content of mannequin.glb. */
export async function generateMannequin(
  recipes: Readonly<Record<string, Recipe>> = CLIPS,
  proportions: Proportions = MANNEQUIN,
): Promise<Sample> {
  const body = createBody(proportions);
  const motions = new Map(Object.entries(recipes).map(([name, recipe]) => [name, located(name, () => recipe(body))]));
  const clips = keyClips(body.skeleton, motions);
  const { document, nodes } = authorDocument({ skeleton: roundSkeleton(body.skeleton), clips });
  addSkinnedMesh(document, nodes, body);
  return {
    glb: await new NodeIO().writeBinary(document),
    truth: Object.fromEntries([...motions].map(([name, { truth }]) => [name, truth])),
  };
}
