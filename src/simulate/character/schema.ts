import * as z from 'zod';
import { metersPerUnit } from '../../formats/rig-file.js';
import { fileHeader, parseVersioned } from '../../formats/user-json.js';
import { type TransitionOverrides, transitionOverrideSchema } from '../../runtime/graph/machine/transition.js';
import type { RuntimeDefinition } from '../../runtime/runtime.js';
import { settingsSchema } from '../../runtime/settings.js';
import { GRAPHS } from '../graphs.js';
import { type PropsFile, propsSchema } from './props.js';

export interface CharacterFile {
  readonly assets: readonly string[];
  readonly preset?: string;
  readonly rig?: string;
  readonly metersPerUnit?: number;
  readonly authoredIk?: boolean;
  /** A clip's name for each role that has one. */
  readonly clips: Readonly<Record<string, string>>;
  readonly props?: PropsFile;
  readonly settings?: Readonly<Record<string, unknown>>;
  readonly transitions?: TransitionOverrides;
}

const path = z.string().min(1);

/** The roles and settings that a file may name depend on its graph. */
export function characterSchema({ name, roles, settings, propHolders }: RuntimeDefinition): z.ZodObject {
  const clips = roles.map(({ id, about }) => [id, z.string().min(1).nullable().optional().describe(about)]);
  return z.strictObject({
    ...fileHeader,
    description: z.string().optional(),
    graph: z.literal(name).describe('the locomotion system to run'),
    assets: z
      .union([path, z.array(path).min(1)])
      .describe('glTF files with the mesh and the clips, joined by bone name'),
    preset: path.optional().describe('a built-in preset or a preset file, baked in memory for what the clips lack'),
    rig: path.optional().describe('a rig file that sets roles, axes or units in place of the detected ones'),
    metersPerUnit: metersPerUnit.optional(),
    authoredIk: z
      .boolean()
      .optional()
      .describe("follow the file's own ik_foot_l, ik_foot_r and ik_hand_gun bones, in place of generated ones"),
    clips: z.strictObject(Object.fromEntries(clips)).describe('the clip for each role; the others fall back'),
    ...(propHolders && { props: propsSchema(propHolders).optional() }),
    settings: settingsSchema(settings).optional(),
    transitions: z
      .record(z.string(), transitionOverrideSchema)
      .optional()
      .describe('changes to transitions, by machine/From>To'),
  });
}

export function parseCharacterFile(json: unknown): { definition: RuntimeDefinition; file: CharacterFile } {
  const names = GRAPHS.map(({ name }) => name);
  const { graph } = parseVersioned(z.object({ ...fileHeader, graph: z.enum(names) }), json);
  const definition = GRAPHS[names.indexOf(graph)];
  const { assets, clips, ...rest } = parseVersioned(characterSchema(definition), json);
  const cast = Object.entries(clips as object).filter(([, clip]) => typeof clip === 'string');
  return { definition, file: { ...rest, assets: [assets as string].flat(), clips: Object.fromEntries(cast) } };
}
