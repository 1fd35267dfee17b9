import { accountRouter } from './routers/account';
import { appsRouter } from './routers/apps';
import { backlogRouter } from './routers/backlog';
import { dataRouter } from './routers/data';
import { fleetRouter } from './routers/fleet';
import { memoryRouter } from './routers/memory';
import { overviewRouter } from './routers/overview';
import { peopleRouter } from './routers/people';
import { insightsRouter, pipelinesRouter } from './routers/pipelines';
import { planRouter } from './routers/plan';
import { projectsRouter } from './routers/projects';
import { repositoryRouter } from './routers/repository';
import { reviewRouter } from './routers/review';
import { runnerRouter } from './routers/runner';
import { runsRouter } from './routers/runs';
import { steeringRouter } from './routers/steering';
import { systemRouter } from './routers/system';
import { upkeepRouter } from './routers/upkeep';
import { variablesRouter } from './routers/variables';
import { workflowsRouter } from './routers/workflows';
import { router } from './trpc';

export const appRouter = router({
  apps: appsRouter,
  backlog: backlogRouter,
  insights: insightsRouter,
  memory: memoryRouter,
  pipelines: pipelinesRouter,
  overview: overviewRouter,
  account: accountRouter,
  fleet: fleetRouter,
  people: peopleRouter,
  plan: planRouter,
  data: dataRouter,
  projects: projectsRouter,
  repository: repositoryRouter,
  review: reviewRouter,
  runner: runnerRouter,
  runs: runsRouter,
  steering: steeringRouter,
  system: systemRouter,
  variables: variablesRouter,
  upkeep: upkeepRouter,
  workflows: workflowsRouter,
});

export type AppRouter = typeof appRouter;
