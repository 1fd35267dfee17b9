import { hash } from 'node:crypto';
import { storyStates, storyView } from '../../../stories/progress';
import { pluck } from '../../../text/expressions/references';
import type { Control } from '../../core/control';
import { loadRun } from '../../core/live-run';
import { DIMENSIONS, type RunFacts, breakDown, knownSum, scoreRun } from './score';

const RUNS_CHARTED = 50;

async function readFacts(control: Control, runId: string): Promise<RunFacts> {
  const { db } = control;
  const { status, decision, snapshot } = await loadRun(control, runId);
  const [rows, approved, rejected] = await Promise.all([
    db.attempt.findMany({
      where: { runId, status: 'ended' },
      orderBy: { createdAt: 'asc' },
      omit: { task: true },
    }),
    db.request.count({ where: { runId, kind: 'gate', status: 'approved' } }),
    db.request.count({ where: { runId, kind: 'gate', status: 'rejected' } }),
  ]);
  const versions = new Map(
    Object.values(snapshot.definitions.skills).map(({ name, prompt }) => [
      name,
      hash('sha1', prompt).slice(0, 7),
    ]),
  );
  const stories = storyStates(decision.steps).map((stepState) =>
    storyView(stepState, snapshot.state),
  );
  return {
    done: status === 'done',
    // A story that was done before the run has no rounds, and is no credit to it.
    stories: stories
      .filter(({ rounds }) => rounds > 0)
      .map((story) => ({ landed: story.status === 'done', rounds: story.rounds })),
    gates: { approved, rejected },
    attempts: rows.map(
      ({
        path,
        skill,
        pool,
        agent,
        model,
        outcome,
        inputTokens,
        outputTokens,
        cachedTokens,
        costUsd,
        startedAt,
        endedAt,
      }) => ({
        runId,
        path,
        skill,
        isAgent: pool === 'agent',
        model: model ?? agent ?? '',
        prompt: versions.get(skill) ?? '',
        outcome: String(pluck(outcome, ['kind'])),
        tokens: knownSum([inputTokens, outputTokens, cachedTokens]),
        costUsd,
        milliseconds: startedAt && endedAt ? endedAt.getTime() - startedAt.getTime() : 0,
      }),
    ),
  };
}

function summarize(facts: RunFacts) {
  const attempts: Record<string, number> = {};
  for (const { skill } of facts.attempts) attempts[skill] = (attempts[skill] ?? 0) + 1;
  return {
    scores: scoreRun(facts),
    attempts,
    tokens: knownSum(facts.attempts.map(({ tokens }) => tokens)),
    costUsd: knownSum(facts.attempts.map(({ costUsd }) => costUsd)),
  };
}
export type RunInsight = ReturnType<typeof summarize>;

export const runInsight = async (control: Control, runId: string): Promise<RunInsight> =>
  summarize(await readFacts(control, runId));

export async function projectInsight(control: Control, projectId: string) {
  const select = { id: true, title: true, workflow: true, status: true } as const;
  const rows = await control.db.run.findMany({
    where: { projectId, trial: false },
    orderBy: { createdAt: 'desc' },
    take: RUNS_CHARTED,
    select,
  });
  const runs = await Promise.all(
    rows.map(async (row) => ({ row, facts: await readFacts(control, row.id) })),
  );
  const attempts = runs.flatMap(({ facts }) => facts.attempts);
  const by = Object.fromEntries(
    DIMENSIONS.map((dimension) => [dimension, breakDown(attempts, dimension)]),
  ) as Record<(typeof DIMENSIONS)[number], ReturnType<typeof breakDown>>;
  return { runs: runs.map(({ row, facts }) => ({ ...row, ...summarize(facts) })), by };
}
