import type { Command } from 'commander';
import type { Registry } from './registry';

export function addPreparingCommands({ program, command, exitWith, startServer }: Registry): void {
  const inRepository = (...args: Parameters<typeof command>): Command =>
    command(...args).option('--repo <dir>', 'the repository', '.');

  command('doctor', 'say what this machine lacks, and how to get it').action(async (options) =>
    exitWith((await import('../doctor')).doctor(options)),
  );

  command(
    'login',
    'save an API key or a subscription token for this machine; it asks, or reads standard input',
  ).action(async (options) => exitWith((await import('../login')).login(options)));
  command('logout', 'forget the saved key or token').action(async (options) =>
    exitWith((await import('../login')).logout(options)),
  );

  command(
    'setup',
    "import .env, show the project's commands, and try them on the base branch; no model is called",
  )
    .option('--repo <dir|url>', 'the repository', '.')
    .option(
      '--env <file>',
      "import this file's variables, instead of the repository's .env and .env.test",
    )
    .option('--no-env', 'import no variables')
    .option('--import <names...>', 'import these too, although they lead to a database or the like')
    .option(
      '--allow-port <ports...>',
      "let agents and checks reach these ports of this machine's loopback",
    )
    .option('--close-port <ports...>', 'close such ports again')
    .option('--allow-services', 'let its service commands run outside the sandbox')
    .action(async (options) =>
      exitWith((await import('../repository')).setUp(startServer, options)),
    );

  command('read <files...>', 'show what intake makes of a file')
    .option('--split', 'look for no list of stories')
    .action(async (file, options) => exitWith((await import('../read')).read(file, options)));

  inRepository('init', 'add .harness/ with an example, and schemas for editors').action(
    async (options) => exitWith((await import('../authoring')).init(options)),
  );
  inRepository('validate', 'name every mistake in .harness/').action(async (options) =>
    exitWith((await import('../authoring')).validate(options)),
  );
  inRepository('eject <name>', 'copy a built-in workflow, skill or agent into .harness/').action(
    async (name, options) => exitWith((await import('../authoring')).eject(name, options)),
  );

  const hooks = program.command('hooks').description('the git hooks behind git triggers');
  inRepository('install', 'add them, keeping any that are there', hooks).action(async (options) =>
    exitWith((await import('../hooks')).install(startServer, options)),
  );
  inRepository('uninstall', 'take them out again', hooks).action(async (options) =>
    exitWith((await import('../hooks')).uninstall(options)),
  );

  command('eval [cases...]', 'play the regression cases, and compare them with the baseline')
    .option('--repo <dir>', 'the folder that holds .harness/evals', '.')
    .option('--built-in', 'play the built-in cases, although the project has its own')
    .option('--agent <name>', 'the agent for every agent step')
    .option('--save', 'keep the results as the baseline')
    .action(async (names, options) =>
      exitWith((await import('../eval/eval')).evaluate(startServer, names, options)),
    );
}
