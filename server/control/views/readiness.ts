import { type Message, say } from '../../model/message';
import type { CheckResult, Outcome } from '../../model/outcome';
import { pluck } from '../../model/references';
import { sharedDatabases } from '../../model/shared-database';
import { servicesOf } from '../allowed-services';
import { baselineIn } from '../baseline';
import type { Control } from '../control';
import { loadRun } from '../live-run';
import { missingKeys } from '../missing-keys';
import { getProject } from '../projects';
import { survey } from '../survey';
import { readVariables } from '../variables';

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

/** What has failed and then passed on one tree during a run, and how often. A check that names no tests is listed whole. */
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
