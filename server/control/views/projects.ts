import type { Library } from '../../definitions/library';
import { noting } from '../../definitions/yaml-file';
import { type Product, productOf } from '../../model/definitions/agent-products';
import type { Config } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import { storyStates, storyView } from '../../stories/progress';
import { countByStatus } from '../../stories/story-status';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { usualRoles } from './built-ins';

export const projectView = ({ config, createdAt, ...project }: Project) => ({
  ...project,
  config: config as Config,
  createdAt: createdAt.getTime(),
});

/** The newest runs first, each with its stories counted by status. */
export async function listRuns(
  control: Control,
  { projectId, limit, among }: { projectId?: string; limit: number; among?: string[] },
) {
  const rows = await control.db.run.findMany({
    where: { trial: false, projectId: { equals: projectId, in: among } },
    orderBy: { createdAt: 'desc' },
    take: limit,
    select: {
      id: true,
      projectId: true,
      title: true,
      workflow: true,
      status: true,
      createdAt: true,
      endedAt: true,
    },
  });
  return Promise.all(
    rows.map(async ({ createdAt, endedAt, ...row }) => {
      const { decision, snapshot } = await loadRun(control, row.id);
      const stories = storyStates(decision.steps).map((story) => storyView(story, snapshot.state));
      const counts = countByStatus(stories);
      return { ...row, counts, createdAt: createdAt.getTime(), endedAt: endedAt?.getTime() };
    }),
  );
}

export async function listProjects(control: Control, among?: string[]) {
  const projects = await control.db.project.findMany({
    where: { id: { in: among } },
    orderBy: { createdAt: 'desc' },
  });
  return Promise.all(
    projects.map(async (project) => ({
      ...projectView(project),
      latestRun: (await listRuns(control, { projectId: project.id, limit: 1 }))[0],
    })),
  );
}

/** Which known program is behind each agent. One whose file has a mistake is left out. */
function productsIn(library: Library): Record<string, Product | undefined> {
  const products = library.names('agents').map((name) => {
    const agent = noting([], () => library.agent(name));
    return [name, agent && productOf(agent)];
  });
  return Object.fromEntries(products);
}

/** The settings that a run would start with now, and what it could be started on. */
export async function projectSetup(control: Control, id: string) {
  const { settings, origin, library } = await survey(control, await getProject(control, id));
  return {
    settings,
    blank: origin.blank,
    workflows: library.names('tasks'),
    agents: library.names('agents'),
    products: productsIn(library),
    roles: await usualRoles(),
  };
}
