import { skillNamed, skillOf } from '../../model/definitions/definitions';
import { type Skill, isRepeatable, movesHead, poolOf } from '../../model/definitions/skill';
import type { Landing, Task } from '../../model/protocol/job';
import type { Code } from '../../model/run/outcome';
import { referencesIn } from '../../text/expressions/references';
import {
  type Evaluation,
  type LeafInstance,
  type Ready,
  type ReadyEntry,
  lookUpAt,
} from './evaluation';
import { agentAt, spenderAt } from './holds';
import { builtOn, isSkipped, upstreamCommits } from './upstream';

/**
 * The commits of the group that the step works for, unless they belong to a line that was thrown
 * away.
 */
export function codeOf(
  { draft }: Evaluation,
  { group: { owner } }: LeafInstance,
): Code | undefined {
  const { code } = draft.group(owner.path);
  return code?.codeGeneration === owner.codeGeneration
    ? { base: code.base, head: code.head }
    : undefined;
}

export function readyEntryAt(
  evaluation: Evaluation,
  instance: LeafInstance,
  queue: Landing[] = [],
): ReadyEntry {
  return {
    ready: readyAt(evaluation, instance),
    writer: instance.group.owner.item,
    task: () => taskAt(evaluation, instance, queue),
  };
}

/** Writing code takes about three times as long as another agent's stage. */
function usualLength(skill: Skill | undefined): number {
  if (skill?.builtin) return 0;
  return skill?.effect === 'write' ? 3 : 1;
}

function readyAt(evaluation: Evaluation, instance: LeafInstance): Ready {
  const { path, step, group, item, inputs } = instance;
  const { skills } = evaluation.snapshot.definitions;
  const skill = skillNamed({ skills }, step.skill);
  const stages = group.steps
    .slice(group.steps.indexOf(step))
    .map((later) => usualLength(skillOf({ skills }, later)));
  const effect = movesHead(skill) ? 'moves' : undefined;
  const agent = agentAt(evaluation, instance, skill);
  const { epoch = 0, limit } = evaluation.draft.run.providers?.[agent ?? ''] ?? {};
  const provider = agent === undefined ? undefined : { agent, epoch };
  return {
    path,
    step,
    pool: poolOf(skill),
    // Stages overlap, so each dependent adds only the longest one, not a whole pipeline.
    remaining:
      stages.reduce((sum, length) => sum + length) + Math.max(...stages) * (item?.chain ?? 0),
    priority: item?.priority ?? 1,
    attempt: {
      inputs,
      owner: group.owner.path,
      codeGeneration: group.owner.codeGeneration,
      effect: skill.effect === 'land' ? 'lands' : effect,
      provider,
      ...(!isRepeatable(step, skill) && { onlyOnce: true }),
    },
    providerLimit: limit && Math.floor(limit),
  };
}

function taskAt(evaluation: Evaluation, instance: LeafInstance, queue: Landing[]): Task {
  const { path, step, group, item, notes } = instance;
  const { retryState, interrupted, byHand } = evaluation.draft.leaf(path);
  const lookUp = lookUpAt(evaluation, instance);
  const { settings } = evaluation.snapshot;
  const spender = spenderAt(instance);
  const cutOff =
    interrupted?.codeGeneration === group.owner.codeGeneration ? interrupted : undefined;
  return {
    path,
    group: group.path,
    skill: step.skill,
    round: evaluation.draft.round(group.path),
    item: item && {
      id: item.id,
      value: item.value,
      dependencies: builtOn(item).map(({ id, path }) => ({ id, path })),
      skipped: item.dependencies.filter(isSkipped).map(({ id }) => id),
    },
    params: step.params,
    values: Object.fromEntries(
      referencesIn(step.params).map((reference) => [reference, lookUp(reference)]),
    ),
    notes,
    complaint: retryState?.inputs === instance.inputs ? retryState.complaint : undefined,
    story: spender.story,
    model: notes.some(({ stronger }) => stronger) ? settings.stronger_model : undefined,
    source: {
      runHead: evaluation.draft.head,
      code: codeOf(evaluation, instance),
      dependencies: upstreamCommits(evaluation, instance),
      interrupted: cutOff?.attempts ?? [],
      conversations: cutOff?.conversations,
      byHand: byHand?.codeGeneration === group.owner.codeGeneration ? byHand : undefined,
      queue,
    },
  };
}
