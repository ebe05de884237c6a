import * as z from 'zod';
import { COLLISIONS, PART_POSES } from '../../runtime/parts/catalog.js';

const name = z.string().min(1);
const tag = z.string().regex(/^[^.\s]+(\.[^.\s]+)*$/, 'give words joined by dots, such as "Style.Feminine"');

export const tagsSchema = z.array(tag);

/** For the mesh of an item, and of a part. */
export const meshSchema = z.strictObject({
  asset: name.describe('a glTF file'),
  node: name.optional().describe('a node of it, with all that is under it (default: its whole scene)'),
  socket: name.optional().describe("a bone or a role (default: the node's extras.socket)"),
  pose: z
    .enum(PART_POSES)
    .optional()
    .describe(
      'fixed to its socket, or posed bone by bone as the body is (default: copy, if skinned and without a socket)',
    ),
});
export type MeshJson = z.output<typeof meshSchema>;

const partSchema = meshSchema.partial().extend({
  tags: tagsSchema.optional().describe('what the rules of bodies and items look for'),
  hidesBody: z.boolean().optional().describe('the animated body is not seen while this is worn'),
  collision: z.enum(COLLISIONS).optional().describe('only reported (default: NoCollision)'),
});
export type PartJson = z.output<typeof partSchema>;

const bodySchema = z.strictObject({
  name,
  tags: tagsSchema.optional().describe('all that the parts must have between them; without any it is the default'),
  physicsAsset: name.optional().describe('only reported'),
});

/** For `parts` in a character file. */
export const partsSchema = z
  .strictObject({
    assets: z.record(name, partSchema).optional().describe('each part by its name; one without a mesh only gives tags'),
    start: z.array(name).optional().describe('the parts that are worn from the start'),
    pick: z.array(name.nullable()).min(1).optional().describe('one of these is worn from the start too; null is none'),
    seed: z.int().min(0).max(0xffffffff).optional().describe('decides the pick (default: 0)'),
    bodies: z.array(bodySchema).optional().describe('the first whose tags are all present is the body'),
    forcedPhysicsAsset: name.optional().describe("reported in place of any body's own"),
  })
  .describe('what the character can wear');
export type PartsJson = z.output<typeof partsSchema>;
