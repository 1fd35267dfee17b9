import type { Actor, Control } from './control';
import { newRunSchema, startRun } from './start-run';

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
