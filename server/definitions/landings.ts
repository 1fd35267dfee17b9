import { type Definitions, skillOf } from '../model/definitions/definitions';
import { type Skill, isRepeatable } from '../model/definitions/skill';
import { type LeafStep, type Step, allSteps } from '../model/definitions/workflow';
import { say } from '../text/message';
import { ancestorsOf } from './check-steps';

type Skills = Pick<Definitions, 'skills'>;

export const LAND = 'land';
const REPAIRS = 2;

const hasEffect = (skills: Skills, step: Step, ...effects: Skill['effect'][]): boolean =>
  effects.includes(skillOf(skills, step)?.effect);

const lands = (skills: Skills, step: Step): boolean => hasEffect(skills, step, 'land');

/** It reports on the run's branch or delivers it, so it sees only what has landed. */
const handsOver = (skills: Skills, step: Step): boolean =>
  allSteps([step]).some((each) => hasEffect(skills, each, 'integrate', 'deliver'));

/** It makes commits for the group around it. */
function leavesCommits(skills: Skills, step: Step): boolean {
  if (!step.steps) return hasEffect(skills, step, 'write', 'test');
  if (step.steps.some((each) => lands(skills, each))) return false;
  return step.steps.some((each) => leavesCommits(skills, each));
}

/** Doing it again would tell someone twice, or repeat a command. */
const actsOutside = (skills: Skills, step: Step): boolean =>
  allSteps([step]).some((each) => {
    const skill = skillOf(skills, each);
    if (skill?.builtin === 'im-notify' || skill?.builtin === 'pr-comment') return true;
    return skill !== undefined && !isRepeatable(each, skill);
  });

const follows = (later: Step, { id }: Step, steps: Step[]): boolean =>
  ancestorsOf(later, steps).has(id);

/** A landing for the commits that `steps` leave unlanded, if there are any. */
function landingAfter(skills: Skills, steps: Step[], id: string): LeafStep | undefined {
  const landings = steps.filter((step) => lands(skills, step));
  const writer = steps.findLast(
    (step) => leavesCommits(skills, step) && !landings.some((land) => follows(land, step, steps)),
  );
  if (!writer) return undefined;
  const redone = steps.filter((step) => step === writer || follows(step, writer, steps));
  const canGoBack = !redone.some((step) => actsOutside(skills, step));
  const last = steps.filter(
    (step) => !steps.some(({ depends_on }) => depends_on.includes(step.id)),
  );
  return {
    id,
    title: say('Land', '合入'),
    skill: LAND,
    params: {},
    depends_on: last.map((step) => step.id),
    human_review: false,
    on_fail: canGoBack ? { to: writer.id, max: REPAIRS } : undefined,
  };
}

/** No workflow can give a step the ids that these landings have. */
function landAll(skills: Skills, steps: Step[]): Step[] {
  const all: Step[] = [];
  for (const step of steps) {
    const before = handsOver(skills, step) ? all.filter((each) => follows(step, each, all)) : [];
    const landing = landingAfter(skills, before, `(${step.id}-land)`);
    if (landing) all.push(landing, { ...step, depends_on: [...step.depends_on, landing.id] });
    else all.push(step);
  }
  return all.concat(landingAfter(skills, all, '(land)') ?? []);
}

/**
 * Adds the `land` steps that a workflow leaves out, so that no commit of a finished run is off its
 * branch. `steps` are sorted, dependencies first.
 */
export function withLandings(skills: Skills, steps: Step[], ownsCommits = true): Step[] {
  const inner = steps.map((step): Step => {
    if (!step.steps) return step;
    const owns = step.steps.some((each) => hasEffect(skills, each, 'land', 'integrate', 'deliver'));
    return { ...step, steps: withLandings(skills, step.steps, owns || step.optional === true) };
  });
  return ownsCommits ? landAll(skills, inner) : inner;
}
