import { type Definitions, skillOf } from '../model/definitions/definitions';
import type { Skill } from '../model/definitions/skill';
import { splitLink } from '../model/definitions/wiring';
import type { WrittenStep, WrittenWorkflow } from '../model/definitions/workflow';
import { type Message, say } from '../text/message';
import { withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

type Skills = Pick<Definitions, 'skills'>;

/**
 * What the step at the other end of a link must be. `field` is the output that the link names, if
 * any.
 */
interface Target {
  what: Message;
  fits: (skill: Skill, field: string) => boolean;
}

const gives = (wanted: string): Target => ({
  what: say(`an output of type ${wanted}`, `类型为 ${wanted} 的输出`),
  fits: ({ outputs }, field) => outputs.some(({ name, type }) => name === field && type === wanted),
});

const runs = (wanted: Skill['builtin']): Target => ({
  what: say(`a step that runs ${wanted}`, `运行 ${wanted} 的步骤`),
  fits: ({ builtin }) => builtin === wanted,
});

const TARGETS = {
  scope: gives('list[string]'),
  plan: gives('list[story]'),
  audit: runs('audit'),
  baseline: runs('preflight'),
  claim: {
    what: say('a step that writes', '会写入代码的步骤'),
    fits: ({ effect }) => effect === 'write',
  } satisfies Target,
};

function faultIn(
  link: string,
  { what, fits }: Target,
  among: WrittenStep[],
  skills: Skills,
): Message | undefined {
  const { source, field } = splitLink(link);
  const step = among.find(({ id }) => id === source);
  if (!step) {
    const missing = say(
      `There is no step "${source}" in this group.`,
      `本组中没有步骤“${source}”。`,
    );
    return withSuggestion(
      missing,
      source,
      among.map(({ id }) => id),
    );
  }
  const skill = skillOf(skills, step);
  if (skill && step.for_each === undefined && fits(skill, field)) return undefined;
  return say(`"${link}" is not ${what.en}.`, `“${link}”不是${what.zh}。`);
}

function* checkLinks(
  wiring: Partial<Record<keyof typeof TARGETS, string | string[]>> = {},
  among: WrittenStep[],
  skills: Skills,
): Generator<Mistake> {
  for (const name of Object.keys(wiring) as (keyof typeof TARGETS)[]) {
    for (const link of [wiring[name] ?? []].flat()) {
      const isOfItem = name === 'scope' && splitLink(link).source === 'item';
      const message = isOfItem ? undefined : faultIn(link, TARGETS[name], among, skills);
      if (message) yield { at: ['wiring', name], message };
    }
  }
}

/** A group's wiring names its own steps, and any other step's names those beside it. */
export const checkStepWiring = (
  step: WrittenStep,
  siblings: WrittenStep[],
  skills: Skills,
): Generator<Mistake> => checkLinks(step.wiring, step.steps ?? siblings, skills);

export const checkWorkflowWiring = (
  { wiring, steps }: WrittenWorkflow,
  skills: Skills,
): Generator<Mistake> => checkLinks(wiring, steps, skills);
