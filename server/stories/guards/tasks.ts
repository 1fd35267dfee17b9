import type { PlannedTask } from '../../model/definitions/fields';
import type { CodePlace } from '../../model/definitions/finding';
import { sortGraph } from '../../model/definitions/graph';
import { type Message, say } from '../../text/message';
import { parametersOf } from '../parameters';
import { findPlanFault } from '../story';
import type { Guard } from './result';

const MAX_PLACES = 10;

/**
 * Tasks that need each other build only together, so they become one, which keeps the first one's
 * id.
 */
export function joinInseparable(tasks: PlannedTask[]): PlannedTask[] {
  const graph = sortGraph(tasks);
  if (graph.kind !== 'cycle') return tasks;
  const parts = tasks.filter(({ id }) => graph.ids.includes(id));
  const first = parts[0] as PlannedTask;
  const all = (field: 'criteria' | 'files' | 'dependsOn'): string[] => [
    ...new Set(parts.flatMap((part) => part[field])),
  ];
  const joined: PlannedTask = {
    ...first,
    title: parts.map(({ title }) => title).join('; '),
    description: parts.map(({ description }) => description).join('\n\n'),
    criteria: all('criteria'),
    files: all('files'),
    dependsOn: all('dependsOn').filter((id) => !graph.ids.includes(id)),
  };
  const redirected = (task: PlannedTask): PlannedTask => ({
    ...task,
    dependsOn: [...new Set(task.dependsOn.map((id) => (graph.ids.includes(id) ? first.id : id)))],
  });
  return joinInseparable(
    tasks
      .filter((task) => task === first || !parts.includes(task))
      .flatMap((task) => (task === first ? joined : redirected(task))),
  );
}

/** Tasks form a sound graph within `max_tasks`. Only a skill that has that limit may give none. */
export const guardTasks: Guard = (job, outputs) => {
  const field = job.skill.outputs.find(({ type }) => type === 'list[task]');
  if (!field) return { kind: 'stands', outputs };
  const refuse = (reason: Message) => ({ kind: 'error', error: 'unusable', reason }) as const;
  const proposed = (outputs[field.name] ?? []) as PlannedTask[];
  const limit = parametersOf(job).max_tasks as number | undefined;
  if (proposed.length > (limit ?? Infinity)) {
    return refuse(
      say(
        `There are ${proposed.length} tasks; the limit is ${limit}.`,
        `共有 ${proposed.length} 个任务，上限为 ${limit}。`,
      ),
    );
  }

  // A task that took a landed one's id would count as done, so the graph is checked with those in
  // it.
  const tasks = joinInseparable([
    ...job.plan.filter(({ landed }) => landed).map(({ story }) => ({ ...story, files: [] })),
    ...proposed,
  ]);
  const fault = tasks.length === 0 && limit !== undefined ? undefined : findPlanFault(tasks);
  return fault ? refuse(fault) : { kind: 'stands', outputs: { ...outputs, [field.name]: tasks } };
};

export const keepBestPlaces: Guard = ({ skill }, outputs) => {
  const best = skill.outputs
    .filter(({ name, type }) => type === 'list[place]' && outputs[name])
    .map(({ name }) => [
      name,
      (outputs[name] as CodePlace[]).toSorted((a, b) => b.score - a.score).slice(0, MAX_PLACES),
    ]);
  return { kind: 'stands', outputs: { ...outputs, ...Object.fromEntries(best) } };
};
