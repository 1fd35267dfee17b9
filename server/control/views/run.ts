import { isResumable } from '../../engine/commands/steering';
import { type StepState, type StepStatus, currentStep, descendants } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import { describeWait } from '../../model/run/wait';
import type { Request } from '../../store/database';
import { earlyDeliveryIn } from '../../stories/early-delivery';
import { criteriaOf, storyStates } from '../../stories/progress';
import { countProofs, proofHeadline } from '../../stories/proof';
import { type Message, joinMessages, say } from '../../text/message';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { staysOnBranch } from '../delivery/ways';
import { runnerHolds } from '../dispatch/stranded';
import { commandsAt } from '../gates/requests';
import { reviewView } from '../gates/votes';
import { findPlan } from '../runs/plan';
import { asDelivered } from './as-delivered';
import { boardView, itemTitles } from './board';
import { holdViews } from './holds';
import { slotWaits } from './slots';
import { startedView } from './started';
import { gateTitle, questionTitle, titlesIn } from './titles';
import { trackView } from './track';
import { usageOf } from './usage';

export interface StepView {
  id: string;
  path: string;
  skill?: string;
  dependsOn: string[];
  status: StepStatus | 'cancelled';
  reason?: Message;
}

export function stepView(stepState: StepState, slots: Map<string, Message>): StepView {
  const { step, path, status, wait } = stepState;
  const isCancelled = wait?.kind === 'held' && wait.hold.kind === 'cancelled';
  return {
    id: step.id,
    path,
    skill: step.skill,
    dependsOn: step.depends_on,
    status: isCancelled ? 'cancelled' : status,
    reason: slots.get(currentStep(stepState).path) ?? (wait && describeWait(wait)),
  };
}

export function requestView(
  run: LiveRun,
  { id, kind, path, version, createdAt, approvals }: Request,
) {
  const ask = run.decision.asks.find((each) => each.path === path);
  const question = ask?.wait?.kind === 'question' ? ask.wait.question : undefined;
  const command = ask?.wait?.kind === 'question' ? ask.wait.command : undefined;
  const review = kind === 'gate' && ask ? reviewView(run, ask, approvals) : undefined;
  return {
    id,
    kind,
    path,
    version,
    createdAt: createdAt.getTime(),
    step: ask?.step.id ?? path,
    title:
      kind === 'gate' && ask
        ? gateTitle(run.snapshot.definitions, ask.step)
        : questionTitle(command),
    skill: ask?.step.skill,
    question,
    command,
    failure: ask?.failure,
    commands: ask && commandsAt(run, ask),
    review,
  };
}

/** Steps that only a person can move. */
export const blockedSteps = ({ decision }: LiveRun): StepState[] =>
  [...descendants(decision.steps)].filter(
    ({ status, children }) => status === 'blocked' && !children,
  );

function blockedReason(steps: StepState[]): Message | undefined {
  const lines = steps.flatMap(({ path, wait }) =>
    wait ? [say(`${path}: ${describeWait(wait).en}`, `${path}：${describeWait(wait).zh}`)] : [],
  );
  return lines.length > 0 ? joinMessages(lines.slice(0, 20)) : undefined;
}

/** `among` are the projects that the reader may see; by default all. */
export async function runView(control: Control, id: string, among?: string[]) {
  const { db } = control;
  const run = await loadRun(control, id);
  const [{ createdBy, ...row }, requests, usage, slots] = await Promise.all([
    db.run.findUniqueOrThrow({
      where: { id },
      select: {
        title: true,
        workflow: true,
        createdBy: true,
        createdAt: true,
        endedAt: true,
        publishError: true,
        pullRequest: true,
        project: { select: { id: true, name: true, location: true } },
      },
    }),
    db.request.findMany({ where: { runId: id, status: 'open' }, orderBy: { createdAt: 'asc' } }),
    usageOf(control, id),
    slotWaits(control, run, among),
  ]);
  const { settings, definitions, state } = run.snapshot;
  const hasCommits = state.head !== run.origin.startCommit;
  const blocked = run.status === 'blocked' ? blockedSteps(run) : [];
  const { stories, phases } = boardView(run, slots);
  const landed = storyStates(run.decision.steps).filter(({ status }) => status === 'passed');
  return {
    ...row,
    id,
    revision: run.revision,
    url: control.runUrl(id),
    status: run.status,
    reason: blockedReason(blocked),
    holds: [...holdViews(control, run), ...(await runnerHolds(control, id))],
    /** Something has landed that a person could deliver now. */
    deliverable: run.status !== 'done' && hasCommits && earlyDeliveryIn(definitions) !== undefined,
    delivered:
      run.decision.steps.some(
        ({ step, status }) =>
          status === 'passed' && skillOf(definitions, step)?.effect === 'deliver',
      ) && hasCommits,
    deliveredTo: (await staysOnBranch(control, run)) ? run.branch : run.origin.baseBranch,
    resumable: blocked.some(isResumable),
    badInput: blocked.some(({ wait }) => wait?.kind === 'blocked' && wait.badInput),
    branch: run.branch,
    hasCommits,
    baseBranch: run.origin.baseBranch,
    head: state.head,
    createdAt: row.createdAt.getTime(),
    endedAt: row.endedAt?.getTime(),
    scripted: Object.values(definitions.agents).some(({ scripted }) => scripted),
    settings,
    documents: run.documents.map(({ name, size, hash }) => ({ name, size, id: hash })),
    hasPlan: findPlan(run) !== undefined,
    titles: titlesIn(definitions),
    itemTitles: itemTitles(run.decision.steps),
    /** What was said before, if the run is one turn of a conversation. */
    earlier: run.origin.earlier ?? [],
    started: startedView(run, createdBy),
    /** The path of the step that reports on the whole run. */
    reportStep: definitions.workflow.steps.find(
      (step) => skillOf(definitions, step)?.builtin === 'run-report',
    )?.id,
    steps: run.decision.steps.map((stepState) => stepView(stepState, slots)),
    /** The skills that are running now. */
    atWork: [
      ...new Set(
        [...descendants(run.decision.steps)].flatMap(
          ({ status, step }) => (status === 'running' && step.skill) || [],
        ),
      ),
    ],
    track: trackView(run.decision.steps),
    phases,
    stories: stories.map(await asDelivered(control, run)),
    /** How the landed stories' criteria were proven. */
    proof: proofHeadline(countProofs(landed.flatMap(criteriaOf))),
    requests: requests.map((request) => requestView(run, request)),
    usage,
  };
}

/** The outputs of the top-level steps that have any, by id. */
export async function runOutputs(control: Control, id: string): Promise<Record<string, unknown>> {
  const { decision } = await loadRun(control, id);
  return Object.fromEntries(
    decision.steps.flatMap(({ step, outputs }) =>
      outputs === undefined ? [] : [[step.id, outputs]],
    ),
  );
}

/** Each story's criteria with their proofs, by the story's path. */
export async function runCriteria(control: Control, id: string) {
  const { decision } = await loadRun(control, id);
  return Object.fromEntries(
    storyStates(decision.steps).map((story) => [
      story.path,
      criteriaOf(story).map(({ text, proof, verdict }) => ({
        text,
        proof,
        test: verdict?.test,
        screenshot: verdict?.screenshot,
      })),
    ]),
  );
}
