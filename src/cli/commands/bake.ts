import type { Command } from 'commander';
import { bakeFiles } from '../../bake/batch.js';
import { builtInPresets, loadPreset } from '../../bake/preset.js';
import { findModifier, type ResolvedStep, resolveStep } from '../../bake/step.js';
import type { Modifier } from '../../modifiers/modifier.js';
import { MODIFIERS } from '../../modifiers/registry.js';
import { addSchemaFlags, flagPath, typedOptions } from '../flags.js';
import { printBake } from '../print-bake.js';
import {
  addCommonFlags,
  addExamples,
  addOutputFlags,
  addRigFlags,
  type CommonFlags,
  checkOutputFlags,
  type OutputFlags,
  type RigFlags,
  rigOverridesOf,
  setAction,
} from '../shared-flags.js';

type BakeFlags = CommonFlags & OutputFlags & RigFlags & Record<string, unknown>;

export function addBakeCommand(program: Command): void {
  const command = program
    .command('bake')
    .description("Runs a preset's modifiers over many clips and files.")
    .requiredOption('--preset <name-or-file>', `${builtInPresets().join(', ')}, or a preset file`);
  addExamples(command, [
    'hero.glb --preset als -o hero.baked.glb',
    'clips/ --preset project.preset.json --out-dir baked/',
  ]);
  finishCommand(command, (flags) =>
    loadPreset(String(flags.preset), MODIFIERS).map((step) =>
      resolveStep(step, findModifier(step.modifier, MODIFIERS)),
    ),
  );
}

export function addModifierCommand(program: Command, modifier: Modifier): void {
  const command = program.command(modifier.name).description(modifier.summary);
  addSchemaFlags(command, modifier.options);
  addExamples(command, modifier.examples ?? []);
  finishCommand(command, (flags) => [
    resolveStep({ modifier: modifier.name, options: typedOptions(flags, modifier.options) }, modifier, flagPath),
  ]);
}

function finishCommand(command: Command, stepsOf: (flags: BakeFlags) => ResolvedStep[]): void {
  command.argument('<inputs...>', 'glTF files, folders or globs');
  addOutputFlags(command);
  addCommonFlags(command);
  addRigFlags(command);
  setAction<BakeFlags>(command, async (inputs, flags) => {
    const steps = stepsOf(flags);
    checkOutputFlags(flags);
    return printBake(await bakeFiles(inputs, steps, { ...flags, rig: rigOverridesOf(flags) }), flags.json);
  });
}
