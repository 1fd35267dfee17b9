import { skillNamed } from '../../model/definitions/definitions';
import { movesHead, poolOf } from '../../model/definitions/skill';
import type { Landing, Task } from '../../model/protocol/job';
import type { Code } from '../../model/run/outcome';
import { ROOT } from '../../model/run/step-path';
import { referencesIn } from '../../text/expressions/references';
import { allowanceOf } from '../policy/budgets';
import { isRepeatable } from '../policy/cut-off';
import { type Offer, type Place, type Ready, type Walk, lookUpAt } from './evaluation';
import { agentAt, spenderAt } from './holds';
import { builtOn, upstreamCommits } from './upstream';

/** The commits of the group that the step works for, unless they belong to a line that was thrown away. */
export function codeOf({ draft }: Walk, { frame: { owner } }: Place): Code | undefined {
  const { code } = draft.node(owner.path);
  return code?.lineage === owner.lineage ? { base: code.base, head: code.head } : undefined;
}

export function offerAt(walk: Walk, place: Place, queue: Landing[] = []): Offer {
  return {
    ready: readyAt(walk, place),
    writer: place.frame.owner.item,
    task: () => taskAt(walk, place, queue),
  };
}

function readyAt(walk: Walk, place: Place): Ready {
  const { path, step, frame, item, inputs } = place;
  const { skills } = walk.snapshot.definitions;
  const skill = skillNamed({ skills }, step.skill);
  const stagesLeft = frame.steps
    .slice(frame.steps.indexOf(step))
    .filter((later) => !skills[later.skill ?? '']?.builtin).length;
  const effect = movesHead(skill) ? 'moves' : undefined;
  const agent = agentAt(walk, place, skill);
  const { epoch = 0, limit } = walk.draft.node(ROOT).providers?.[agent ?? ''] ?? {};
  const provider = agent === undefined ? undefined : { agent, epoch };
  return {
    path,
    step,
    pool: poolOf(skill),
    // Stages overlap, so each dependent adds one stage, not a whole pipeline.
    remaining: stagesLeft + (item?.chain ?? 0),
    priority: item?.priority ?? 1,
    attempt: {
      inputs,
      owner: frame.owner.path,
      lineage: frame.owner.lineage,
      effect: skill.effect === 'land' ? 'lands' : effect,
      provider,
      ...(!isRepeatable(step, skill) && { onlyOnce: true }),
    },
    providerLimit: limit && Math.floor(limit),
  };
}

function taskAt(walk: Walk, place: Place, queue: Landing[]): Task {
  const { path, step, frame, item, notes } = place;
  const { setback, interrupted, byHand } = walk.draft.node(path);
  const lookUp = lookUpAt(walk, place);
  const { settings } = walk.snapshot;
  const spender = spenderAt(place);
  const cutOff = interrupted?.lineage === frame.owner.lineage ? interrupted : undefined;
  return {
    path,
    group: frame.path,
    skill: step.skill ?? '',
    round: walk.draft.round(frame.path),
    item: item && {
      id: item.id,
      value: item.value,
      dependencies: builtOn(walk, item).map(({ id, path }) => ({ id, path })),
    },
    params: step.params,
    values: Object.fromEntries(
      referencesIn(step.params).map((reference) => [reference, lookUp(reference)]),
    ),
    notes,
    complaint: setback?.inputs === place.inputs ? setback.complaint : undefined,
    story: spender.story,
    allowance: allowanceOf(walk.draft, settings.budget, spender),
    model: notes.some(({ stronger }) => stronger) ? settings.stronger_model : undefined,
    source: {
      runHead: walk.draft.head,
      code: codeOf(walk, place),
      dependencies: upstreamCommits(walk, place),
      interrupted: cutOff?.attempts ?? [],
      conversations: cutOff?.conversations,
      byHand: byHand?.lineage === frame.owner.lineage ? byHand : undefined,
      queue,
    },
  };
}
