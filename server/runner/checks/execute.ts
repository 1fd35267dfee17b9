import { commandLimit } from '../../model/run/baseline';
import { partsOf } from '../../text/shell/join';
import type { Attempt } from '../attempt/context';
import { childEnvironment } from '../workspace/environment';
import { describeExit, launch, shell } from '../workspace/launcher';
import { withServices } from '../workspace/services';
import type { Workspace } from '../workspace/workspace';
import { type Package, askForReports } from './ask-for-reports';
import { withReports } from './reports';
import { type Execution, filesBehind, gather } from './verdict';

export interface Checkout {
  workspace: Workspace;
  commit: string;
  packages: Package[];
}

async function executePart(
  attempt: Attempt,
  { workspace, commit, packages }: Checkout,
  written: string,
  timeout: number,
): Promise<Execution> {
  const { job, repository } = attempt;
  const { command, env } = askForReports(written, packages, childEnvironment(job));
  return withServices(attempt, async (services) => {
    const started = Date.now();
    const { result: exit, tests } = await withReports(repository, workspace, () =>
      launch(attempt, workspace, { ...shell(command), env: { ...env, ...services }, timeout }),
    );
    const milliseconds = Date.now() - started;
    const exitCode = exit.kind === 'exited' ? exit.code : undefined;
    const files = tests.length > 0 ? filesBehind(tests, await repository.listFiles(commit)) : [];
    return { exitCode, tests, files, milliseconds, output: describeExit(exit) };
  });
}

/**
 * `usualMs` is how long it takes on the base branch, where that is known. The projects of a joined
 * command run one by one, so that an old failure in one cannot explain the exit status of another.
 */
export async function execute(
  attempt: Attempt,
  checkout: Checkout,
  command: string,
  usualMs?: number,
): Promise<Execution> {
  const { settings, skill } = attempt.job;
  const timeout =
    settings.check_timeout ??
    Math.min(skill.timeout, usualMs === undefined ? Infinity : commandLimit(usualMs / 1000));
  const parts: Execution[] = [];
  for (const part of partsOf(command)) {
    parts.push(await executePart(attempt, checkout, part, timeout));
  }
  return gather(parts);
}
