import * as z from 'zod';

const FARTHEST_METERS = 10_000;
const meters = z.number().min(-FARTHEST_METERS).max(FARTHEST_METERS);
const length = z.number().positive().max(FARTHEST_METERS);
const degrees = z.number().min(-360).max(360);

/** A place in the world, in metres. */
export const placeSchema = z.tuple([meters, meters, meters]);

const boxSchema = z
  .strictObject({
    name: z.string().min(1).optional().describe('what messages and pose.glb call it'),
    center: placeSchema.describe('in metres'),
    size: z.tuple([length, length, length]).describe('width, height and depth, in metres'),
    yaw: degrees.optional().describe('degrees that it is turned to the right'),
    pitch: degrees.optional().describe('degrees that its +Z end is raised, which makes a ramp'),
    roll: degrees.optional().describe('degrees that its right (-X) side is lowered'),
    moveTo: placeSchema.optional().describe('its center goes there and back, slowing at each end'),
    period: z.number().min(0.1).optional().describe('seconds for one trip to "moveTo" and back'),
    spin: z.number().min(-3600).max(3600).optional().describe('degrees a second that it turns to the right'),
  })
  .refine(({ moveTo, period }) => moveTo === undefined || period !== undefined, {
    path: ['period'],
    error: 'it is missing. Give the seconds for one trip to "moveTo" and back.',
  })
  .refine(({ moveTo, period }) => period === undefined || moveTo !== undefined, {
    path: ['moveTo'],
    error: 'it is missing, so "period" has no trip to time. Give the place that the box goes to.',
  });

export const worldSchema = z
  .strictObject({
    floor: z.boolean().optional().describe('whether there is an endless floor at y = 0 (default: true)'),
    boxes: z.array(boxSchema).optional(),
    level: z.string().min(1).optional().describe('a glTF file whose meshes are solid, relative to the recording'),
  })
  .describe('what the character collides with (default: a floor at y = 0)');

export type WorldJson = z.output<typeof worldSchema>;
export type BoxJson = z.output<typeof boxSchema>;
