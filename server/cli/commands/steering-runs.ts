import type { Command } from 'commander';
import { DEFAULT_LIMITS } from '../../model/settings/limits';
import { type Registry, amount, collect, collectPairs, following } from './registry';

export function addRunSteeringCommands({ command, exitWith, startServer }: Registry): void {
  const steer = () => import('../steer');
  const halting = (name: 'pause' | 'cancel', description: string): Command =>
    command(`${name} <run>`, description).action(async (runId, options) =>
      exitWith(
        (await steer()).steerRun(startServer, runId, options, (api) =>
          api.steering[name].mutate({ runId }),
        ),
      ),
    );
  halting('pause', 'start nothing more until the run is resumed');
  halting('cancel', 'end a run for good; what has landed stays on its branch');
  command('deliver <run>', 'deliver what has landed so far').action(async (runId, options) =>
    exitWith((await steer()).deliver(startServer, runId, options)),
  );

  command(
    'revise <run> <files...>',
    'give a run a new version of its PRD, and get a change of plan to approve',
  )
    .option('--split', 'have an agent split the document, even if it holds a list of stories')
    .action(async (run, files, options) =>
      exitWith((await import('../revise')).revise(startServer, run, files, options)),
    );

  command('commands <run>', "show a run's commands, or correct them; only checks rerun")
    .option('--setup <command>', 'the setup command; "" takes it away')
    .option('--preview <command>', 'the preview command')
    .option('--test-files <command>', 'the command that runs given test files')
    .option('--check <name=command>', 'correct or add a check', collectPairs)
    .option('--leave-out <name>', 'go on without this check', collect)
    .option(
      '--must-fix <name>',
      'keep a check that fails on the base branch; the stories are to make it pass',
      collect,
    )
    .action(async (run, options) =>
      exitWith((await import('../repository')).correct(startServer, run, options)),
    );

  const budget = command('budget <run>', "show or change a run's budget");
  const keys = Object.keys(DEFAULT_LIMITS.budget).map(
    (key) =>
      [key, budget.createOption(`--${key.replace('_', '-')} <amount>`).argParser(amount)] as const,
  );
  for (const [, option] of keys) budget.addOption(option);
  budget.action(async (runId, options) => {
    const changes = Object.fromEntries(
      keys
        .map(([key, option]) => [key, options[option.attributeName()]])
        .filter(([, value]) => value !== undefined),
    );
    return exitWith((await steer()).budget(startServer, runId, changes, options));
  });

  following(
    command(
      'fork <run> <stage>',
      'start a new run at a stage of this one, such as G4, keeping what came before',
    ),
  )
    .option('--note <text>', "words for the stage's first agent")
    .action(async (run, stage, options) =>
      exitWith((await import('../ask')).fork(startServer, run, stage, options)),
    );

  following(
    command(
      'follow-up <run> [ids...]',
      "turn the review comments and failed checks of a run's pull request into stories",
    ),
  )
    .option('--list', 'only show what there is')
    .action(async (run, ids, options) =>
      exitWith((await import('../start')).followUp(startServer, run, ids, options)),
    );
}
