import { forkState, stepsBefore } from '../../engine/commands/fork';
import { nodesOf } from '../../engine/state';
import { isSettled, stagesOf } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import { runBranch } from '../../model/run/branch-names';
import { issueKey } from '../../model/run/issue-key';
import { ROOT, pathAndAncestors } from '../../model/run/step-path';
import { json } from '../../store/database';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { changeRun } from './change-run';
import { publishBranch } from './publish';

/**
 * Starts a new run at a stage of this one. What came before is inherited, and the old run is left
 * as it is.
 */
export async function forkRun(
  control: Control,
  actor: Actor,
  { runId, from, note }: { runId: string; from: string; note?: string },
): Promise<{ id: string }> {
  const { decision, snapshot, origin } = await loadRun(control, runId);
  const { definitions } = snapshot;
  const stages = stagesOf(decision.steps);
  const stage = stages.find(
    ({ title, stepStates }) =>
      stepStates[0]?.step.id === from ||
      title.en.toLowerCase().split(' ')[0] === from.toLowerCase(),
  );
  const first = stage?.stepStates[0]?.step;
  if (!stage || !first) {
    const known = stages.map(({ title }) => title.en).join(', ') || '-';
    throw new Refusal(
      say(
        `Run ${runId} has no stage "${from}". There are: ${known}.`,
        `运行 ${runId} 没有阶段“${from}”。现有：${known}。`,
      ),
      'notFound',
    );
  }
  const kept = stepsBefore(definitions.workflow.steps, first);
  const open = decision.steps.find(
    (stepState) => kept.some(({ id }) => id === stepState.step.id) && !isSettled(stepState),
  );
  if (open) {
    throw new Refusal(
      say(
        `The ${open.path} step has not passed, and no gate can be skipped.`,
        `步骤 ${open.path} 尚未通过，不能跳过任何关卡。`,
      ),
      'conflict',
    );
  }

  const { head, nodes: inherited } = forkState(
    definitions,
    snapshot.state,
    kept,
    origin.startCommit,
  );
  const nodes = new Map(inherited);
  const text = note?.trim();
  // A stage may begin with a step of the harness's own, which reads no notes.
  const { id: reader } =
    stage.stepStates.map(({ step }) => step).find((step) => !skillOf(definitions, step)?.builtin) ??
    first;
  if (text) {
    nodes.set(reader, {
      notes: [{ kind: 'retry', from: reader, text, round: nodesOf({ head, nodes }).round(ROOT) }],
    });
  }
  const attempts = await control.db.attempt.findMany({
    where: { runId, status: 'ended' },
    select: { id: true, path: true },
  });
  for (const { id: path } of kept) {
    const node = nodesOf({ head, nodes }).step(path);
    const made = attempts
      .filter((attempt) => pathAndAncestors(attempt.path).includes(path))
      .map((attempt) => attempt.id);
    nodes.set(path, { ...node, inherited: [...(node.inherited ?? []), ...made] });
  }

  const id = newId();
  await control.db.$transaction(async (tx) => {
    const { projectId, title, workflow, withoutChecks, ...old } = await tx.run.findUniqueOrThrow({
      where: { id: runId },
      include: { project: { select: { archived: true } } },
    });
    if (old.project.archived) {
      throw new Refusal(
        say(
          'The project is archived. Restore it in its settings first.',
          '项目已归档。请先在设置中恢复。',
        ),
      );
    }
    const frozen = {
      format: old.format,
      definitions: json(old.definitions),
      settings: json(old.settings),
      origin: json(old.origin),
      input: json(old.input),
      documents: json(old.documents),
      trigger: old.trigger ?? undefined,
    };
    await tx.run.create({
      data: {
        id,
        projectId,
        title,
        workflow,
        withoutChecks,
        ...frozen,
        branch: runBranch(id, title, snapshot.settings.branch_name),
        head,
        createdBy: actor.name,
        triggerKey: origin.issue && issueKey(origin.issue.number) + id,
      },
      select: { id: true },
    });
    await tx.node.createMany({
      data: [...nodes].map(([path, state]) => ({ runId: id, path, state: json(state) })),
    });
    const artifacts = await tx.artifact.findMany({
      where: { runId },
      orderBy: { id: 'asc' },
      omit: { id: true },
    });
    const data = artifacts
      .filter(({ path }) => kept.some((step) => pathAndAncestors(path).includes(step.id)))
      .map((artifact) => ({ ...artifact, runId: id }));
    await tx.artifact.createMany({ data });
  });
  await changeRun(control, id, () => ({
    events: [{ type: 'restarted', path: first.id, by: actor.name, text }],
  }));
  void publishBranch(control, id);
  return { id };
}
