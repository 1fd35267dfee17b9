import { commandLimit } from '../../model/run/baseline';
import { partsOf } from '../../text/shell/join';
import type { Attempt } from '../attempt/context';
import { childEnvironment } from '../workspace/environment';
import { describeExit, launch, shell } from '../workspace/launcher';
import { withServices } from '../workspace/services';
import type { Workspace } from '../workspace/workspace';
import { type Package, askForReports } from './ask-for-reports';
import { commandOf, linksOf } from './links';
import { withoutPortCollisions } from './port-turns';
import { PrintedResults } from './printed';
import { withReports } from './reports';
import { failedFor, withUnrunTests } from './unrun';
import { type Execution, filesBehind, gather, isExplained } from './verdict';

export interface Checkout {
  workspace: Workspace;
  commit: string;
  packages: Package[];
}

export interface Manner {
  /** How long it takes on the base branch, where that is known. */
  usualMs?: number;
  /** Replaces the usual time limit. */
  limitSeconds?: number;
  /** Goes on past failing tests to the rest of a chain, such as the linter of `jest && eslint`. */
  linkByLink?: boolean;
}

const FILTERS_TESTS = /--test-(?:name-pattern|skip-pattern|only)/;

async function executeOne(
  attempt: Attempt,
  { workspace, commit, packages }: Checkout,
  written: string,
  timeout: number,
): Promise<Execution> {
  const { job, repository } = attempt;
  const { command, env, runs } = askForReports(written, packages, childEnvironment(job));
  const printed = new PrintedResults();
  const execution = await withServices(attempt, async (services): Promise<Execution> => {
    const started = Date.now();
    const { result: exit, tests } = await withReports(repository, workspace, () =>
      launch(attempt, workspace, {
        ...shell(command),
        env: { ...env, ...services },
        timeout,
        onOutput: printed.take,
      }),
    );
    return {
      exitCode: exit.kind === 'exited' ? exit.code : undefined,
      milliseconds: Date.now() - started,
      tests,
      printed: tests.length > 0 ? [] : printed.tests,
      wasAsked: command !== written || Object.keys(env).length > 0,
      files: tests.length > 0 ? filesBehind(tests, await repository.listFiles(commit)) : [],
      output: describeExit(exit),
    };
  });
  if (printed.wereCutShort) {
    return failedFor(execution, 'The process ended before all tests had run.');
  }
  const runsAllOfNode = 'NODE_OPTIONS' in env && !runs.some((body) => FILTERS_TESTS.test(body));
  return runsAllOfNode ? withUnrunTests(workspace.tree, execution) : execution;
}

/**
 * The projects of a joined command run one by one, so that an old failure in one cannot explain the
 * exit status of another.
 */
export async function execute(
  attempt: Attempt,
  checkout: Checkout,
  command: string,
  { usualMs, limitSeconds, linkByLink }: Manner,
): Promise<Execution> {
  const { settings, skill } = attempt.job;
  const timeout =
    limitSeconds ??
    settings.check_timeout ??
    Math.min(skill.timeout, usualMs === undefined ? Infinity : commandLimit(usualMs / 1000));
  const executions: Execution[] = [];
  for (const part of partsOf(command)) {
    const links = linkByLink ? linksOf(part, checkout.packages) : [];
    for (const each of links.length > 1 ? links.map(commandOf) : [part]) {
      const execution = await withoutPortCollisions(attempt, () =>
        executeOne(attempt, checkout, each, timeout),
      );
      executions.push(execution);
      if (!isExplained(execution)) break;
    }
  }
  return gather(executions);
}
