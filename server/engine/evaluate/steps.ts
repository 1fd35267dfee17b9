import type { Step } from '../../model/definitions/workflow';
import { holds } from '../../text/expressions/condition';
import { digest, digestValue } from '../digest';
import { type Standing, isSettled, leadingChild } from '../step-state';
import { type Frame, type Place, type Walk, lookUpAt } from './evaluation';
import { walkList } from './for-each';
import { walkLeaf } from './leaf';
import { sendBack } from './send-back';
import { type Wiring, wiringOf } from './wiring';

export function walkSteps(walk: Walk, frame: Frame): Standing[] {
  for (const wiring of wiringOf(frame.steps)) frame.standings.push(walkStep(walk, frame, wiring));
  return frame.standings;
}

export const lands = ({ snapshot }: Walk, step: Step): boolean =>
  step.steps?.some(({ skill }) => snapshot.definitions.skills[skill ?? '']?.effect === 'land') ??
  false;

// Plain loops: this runs for every step of every open story at each tick.
function walkStep(walk: Walk, frame: Frame, { step, source, needs, outside }: Wiring): Standing {
  const site = frame.site.child(step.id);
  const { path } = site;
  for (const need of needs) {
    const needed = frame.standings[need] as Standing;
    if (!isSettled(needed)) return site.pendingOn(step, needed.step.id);
  }
  const { notes, list } = walk.draft.node(path);
  const lister = source === undefined ? undefined : frame.standings[source];
  const pending = lister && !isSettled(lister) ? site.pendingOn(step, lister.step.id) : undefined;
  if (pending && !list) return pending;

  // A new version of its list must not make every item stale, so that one is kept apart.
  const parts = [frame.inputs, notes?.length];
  for (const need of needs) parts.push(frame.standings[need]?.version);
  const inputs = site.digest('inputs', parts);
  const place: Place = {
    frame,
    step,
    path,
    site,
    outside,
    inputs,
    notes: notes ? [...frame.notes, ...notes] : frame.notes,
    item: frame.item,
  };
  const whole = lister ? digest(inputs, lister.version) : inputs;
  if (!pending && !isWanted(walk, place, whole)) {
    return { path, step, status: 'skipped', version: whole };
  }

  const standing =
    step.for_each === undefined
      ? walkInstance(walk, place)
      : walkList(walk, place, { revising: Boolean(pending), version: whole });
  if (pending && isSettled(standing)) return { ...pending, children: standing.children };
  return standing.status === 'blocked' && standing.failure !== undefined
    ? sendBack(walk, place, standing)
    : standing;
}

/** Asked once for each set of inputs: in a loop, the answer changes when the later steps pass. */
function isWanted(walk: Walk, place: Place, inputs: string): boolean {
  if (place.step.when === undefined) return true;
  const { condition } = walk.draft.node(place.path);
  if (condition?.inputs === inputs) return condition.holds;
  const answer = holds(place.step.when, lookUpAt(walk, place));
  walk.draft.update(place.path, { condition: { inputs, holds: answer } });
  return answer;
}

/** A step without `for_each`, or one item of a step that has it. */
export function walkInstance(walk: Walk, place: Place): Standing {
  const standing = place.step.steps
    ? walkGroup(walk, place, place.step.steps)
    : walkLeaf(walk, withParameters(walk, place));
  if (standing.status !== 'passed') return standing;
  const { approved, plan } = walk.draft.node(place.path);
  if (
    approved === standing.version ||
    (!plan?.proposal && !holds(place.step.human_review, lookUpAt(walk, place)))
  ) {
    return standing;
  }
  const gate: Standing = { ...standing, status: 'gate', wait: { kind: 'gate' } };
  walk.asks.push(gate);
  return gate;
}

function withParameters(walk: Walk, place: Place): Place {
  const { outside } = place;
  return outside.length === 0
    ? place
    : {
        ...place,
        inputs: place.site.digest('parameters', [
          place.inputs,
          ...outside.map(lookUpAt(walk, place)).map(digestValue),
        ]),
      };
}

function walkGroup(
  walk: Walk,
  { frame: parent, step, path, site, inputs, notes, item }: Place,
  steps: Step[],
): Standing {
  const own = item?.path === path ? item : undefined;
  const owner = lands(walk, step)
    ? { path, lineage: own?.lineage ?? parent.owner.lineage, item: own }
    : parent.owner;
  const children = walkSteps(walk, {
    path,
    site,
    parent,
    steps,
    inputs,
    notes,
    owner,
    item,
    standings: [],
  });
  return summarize({ path, step }, children, inputs, () =>
    Object.fromEntries(children.map((child) => [child.step.id, child.outputs])),
  );
}

export function summarize(
  { path, step }: Pick<Place, 'path' | 'step'>,
  children: Standing[],
  inputs: string,
  outputs: () => unknown,
): Standing {
  const leader = leadingChild(children);
  if (leader) {
    return {
      path,
      step,
      children,
      status: leader.status,
      wait: leader.wait,
      failure: leader.failure,
      item: undefined,
    };
  }
  return {
    path,
    step,
    children,
    status: 'passed',
    version: digest(inputs, children.map(({ version }) => version).join()),
    outputs: outputs(),
  };
}
