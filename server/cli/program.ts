import { Command, CommanderError } from 'commander';
import { packageVersion } from '../system/package-root';
import type { StartServer } from '../system/server-address';
import { Refusal } from '../text/refusal';
import { addBacklogCommands } from './commands/backlog';
import { addDecidingCommands } from './commands/deciding';
import { addOperatingCommands } from './commands/operating';
import { addPreparingCommands } from './commands/preparing';
import { type Registry, refuseRepeats } from './commands/registry';
import { addRunningCommands } from './commands/running';
import { addRunSteeringCommands } from './commands/steering-runs';
import { addStorySteeringCommands } from './commands/steering-stories';
import { EXIT, tell } from './terminal';

const GROUPS = {
  'Running:': addRunningCommands,
  'Deciding:': addDecidingCommands,
  'Following up:': addBacklogCommands,
  'Steering a run:': addRunSteeringCommands,
  'Steering a story:': addStorySteeringCommands,
  'Preparing a project:': addPreparingCommands,
  'Operating the server:': addOperatingCommands,
};

/**
 * `addMore` adds the commands that are more than a client of the server. Resolves to the exit
 * status.
 */
export async function runCommandLine(
  argv: string[],
  startServer: StartServer,
  addMore: (registry: Registry) => void,
): Promise<number> {
  let status = EXIT.done;
  const program = new Command('harness')
    .description('Turns a PRD into checked code in your repository.')
    .version(packageVersion())
    .exitOverride();
  program.configureHelp({
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace(/\[options] ?/, '')}`,
  });
  let wantsJson = false;
  program.hook('preAction', (_, command) => void (wantsJson = command.opts().json === true));
  const registry: Registry = {
    program,
    startServer,
    command: (usage, description, parent = program) =>
      parent
        .command(usage)
        .description(description)
        .option('--json', 'print one JSON object as the last line'),
    exitWith: async (work) => void (status = await work),
  };
  for (const [heading, addCommands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    addCommands(registry);
  }
  addMore(registry);
  refuseRepeats(program);

  try {
    await program.parseAsync(argv);
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    if (!(error instanceof Refusal)) throw error;
    tell(error.text);
    if (wantsJson) console.log(JSON.stringify({ error: error.text.en }));
    return error.kind === 'conflict' ? EXIT.failed : EXIT.badInput;
  }
}
