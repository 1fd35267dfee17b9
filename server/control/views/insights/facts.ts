import { hash } from 'node:crypto';
import { allSteps } from '../../../model/definitions/workflow';
import { lastSegment } from '../../../model/run/step-path';
import { storyStates, storyView } from '../../../stories/progress';
import { countedTokens } from '../../../text/token-count';
import type { Control } from '../../core/control';
import { loadRun } from '../../core/live-run';
import { type AttemptFact, knownSum, scoreRun } from './score';

export async function attemptFacts(control: Control, runId: string): Promise<AttemptFact[]> {
  const { skills, workflow } = (await loadRun(control, runId)).snapshot.definitions;
  const rows = await control.db.attempt.findMany({
    where: { runId, status: 'ended' },
    orderBy: { createdAt: 'asc' },
    omit: { task: true, outcome: true },
  });
  const versions = new Map(
    Object.values(skills).map(({ name, prompt }) => [name, hash('sha1', prompt).slice(0, 7)]),
  );
  const sentBackTo = new Set(
    allSteps(workflow.steps).flatMap(({ on_fail }) => [on_fail?.to, on_fail?.further?.to]),
  );
  return rows.map((row) => {
    const { path, skill, startedAt, endedAt } = row;
    return {
      runId,
      path,
      skill,
      isAgent: row.pool === 'agent',
      isJudged: skills[skill]?.effect === 'write' || sentBackTo.has(lastSegment(path)),
      model: row.model ?? row.agent ?? '',
      prompt: versions.get(skill) ?? '',
      outcome: row.ending ?? '',
      tokens: countedTokens(row),
      costUsd: row.costUsd,
      milliseconds: startedAt && endedAt ? endedAt.getTime() - startedAt.getTime() : 0,
    };
  });
}

/** What an eval compares with its baseline. */
export async function runInsight(control: Control, runId: string) {
  const { db } = control;
  const { status, decision, snapshot } = await loadRun(control, runId);
  const [facts, approved, rejected] = await Promise.all([
    attemptFacts(control, runId),
    db.request.count({ where: { runId, kind: 'gate', status: 'approved' } }),
    db.request.count({ where: { runId, kind: 'gate', status: 'rejected' } }),
  ]);
  const stories = storyStates(decision.steps)
    .map((stepState) => storyView(stepState, snapshot.state))
    // A story that was done before the run has no rounds, and is no credit to it.
    .filter(({ rounds }) => rounds > 0)
    .map((story) => ({ landed: story.status === 'done', rounds: story.rounds }));
  const attempts: Record<string, number> = {};
  for (const { skill } of facts) attempts[skill] = (attempts[skill] ?? 0) + 1;
  const gates = { approved, rejected };
  return {
    scores: scoreRun({ done: status === 'done', stories, gates, attempts: facts }),
    attempts,
    tokens: knownSum(facts.map(({ tokens }) => tokens)),
    costUsd: knownSum(facts.map(({ costUsd }) => costUsd)),
  };
}
