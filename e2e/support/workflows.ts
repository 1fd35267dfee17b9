import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT } from './environment';
import { until } from './world';

/** A built-in example as a project's own file, as `harness eject` leaves it. */
export const example = (name) => ({
  [`.harness/tasks/${name}.yaml`]: fs.readFileSync(
    path.join(PROJECT_ROOT, `server/presets/tasks/${name}.yaml`),
    'utf8',
  ),
});

/** Starts the server with one project, which has these secrets. */
export async function serveProject(world, secrets = {}, location = world.repo) {
  const server = await world.serve();
  const { api } = server;
  const { id: projectId } = await api.projects.add.mutate({ source: 'existing', location });
  for (const [name, value] of Object.entries(secrets)) {
    await api.variables.set.mutate({ projectId, name, value });
  }
  const runs = async () => (await api.runs.list.query({ projectId })).toReversed();
  return {
    ...server,
    projectId,
    hook: `${server.url}/api/hooks/${projectId}`,
    runs,
    /** The project's run number `index`, from 0, once it has that status. */
    async nthRun(index, status) {
      const { id } = await until(async () => (await runs())[index], `run ${index}`);
      const run = await server.untilRun(
        id,
        (each) => each.status === status || each.status === 'blocked',
      );
      if (run.status !== status) throw new Error(run.reason.en);
      return api.runs.summary.query({ runId: id });
    },
    approve: ({ id, requests }) =>
      api.runs.decide.mutate({
        runId: id,
        requestId: requests[0].id,
        decision: { kind: 'approved' },
      }),
    /** What came of each event so far, oldest first, once `count` have been acted on. */
    notes: (count) =>
      until(async () => {
        const notes = (await api.workflows.activity.query({ projectId })).queuedEvents
          .flatMap(({ note }) => note?.en ?? [])
          .toReversed();
        return notes.length >= count && notes;
      }, `${count} events`),
  };
}

/** A world whose workflow `ship` has a Claude agent, which must ask before it runs `true release`. */
export const askingToRelease = (model) => ({
  env: model.env,
  config: { agent: 'claude', permissions: { ask: ['true release'], on_ask: 'wait' } },
  files: {
    '.harness/skills/ship/skill.yaml': 'name: ship\n',
    '.harness/skills/ship/prompt.md': 'Ship it.\n',
    '.harness/tasks/ship.yaml': 'name: ship\nsteps: [{ id: ship, skill: ship }]\n',
  },
});
