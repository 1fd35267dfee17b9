import type { Step } from '../model/definitions/workflow';
import { endsByItself } from '../model/run/hold';
import type { Wait } from '../model/run/wait';
import type { Message } from '../text/message';

export type StepStatus =
  | 'passed'
  | 'skipped'
  | 'running'
  | 'ready'
  | 'waiting'
  | 'pending'
  | 'gate'
  | 'question'
  | 'blocked';

/** Where a step, a group or an item stands now. */
export interface Standing {
  path: string;
  step: Step;
  status: StepStatus;
  /** Present unless it has passed, was skipped or is running. */
  wait?: Wait;
  /** Names exactly what passed, waits at a gate or asked. */
  version?: string;
  outputs?: unknown;
  /** For one that is blocked by a verdict on the work: what to tell the step that `on_fail` names. */
  failure?: string;
  children?: Standing[];
  item?: { id: string; value: unknown; lineage?: string };
}

export const isSettled = ({ status }: Standing): boolean =>
  status === 'passed' || status === 'skipped';

const MOST_TELLING_FIRST: StepStatus[] = [
  'running',
  'ready',
  'gate',
  'question',
  'blocked',
  'waiting',
  'pending',
];

/** A timer or the merge queue will move it without anyone's help. */
const movesByItself = ({ wait }: Standing): boolean =>
  wait?.kind === 'retry' ||
  wait?.kind === 'mergeQueue' ||
  (wait?.kind === 'held' && endsByItself(wait.hold));

const urgency = (standing: Standing): number =>
  movesByItself(standing) ? 1.5 : MOST_TELLING_FIRST.indexOf(standing.status);

/** The child that says most about an unfinished group, or nothing once all are settled. */
export function leadingChild(children: readonly Standing[]): Standing | undefined {
  let leader: Standing | undefined;
  for (const child of children) {
    if (!isSettled(child) && (!leader || urgency(child) < urgency(leader))) leader = child;
  }
  return leader;
}

/** The innermost step that an unfinished standing is at. */
export function currentStep(standing: Standing): Standing {
  const leader = leadingChild(standing.children ?? []);
  return leader ? currentStep(leader) : standing;
}

export function* descendants(standings: readonly Standing[]): Generator<Standing> {
  for (const standing of standings) {
    yield standing;
    if (standing.children) yield* descendants(standing.children);
  }
}

/** The standings from the top of the run down to `path`; empty if there is no such step. */
export function trailTo(standings: readonly Standing[], path: string): Standing[] {
  const next = standings.find(
    (standing) => standing.path === path || path.startsWith(`${standing.path}/`),
  );
  if (!next || next.path === path) return next ? [next] : [];
  const rest = trailTo(next.children ?? [], path);
  return rest.length > 0 ? [next, ...rest] : [];
}

export function stagesOf(steps: Standing[]): { title: Message; standings: Standing[] }[] {
  const stages: ReturnType<typeof stagesOf> = [];
  for (const standing of steps) {
    if (standing.step.stage) stages.push({ title: standing.step.stage, standings: [] });
    stages.at(-1)?.standings.push(standing);
  }
  return stages;
}
