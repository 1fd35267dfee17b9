import { type StepState, descendants } from '../../engine/step-state';
import { type Definitions, skillOf } from '../../model/definitions/definitions';
import type { Skill } from '../../model/definitions/skill';
import { asText, pluck } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { describeWait } from '../../model/run/wait';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';

/** The other built-in skills do something, and have nothing to say. */
const SPOKEN_OUTPUT: Partial<Record<NonNullable<Skill['builtin']>, string>> = {
  shell: 'stdout',
  cite: 'answer',
  'git-diff': 'diff',
};

function spokenOutputs({ builtin, outputs }: Skill): string[] {
  if (builtin) return [SPOKEN_OUTPUT[builtin] ?? []].flat();
  return outputs.length > 0 ? outputs.map(({ name }) => name) : ['notes'];
}

const asLines = (value: unknown): string =>
  Array.isArray(value) && value.every((each) => typeof each === 'string')
    ? value.map((each) => `- ${each}`).join('\n')
    : asText(value).trimEnd();

/** A step's outputs for a person to read. A single one needs no name. */
export function resultOfStep(definitions: Definitions, stepState: StepState): string {
  const { step, children, outputs } = stepState;
  if (children) return resultOfSteps(definitions, children);
  const skill = skillOf(definitions, step);
  const names = skill ? spokenOutputs(skill) : [];
  return names
    .map((name) => ({ name, text: asLines(pluck(outputs, [name])) }))
    .filter(({ text }) => text)
    .map(({ name, text }) => {
      if (names.length === 1) return text;
      return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`;
    })
    .join('\n');
}

/** What the last steps that say anything said: one that a later such step builds on is left out. */
function resultOfSteps(definitions: Definitions, stepStates: StepState[]): string {
  const superseded = new Set<string>();
  const texts: string[] = [];
  for (const stepState of stepStates.toReversed()) {
    const { step, item } = stepState;
    const isSuperseded = !item && superseded.has(step.id);
    const text = isSuperseded ? '' : resultOfStep(definitions, stepState);
    if (text) texts.unshift(text);
    if (text || isSuperseded) for (const id of step.depends_on) superseded.add(id);
  }
  return texts.join('\n\n');
}

function leftOutBy({ path, status, wait, outputs, children }: StepState): Message[] {
  if (status === 'skipped' && wait) {
    const { en, zh } = describeWait(wait);
    return [say(`${path} was left out: ${en}`, `已略过 ${path}：${zh}`)];
  }
  const discarded = children ? undefined : pluck(outputs, ['discarded']);
  if (!Array.isArray(discarded) || pluck(outputs, ['exit_code']) === undefined) return [];
  const files = discarded.slice(0, 10).join(', ');
  return [
    say(
      `${path} changed ${files}, and that was discarded. To keep it, use a skill with "builtin: shell" and "effect: write".`,
      `${path} 对 ${files} 的改动已被丢弃。如需保留，请使用带有“builtin: shell”和“effect: write”的技能。`,
    ),
  ];
}

/** What a run gives in words, and the work that it left out. A delivery's result is its code. */
export async function runResult(control: Control, runId: string) {
  const { status, decision, snapshot } = await loadRun(control, runId);
  const { definitions } = snapshot;
  const all = [...descendants(decision.steps)];
  const delivers = all.some(
    (each) => each.status === 'passed' && skillOf(definitions, each.step)?.effect === 'deliver',
  );
  return {
    result: status === 'done' && !delivers ? resultOfSteps(definitions, decision.steps) : '',
    leftOut: all.flatMap(leftOutBy),
  };
}
