import { nodesOf } from '../../engine/state';
import { trailTo } from '../../engine/step-state';
import {
  agentFor,
  agentForAttempt,
  resolverStep,
  secondCheckFor,
  skillNamed,
  skillOf,
} from '../../model/definitions/definitions';
import { storySchema } from '../../model/definitions/story';
import type { LeafStep } from '../../model/definitions/workflow';
import type { Job, Task } from '../../model/protocol/job';
import { stepLimit } from '../../model/run/baseline';
import { ROOT, childPath } from '../../model/run/step-path';
import { storyStates } from '../../stories/progress';
import { followWiring } from '../../stories/wired';
import type { Values } from '../../text/expressions/references';
import type { Control } from '../core/control';
import { type LiveRun, baselineIn, loadRun } from '../core/live-run';
import { withoutDraft } from '../delivery/run-branch';
import { writersOf } from '../delivery/writers';
import { memoryFor } from '../memory/for-job';
import { fetchBase } from '../projects/base-tip';
import { withoutServerSecrets } from '../projects/integration-secrets';
import { fetchTip } from '../projects/origin-tip';
import { variablesFor } from '../projects/variables';
import { publishBranch } from '../runs/publish';
import { withSuiteIfFree } from './early-suite';
import { inputFiles, planningFor } from './job-inputs';

export async function prepareJob(
  control: Control,
  runId: string,
  task: Task,
): Promise<Omit<Job, 'attemptId' | 'token'>> {
  const run = await loadRun(control, runId);
  const { definitions, settings } = run.snapshot;
  const skill = skillNamed(definitions, task.skill);
  const step = trailTo(run.decision.steps, task.path).at(-1)?.step;
  const leaf = step?.steps ? undefined : step;
  const { agent, secondCheck } = leaf ? agentsFor(run, leaf, task) : {};
  const integration = leaf && integrationFor(run, leaf);
  const siblings = siblingOutputs(run, task);
  const baseline = baselineIn(run);
  return {
    runId,
    projectId: run.projectId,
    skill: {
      ...skill,
      timeout:
        agent && settings.attempt_minutes
          ? settings.attempt_minutes * 60
          : stepLimit(skill.timeout, baseline),
    },
    ...planningFor(run, await withSuiteIfFree(control, run, task)),
    agent,
    secondCheck,
    ...integration,
    writers: integration && (await writersOf(control, run)),
    baseline,
    settings,
    origin: run.origin,
    repository: control.repositoryOf(run.projectId).gitDir,
    ruleFiles: definitions.ruleFiles,
    checkouts: (
      await control.db.project.findMany({ where: { kind: 'local' }, select: { location: true } })
    ).map(({ location }) => location),
    variables: withoutServerSecrets(
      run,
      await variablesFor(control, run.projectId, definitions, {
        agent: agent ?? integration?.resolver?.agent,
        skill,
        secondCheck,
      }),
    ),
    inputs:
      skill.builtin && skill.requires.length === 0 ? [] : await inputFiles(control, run, task),
    memory: skill.builtin ? undefined : await memoryFor(control, run, task),
    siblings,
    wired: followWiring(leaf?.wiring, task.item?.value, siblings),
    plan: task.item ? [] : planInForce(run),
    tips:
      skill.effect === 'integrate' || skill.effect === 'deliver'
        ? await branchTips(control, run)
        : undefined,
  };
}

function agentsFor(
  { snapshot: { definitions, settings, state } }: LiveRun,
  step: LeafStep,
  { path, model }: Task,
): Pick<Job, 'agent' | 'secondCheck'> {
  const chosen = nodesOf(state).leaf(path).attempt?.provider?.agent;
  const agent = agentForAttempt(definitions, settings, step, { agent: chosen, model });
  const secondCheck = secondCheckFor(definitions, settings, step);
  const usual = agentFor(definitions, settings, step)?.name;
  // The agent that is paused could not do the second check either.
  const isReplaced = secondCheck && agent?.name !== usual && secondCheck.agent?.name === usual;
  return { agent, secondCheck: isReplaced ? { ...secondCheck, agent } : secondCheck };
}

function integrationFor(
  { snapshot: { definitions, settings } }: LiveRun,
  step: LeafStep,
): Pick<Job, 'resolver' | 'sendsBack'> | undefined {
  const { workflow, skills } = definitions;
  const { effect } = skillNamed(definitions, step.skill);
  if (effect !== 'integrate' && effect !== 'deliver') return undefined;
  const resolving = resolverStep(workflow.steps, skills);
  // A run that began before there were resolvers has none among its skills.
  const skill = resolving && skillOf(definitions, resolving);
  if (!resolving || !skill) return {};
  if (effect === 'deliver') return { sendsBack: step.on_fail !== undefined };
  return { resolver: { skill, agent: agentFor(definitions, settings, resolving) } };
}

function siblingOutputs({ decision, snapshot }: LiveRun, { group }: Task): Record<string, Values> {
  const steps =
    group === ROOT ? decision.steps : (trailTo(decision.steps, group).at(-1)?.children ?? []);
  return Object.fromEntries(
    steps.flatMap(({ step }) => {
      const verdict = nodesOf(snapshot.state).leaf(childPath(group, step.id)).result?.verdict;
      return verdict && 'outputs' in verdict ? [[step.id, verdict.outputs]] : [];
    }),
  );
}

function planInForce({ decision, snapshot }: LiveRun): Job['plan'] {
  return storyStates(decision.steps).flatMap(({ path, item, status, outputs }) => {
    const story = storySchema.safeParse(item?.value).data;
    const rounds = nodesOf(snapshot.state).group(path).round ?? 1;
    return story
      ? [
          {
            story,
            landed: status === 'passed',
            skipped: status === 'skipped',
            rounds,
            outputs: (outputs ?? {}) as Values,
          },
        ]
      : [];
  });
}

async function branchTips(control: Control, run: LiveRun): Promise<Job['tips']> {
  const project = await control.db.project.findUniqueOrThrow({ where: { id: run.projectId } });
  // The branch that is read must have the last landing.
  await publishBranch(control, run.id);
  const [base, branch] = await Promise.all([
    fetchBase(control, project, run.origin.baseBranch),
    fetchTip(control, project, run.branch),
  ]);
  return { base, branch: branch && (await withoutDraft(control, run, branch)) };
}
