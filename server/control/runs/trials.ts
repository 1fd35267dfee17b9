import { z } from 'zod';
import { type Config, commandsSchema } from '../../model/settings/settings';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { newRunSchema, startRun } from './start-run';

export const trialSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('checks'), commands: commandsSchema }),
  z.object({ kind: z.literal('agent'), agent: z.string(), model: z.string().optional() }),
]);

/** `commands` tries the project's own on its base branch, and notes the tests that already fail. */
type Trial = z.infer<typeof trialSchema> | { kind: 'commands' };

function stepFor(trial: Trial): { id: string; skill: string; config: Config } {
  switch (trial.kind) {
    case 'commands':
      return { id: 'prepare', skill: 'preflight', config: {} };
    case 'checks':
      return { id: 'trial', skill: 'checks', config: trial.commands };
    case 'agent':
      return {
        id: 'trial',
        skill: 'agent-test',
        config: { roles: { 'agent-test': { agent: trial.agent, model: trial.model } } },
      };
  }
}

/**
 * Tries commands or an agent as a run of one step: on a real runner, in the sandbox, but in no list
 * and with no branch.
 */
export function startTrial(
  control: Control,
  actor: Actor,
  projectId: string,
  trial: Trial,
  baseBranch?: string,
): Promise<{ id: string }> {
  const { config, ...step } = stepFor(trial);
  const workflowFile = {
    name: 'trial.yaml',
    text: JSON.stringify({ name: `try-${trial.kind}`, steps: [step] }),
  };
  return startRun(
    control,
    actor,
    newRunSchema.parse({ projectId, baseBranch, workflowFile, withoutChecks: true }),
    { trial: { ...config, notify: {} } },
  );
}

interface TrialAt {
  workflow: object;
  /** The run starts at `base`, and has `head` on its branch. */
  base: string;
  head: string;
  /** At most one trial of a project has it. */
  key?: string;
}

/** Tries a commit with the settings that a run has frozen. */
export async function startTrialAt(
  control: Control,
  actor: Actor,
  { projectId, origin, snapshot }: LiveRun,
  { workflow, base, head, key }: TrialAt,
): Promise<{ id: string }> {
  const found = await survey(control, await getProject(control, projectId), { committed: true });
  const surveyed = {
    ...found,
    settings: snapshot.settings,
    origin: { ...origin, startCommit: base, baseCommit: undefined, blank: false, issue: undefined },
  };
  const workflowFile = { name: 'trial.yaml', text: JSON.stringify(workflow) };
  const request = newRunSchema.parse({ projectId, workflowFile, withoutChecks: true });
  const row = { head, publishedHead: head, triggerKey: key };
  return startRun(control, actor, request, { surveyed, row, trial: { notify: {} } });
}
