import type { CheckResult, Outcome } from '../../model/run/outcome';
import { type Variable, sharedDatabases } from '../../model/settings/variable';
import { belongsToApp, keysNamedIn } from '../../model/settings/env-file';
import { pluck } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';
import { type LiveRun, baselineIn, loadRun } from '../core/live-run';
import { servicesOf } from '../projects/allowed-services';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { readVariables } from '../projects/variables';
import { findPlan } from '../runs/plan';

const sharingNotice = (names: string): Message =>
  say(
    `Agents and checks all use the database in ${names}, and may empty it. Checks take turns. Point it at one that you can lose, or give each its own with "services".`,
    `智能体和检查都会使用 ${names} 指向的数据库，并可能清空它。检查将轮流执行。请将其指向可丢弃的数据库，或用“services”为每次执行提供独立的数据库。`,
  );

/** What a person should know before approving a plan. */
export async function readiness(control: Control, runId: string) {
  const run = await loadRun(control, runId);
  const baseline = baselineIn(run);
  const { settings } = run.snapshot;
  const { checks, must_fix = [] } = settings;
  const variables = await readVariables(control, run.projectId);
  const shared = sharedDatabases(settings, variables).join(', ');
  return {
    baseBranch: run.origin.baseBranch,
    checks: (baseline?.checks ?? [])
      .filter(({ name }) => name in checks)
      .map(({ files: _, ...check }) => ({ ...check, mustFix: must_fix.includes(check.name) })),
    notices: [
      ...(run.origin.notices ?? []),
      ...(baseline?.notices ?? []),
      ...(shared ? [sharingNotice(shared)] : []),
    ],
    missingKeys: await missingKeys(control, run, variables),
  };
}
export type Readiness = Awaited<ReturnType<typeof readiness>>;

/**
 * What has failed and then passed on one tree during a run, and how often. A check that names no
 * tests is listed whole.
 */
export async function flakyTests(
  control: Control,
  runId: string,
): Promise<{ check: string; test?: string; times: number }[]> {
  const attempts = await control.db.attempt.findMany({
    where: { runId, pool: 'check', status: 'ended' },
    select: { outcome: true },
  });
  const results = attempts
    .flatMap(
      ({ outcome }) =>
        (pluck(outcome as unknown as Outcome, ['outputs', 'checks']) ?? []) as CheckResult[],
    )
    .filter(({ remembered }) => !remembered);
  const sightings = [
    ...(baselineIn(await loadRun(control, runId))?.checks ?? []).flatMap(({ name, flaky }) =>
      flaky.map((test) => ({ check: name, test })),
    ),
    ...results.flatMap(({ name, flaky, tests }): { check: string; test?: string }[] =>
      flaky && !tests?.flaky.length
        ? [{ check: name }]
        : (tests?.flaky ?? []).map((test) => ({ check: name, test })),
    ),
  ];
  const counted = new Map<string, { check: string; test?: string; times: number }>();
  for (const sighting of sightings) {
    counted.set(JSON.stringify(sighting), {
      ...sighting,
      times: (counted.get(JSON.stringify(sighting))?.times ?? 0) + 1,
    });
  }
  return [...counted.values()];
}

/** How the harness would work in a project's repository now. */
export async function repositorySetup(control: Control, projectId: string) {
  const project = await getProject(control, projectId);
  const { settings, origin } = await survey(control, project);
  const { setup, checks, preview, test_files } = settings;
  return {
    commands: { setup, checks, preview, test_files },
    notices: origin.notices ?? [],
    services: servicesOf(project, settings),
  };
}

const MAX_KEYS = 30;

/**
 * The keys that the planner asked for, or that the PRD names, and that the project does not have.
 */
async function missingKeys(
  { blobs }: Control,
  run: LiveRun,
  variables: Variable[],
): Promise<string[]> {
  const { documents, snapshot } = run;
  const prd = documents.find(({ name }) => name === 'PRD.md');
  const planned = [findPlan(run)?.outputs.keys ?? []].flat();
  const named = prd ? keysNamedIn((await blobs.read(prd.hash)).toString()) : [];
  const supplied = new Set([
    ...variables.map(({ name }) => name),
    ...Object.values(snapshot.settings.services ?? {}).flatMap(({ env }) => Object.keys(env)),
  ]);
  return [...new Set([...planned.map(String), ...named])]
    .filter((name) => belongsToApp(name) && !supplied.has(name))
    .slice(0, MAX_KEYS);
}
