import { Cron } from 'croner';
import picomatch from 'picomatch';
import {
  type CronTrigger,
  type Trigger,
  type TriggerEvent,
  triggersOf,
} from '../model/definitions/trigger';
import type { WrittenWorkflow } from '../model/definitions/workflow';
import { holds } from '../text/expressions/condition';
import { type Values, fill, pluck, referencesIn, rootOf } from '../text/expressions/references';
import { type Message, errorText, joinMessages, say } from '../text/message';
import { clipped } from '../text/sentence';
import { checkCondition, faultIn } from './check-references';
import { unknownParameter, withSuggestion } from './suggest';
import type { Mistake } from './yaml-file';

export const nextStart = ({ schedule, timezone }: CronTrigger, after: number): number | undefined =>
  new Cron(schedule, { timezone }).nextRun(new Date(after))?.getTime();

export const scheduleName = ({ schedule, timezone }: CronTrigger): string =>
  `${schedule} (${timezone})`;

function listensTo(trigger: Trigger, { event }: TriggerEvent): boolean {
  switch (trigger.type) {
    case 'manual':
      return false;
    case 'cron':
      return scheduleName(trigger) === event;
    case 'git':
      return trigger.event === event;
    case 'webhook':
      // `pull_request` takes each of its actions.
      return trigger.event === undefined
        ? event === undefined
        : [trigger.event].flat().some((name) => name === event || event?.startsWith(`${name}.`));
  }
}

const lookUpIn =
  (event: TriggerEvent) =>
  (reference: string): unknown =>
    pluck({ trigger: event }, reference.split('.'));

const triggersFor = (workflow: WrittenWorkflow, event: TriggerEvent) =>
  triggersOf(workflow)
    .filter((trigger) => trigger.type !== 'manual')
    .filter((trigger) => trigger.type === event.type && listensTo(trigger, event));

const isOnBranch = (trigger: Trigger, { branch = '' }: TriggerEvent): boolean =>
  trigger.type !== 'git' || !trigger.branches || picomatch.isMatch(branch, trigger.branches);

/**
 * What each run that an event starts is given. That is one run at most, but for schedules that are
 * set to the same time with other parameters.
 */
export function startsFor(
  workflow: WrittenWorkflow,
  event: TriggerEvent,
): { params: Values; prd: unknown }[] {
  const lookUp = lookUpIn(event);
  const starts = triggersFor(workflow, event)
    .filter((trigger) => isOnBranch(trigger, event) && holds(trigger.when ?? true, lookUp))
    .map(({ params, prd = '${trigger.payload.prd}' }) => ({
      params: fill(params, lookUp) as Values,
      prd: fill(prd, lookUp),
    }));
  const distinct = new Map(starts.map((start) => [JSON.stringify(start), start]));
  return event.type === 'cron' ? [...distinct.values()] : starts.slice(0, 1);
}

const LONGEST_QUOTED = 80;

function conditionFailed(when: string, event: TriggerEvent): Message {
  const values = [...new Set(referencesIn(when))].map((reference) => {
    const value = lookUpIn(event)(reference);
    const quoted = clipped(JSON.stringify(value) ?? '', LONGEST_QUOTED);
    return value === undefined
      ? say(`${reference} is missing.`, `${reference} 不存在。`)
      : say(`${reference} is ${quoted}.`, `${reference} 为 ${quoted}。`);
  });
  const lead = say(`its condition ${when} does not hold.`, `条件 ${when} 不成立。`);
  return joinMessages([lead, ...values], ' ');
}

/** For each trigger that listens for the event and still turns it down: why. */
export const reasonsAgainst = (workflow: WrittenWorkflow, event: TriggerEvent): Message[] =>
  triggersFor(workflow, event).flatMap((trigger) => {
    if (!isOnBranch(trigger, event)) {
      return say(
        `${event.branch} is not among its branches.`,
        `${event.branch} 不在其监听的分支之列。`,
      );
    }
    const { when } = trigger;
    return when && !holds(when, lookUpIn(event)) ? conditionFailed(when, event) : [];
  });

function scheduleFault(trigger: CronTrigger): [string, Message] | undefined {
  const { schedule, timezone } = trigger;
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone }).format();
  } catch {
    return [
      'timezone',
      withSuggestion(
        say(`There is no time zone "${timezone}".`, `没有名为“${timezone}”的时区。`),
        timezone,
        Intl.supportedValuesOf('timeZone'),
      ),
    ];
  }
  const faulty = (cause: string): [string, Message] => [
    'schedule',
    say(
      `"${schedule}" is no schedule (${cause}). Nine o'clock on weekdays is "0 9 * * 1-5".`,
      `“${schedule}”不是有效的计划（${cause}）。工作日九点写作“0 9 * * 1-5”。`,
    ),
  ];
  try {
    return nextStart(trigger, Date.now()) ? undefined : faulty('it never comes');
  } catch (error) {
    return faulty(errorText(error));
  }
}

export function* checkTriggers(workflow: WrittenWorkflow): Generator<Mistake> {
  for (const [index, trigger] of triggersOf(workflow).entries()) {
    if (trigger.type === 'manual') continue;
    const at = Array.isArray(workflow.trigger) ? ['trigger', index] : ['trigger'];
    const fault = trigger.type === 'cron' ? scheduleFault(trigger) : undefined;
    if (fault) yield { at: [...at, fault[0]], message: fault[1] };
    yield* checkCondition(trigger.when, [...at, 'when']);
    for (const reference of referencesIn([trigger.when, trigger.params, trigger.prd])) {
      const foreign = say(
        `A trigger can read only \${trigger.…}, not \${${reference}}.`,
        `触发器只能读取 \${trigger.…}，不能读取 \${${reference}}。`,
      );
      const message =
        rootOf(reference) === 'trigger'
          ? faultIn(reference, { skills: {}, steps: [], hasItem: false, inputs: [] })
          : foreign;
      if (message) yield { at, message };
    }
    const inputs = workflow.inputs.map(({ name }) => name);
    for (const name of inputs.length > 0
      ? Object.keys(trigger.params).filter((each) => !inputs.includes(each))
      : []) {
      yield { at: [...at, 'params'], message: unknownParameter(name, inputs) };
    }
    for (const { name } of workflow.inputs.filter(
      (input) => input.required && input.default === undefined && !(input.name in trigger.params),
    )) {
      yield {
        at,
        message: say(
          `Nobody is there to give the input "${name}". Add it to this trigger's params.`,
          `此触发器无法获得输入“${name}”。请将其加入触发器的 params。`,
        ),
      };
    }
  }
}
