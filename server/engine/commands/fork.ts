import { type Definitions, skillOf } from '../../model/definitions/definitions';
import { movesHead } from '../../model/definitions/skill';
import type { Step } from '../../model/definitions/workflow';
import type { RunNode } from '../../model/run/node-state';
import { ROOT, pathAndAncestors } from '../../model/run/step-path';
import { type RunState, nodesOf, stepNodes } from '../state';

/** The top-level steps that `from` depends on, directly or not, in their order. */
export function stepsBefore(steps: Step[], from: Step): Step[] {
  const needed = new Set(from.depends_on);
  for (const step of steps.toReversed()) {
    if (needed.has(step.id)) step.depends_on.forEach((id) => needed.add(id));
  }
  return steps.filter(({ id }) => needed.has(id));
}

/**
 * The state of a new run that inherits the passes of `kept`, with the head and the commits as those
 * steps left them.
 */
export function forkState(
  definitions: Definitions,
  state: RunState,
  kept: Step[],
  startCommit: string,
): RunState {
  const ids = new Set(kept.map(({ id }) => id));
  const nodes = new Map(
    [...stepNodes(state)].filter(([path]) => pathAndAncestors(path).some((each) => ids.has(each))),
  );

  const landings = new Map<string, string>();
  for (const { result } of nodes.values()) {
    const verdict = result?.verdict;
    if (
      verdict?.kind === 'passed' &&
      verdict.onto &&
      verdict.candidate &&
      verdict.onto !== verdict.candidate
    ) {
      landings.set(verdict.onto, verdict.candidate);
    }
  }
  // A step that landed twice remembers only its last landing, so the chain may have gaps. Its end
  // is what nothing was put on.
  const ends = [...landings.values()].filter((commit) => !landings.has(commit));
  let head = startCommit;
  while (landings.has(head)) head = landings.get(head) as string;
  head = ends.find((commit) => commit !== head) ?? head;

  let code: RunNode['code'];
  for (const step of kept) {
    const skill = skillOf(definitions, step);
    if (!skill) continue;
    const verdict = nodes.get(step.id)?.result?.verdict;
    if (skill.effect === 'land') code = undefined;
    else if (movesHead(skill) && verdict?.kind === 'passed' && verdict.code) {
      code = { ...verdict.code, codeGeneration: '' };
    }
  }
  const { round } = nodesOf(state).run;
  return { head, nodes: nodes.set(ROOT, { round, allowedFrom: round, code }) };
}
