import { z } from 'zod';
import { type Config, commandsSchema } from '../../model/settings/settings';
import type { Actor, Control } from '../core/control';
import { newRunSchema, startRun } from './start-run';

export const trialSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('checks'), commands: commandsSchema }),
  z.object({ kind: z.literal('agent'), agent: z.string(), model: z.string().optional() }),
]);

/** Tries settings before they are saved, as a run of one step: on a real runner, in the sandbox, but in no list and with no branch. */
export function startTrial(
  control: Control,
  actor: Actor,
  projectId: string,
  trial: z.infer<typeof trialSchema>,
): Promise<{ id: string }> {
  const skill = trial.kind === 'checks' ? 'checks' : 'agent-test';
  const config: Config =
    trial.kind === 'checks'
      ? trial.commands
      : { roles: { [skill]: { agent: trial.agent, model: trial.model } } };
  const workflowFile = {
    name: 'trial.yaml',
    text: JSON.stringify({ name: `try-${trial.kind}`, steps: [{ id: 'trial', skill }] }),
  };
  return startRun(
    control,
    actor,
    newRunSchema.parse({ projectId, workflowFile, withoutChecks: true }),
    { trial: { ...config, notify: {} } },
  );
}

const TRIAL = {
  name: 'try-commands.yaml',
  text: 'name: try-commands\nsteps: [{ id: prepare, skill: preflight }]\n',
};

/** Starts a run that only tries the project's commands on the base branch. It calls no model. */
export const tryCommands = (
  control: Control,
  actor: Actor,
  projectId: string,
): Promise<{ id: string }> =>
  startRun(control, actor, newRunSchema.parse({ projectId, workflowFile: TRIAL }));
