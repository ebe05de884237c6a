import { Command, CommanderError } from 'commander';
import { InputError } from '../errors.js';
import { MODIFIERS } from '../modifiers/registry.js';
import { packageVersion } from '../package-root.js';
import { addBakeCommand, addModifierCommand } from './commands/bake.js';
import { addImportCommand } from './commands/import.js';
import { addInspectCommand } from './commands/inspect.js';
import { normalizeSwitches } from './flags.js';
import { EXIT, tell } from './terminal.js';

export function createProgram(): Command {
  const program = new Command('locobake')
    .description('Bakes the curves that ALS and Lyra locomotion need into any glTF clip.')
    .version(packageVersion())
    .exitOverride()
    .addHelpText('afterAll', ({ command }) =>
      command.parent
        ? ''
        : '\nStart with:\n  locobake inspect hero.glb\n  locobake bake hero.glb --preset als -o hero.baked.glb',
    );
  program.commandsGroup('Commands:');
  addBakeCommand(program);
  addInspectCommand(program);
  addImportCommand(program);
  program.commandsGroup('Modifiers:');
  for (const modifier of MODIFIERS) addModifierCommand(program, modifier);
  return program;
}

/** Runs the command line and gives the exit code. */
export async function main(args: readonly string[]): Promise<number> {
  // A reader such as `head` may leave early; the files are still to be finished.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    const program = createProgram();
    const command = program.commands.find((candidate) => candidate.name() === args[0]);
    await program.parseAsync(normalizeSwitches(args, command), { from: 'user' });
    return Number(process.exitCode ?? EXIT.done);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    if (process.env.LOCOBAKE_DEBUG) throw error;
    const { message } = error as Error;
    tell(
      'error',
      error instanceof InputError
        ? message
        : `unexpected fault: ${message}. Run with LOCOBAKE_DEBUG=1 for a trace to report.`,
    );
    return EXIT.badInput;
  }
}
