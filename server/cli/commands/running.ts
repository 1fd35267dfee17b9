import { Option } from 'commander';
import { type Registry, collect, collectPairs, following, positiveInteger } from './registry';

export function addRunningCommands({ program, command, exitWith, startServer }: Registry): void {
  program
    .command('serve')
    .description('start the dashboard, the scheduler and a local runner')
    .action(async () => exitWith((await import('../serve')).serve(startServer)));

  following(
    command(
      'run <files...>',
      'build a PRD, a story list or an issue at its URL, or run a workflow by file or name',
    ),
  )
    .option('--repo <dir|url>', 'the repository', '.')
    .option('--base <branch>', 'the branch to build on and deliver to; by default the current one')
    .option('--workflow <name>', 'the workflow that gets the file', 'prd')
    .option('--agent <name>', 'the agent for every agent step')
    .option('--slots <n>', 'agents at once', positiveInteger)
    .option('--param <key=value>', 'a parameter of the workflow', collectPairs, {})
    .option('--split', 'have an agent split the document, even if it holds a list of stories')
    .option('--without-checks', 'go on although the project has no checks')
    .action(async (file, options) =>
      exitWith((await import('../run')).run(startServer, file, options)),
    );

  following(command('start <workflow>', 'run a workflow by its name'))
    .option('--repo <dir>', 'the repository', '.')
    .option('--base <branch>', 'the branch to build on and deliver to; by default the current one')
    .option('--agent <name>', 'the agent for every agent step')
    .option('--param <key=value>', 'a parameter of the workflow', collectPairs, {})
    .action(async (workflow, options) =>
      exitWith((await import('../start')).start(startServer, workflow, options)),
    );

  following(
    command(
      'ask [request...]',
      'do a request or answer a question in plain words; with none, hold a conversation',
    ),
  )
    .option('--repo <dir|url>', 'the repository', '.')
    .option('--base <branch>', 'the branch to build on and deliver to; by default the current one')
    .option('--agent <name>', 'the agent for every role')
    .option('--folder <dir>', 'a folder that may be changed; by default all', collect)
    .addOption(
      new Option('--workflow <name>', 'a change as stories, or by narrow roles').choices([
        'prd',
        'task',
      ]),
    )
    .option('--max-subtasks <n>', 'the most subtasks; by default 5')
    .action(async (request: string[], options) =>
      exitWith(
        (await import('../ask')).ask(
          startServer,
          request.length > 0 ? request.join(' ') : undefined,
          options,
        ),
      ),
    );

  command('status [run]', 'list the latest runs, or show where one stands').action(
    async (run, options) => exitWith((await import('../status')).status(startServer, run, options)),
  );
  following(command('resume [run]', "go on with a run, by default this repository's latest"))
    .option('--base <branch>', 'deliver to this branch from now on')
    .action(async (run, options) =>
      exitWith((await import('../run')).resume(startServer, run, options)),
    );
  command('export <run> <dir>', 'write a run out as plain files').action(
    async (run, dir, options) =>
      exitWith((await import('../export')).exportTo(startServer, run, dir, options)),
  );
}
