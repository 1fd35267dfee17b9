import type { Story } from '../../model/definitions/story';
import type { Job } from '../../model/protocol/job';
import { hasChecks } from '../../model/run/baseline';
import { lastSegment } from '../../model/run/step-path';
import { type Values, fill } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { keepLanded } from '../follow-ups';
import { Quotable, passagesOf } from '../passages';
import { byId, sameWording } from '../plan-change';
import { keepEdits } from '../plan-edits';
import { afterScaffold, findPlanFault } from '../story';
import type { Guard } from './result';

const MISQUOTES_TOLD = 10;

/** What people have said since the PRD was last revised. */
function feedbackOf({ task: { notes } }: Job): string[] {
  return notes
    .slice(notes.findLastIndex(({ kind }) => kind === 'revision') + 1)
    .flatMap(({ kind, text }) => (kind === 'rejection' ? [text] : []));
}

/**
 * A list that a person wrote keeps its ids and words. Only dependencies are taken from the agent,
 * and only for what is new or changed.
 */
function keepListed({ plan }: Job, listed: Story[], last: Story[], proposed: Story[]): Story[] {
  const offered = byId(proposed);
  const known = byId([...plan.map(({ story }) => story), ...last]);
  const ids = byId(listed);
  return listed.map((story) => {
    const old = known.get(story.id);
    const source =
      old && sameWording(old, story)
        ? { ...old, dependsOn: old.dependsOn.filter((id) => ids.has(id)) }
        : offered.get(story.id);
    return {
      ...story,
      dependsOn: [...new Set([...story.dependsOn, ...(source?.dependsOn ?? [])])],
      page: story.page ?? source?.page,
      preserves: story.preserves ?? source?.preserves,
      bug: story.bug ?? source?.bug,
      size: story.size ?? source?.size,
      files: story.files ?? source?.files,
    };
  });
}

/**
 * Only a list, or an earlier plan, can say that a story is finished. What a story cited stands
 * until it cites anew.
 */
function asProposed({ plan }: Job, earlier: Story[], proposed: Story[]): Story[] {
  const known = byId([...plan.map(({ story }) => story), ...earlier]);
  return proposed.map((story) => ({
    ...story,
    done: known.get(story.id)?.done,
    citations: story.citations ?? known.get(story.id)?.citations,
  }));
}

function rewrittenStory({ plan }: Job, proposed: Story[]): Message | undefined {
  const offered = byId(proposed);
  const id = plan.find(
    ({ story, landed }) => landed && !sameWording(story, offered.get(story.id) ?? story),
  )?.story.id;
  return id === undefined
    ? undefined
    : say(
        `${id} has landed and cannot be changed. Add a follow-up story with a new id.`,
        `${id} 已合入，不能修改。请用新的编号添加后续故事。`,
      );
}

function misquoted(prd: Quotable, proposed: Story[]): Message | undefined {
  const lines = proposed.flatMap(({ id, citations = [] }) =>
    citations
      .filter((words) => prd.find(words).length === 0)
      .map((words) => `- ${id}: ${words.slice(0, 200)}`),
  );
  const list = lines.slice(0, MISQUOTES_TOLD).join('\n');
  return list
    ? say(
        `These citations are not in PRD.md. Quote it word for word, with no ellipsis:\n${list}`,
        `PRD.md 中没有以下引文。请逐字引用，不要省略：\n${list}`,
      )
    : undefined;
}

/**
 * One small story, with nothing to decide, from which a delivery gate still follows. Anyone who has
 * begun to review this plan sees it.
 */
function isRoutine({ plan, task, settings }: Job, stories: Story[], outputs: Values): boolean {
  const landed = new Set(plan.filter((each) => each.landed).map(({ story }) => story.id));
  const [story, ...more] = stories.filter(({ id, done }) => !done && !landed.has(id));
  const last = task.notes.at(-1);
  const isAsked = ['questions', 'keys', 'commands'].some(
    (name) => Object.keys(outputs[name] ?? {}).length > 0,
  );
  return (
    story?.size === 'small' &&
    more.length === 0 &&
    !isAsked &&
    hasChecks(settings) &&
    settings.gates.delivery &&
    (last === undefined || (last.kind === 'rejection' && last.from !== task.path))
  );
}

/**
 * A plan must be a sound graph, quote the PRD truly, and keep both what has landed and what a
 * person edited.
 */
export const guardPlan: Guard = (job, outputs) => {
  const field = job.skill.outputs.find(({ type }) => type === 'list[story]');
  if (!field) return { kind: 'stands', outputs };
  const { task, plan, edits = [] } = job;
  const offered = (outputs[field.name] ?? []) as Story[];
  const listed = fill(task.params.listed, (reference) => task.values[reference]) as
    Story[] | undefined;
  const last = (job.siblings[lastSegment(task.path)]?.[field.name] ?? []) as Story[];
  const feedback = feedbackOf(job);
  const isListed = listed !== undefined && feedback.length === 0;
  const prd = new Quotable(
    passagesOf(
      Buffer.from(
        job.inputs.find(({ name }) => name === 'PRD.md')?.base64 ?? '',
        'base64',
      ).toString(),
    ),
  );

  const proposed = isListed
    ? keepListed(job, listed, last, offered)
    : asProposed(job, [...(listed ?? []), ...last], offered);
  const quoted = proposed.map((story) => ({
    ...story,
    citations: story.citations?.filter((words) => prd.find(words).length > 0),
  }));
  const edited = keepEdits(quoted, edits, {
    feedback: feedback.join('\n'),
    isUnfounded: (story) => prd.lacks(story),
  });
  const stories = keepLanded(edited, plan);
  // The agent hears of a false quotation once. After that it is dropped, and its passage shows as
  // not covered.
  const fault =
    findPlanFault(stories) ??
    (isListed
      ? undefined
      : (rewrittenStory(job, offered) ?? (task.complaint ? undefined : misquoted(prd, offered))));
  if (fault) return { kind: 'error', error: 'unusable', reason: fault };
  const needsScaffold = job.origin.blank && !plan.some(({ landed }) => landed);
  return {
    kind: 'stands',
    outputs: {
      ...outputs,
      [field.name]: needsScaffold ? afterScaffold(stories, last) : stories,
      ...(isRoutine(job, stories, outputs) && { routine: true }),
    },
  };
};
