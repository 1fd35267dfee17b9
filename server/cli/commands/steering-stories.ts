import type { Command } from 'commander';
import type { Api } from '../../system/api-client';
import type { Registry } from './registry';

type StoryAct = (
  api: Api,
  target: { runId: string; path: string },
  options: { from?: string; note?: string; yes?: boolean },
) => Promise<unknown>;

export function addStorySteeringCommands({ command, exitWith, startServer }: Registry): void {
  const steer = () => import('../steer');
  const onStory = (name: string, description: string, act: StoryAct): Command =>
    command(`${name} <run> <story>`, description).action(async (runId, story, options) =>
      exitWith(
        (await steer()).steerStory(startServer, runId, story, options, (api, target) =>
          act(api, target, options),
        ),
      ),
    );

  onStory('stop', "stop a story's agent, keeping its edits", (api, target) =>
    api.steering.stop.mutate(target),
  );
  onStory(
    'retry',
    'go on with a blocked or stopped story, or do it again from a step',
    (api, target, { from, note }) => api.runs.retry.mutate({ ...target, from, note }),
  )
    .option('--from <step>', 'the step to go back to, such as design or code')
    .option('--note <text>', 'what to do differently; the agent gets it word for word');
  onStory('restart', 'start a story afresh, a skipped one too', (api, target) =>
    api.steering.restart.mutate(target),
  );
  onStory('skip', 'leave a story out; those that need it go on without it', (api, target) =>
    api.steering.skip.mutate(target),
  );
  onStory('drop', 'take a landed story back out, before delivery', async (api, target, { yes }) => {
    const others = yes ? await api.steering.droppedWith.query(target) : [];
    await api.steering.drop.mutate({ ...target, along: others.map(({ id }) => id) });
  }).option('--yes', 'also drop the stories that need it');
  onStory('revert', 'start a run that takes a delivered story back', async (api, target, { yes }) =>
    (await steer()).revert(api, target, yes),
  ).option('--yes', 'also revert the stories that need it');
  onStory(
    'take',
    'stop a story, and put its work on a branch to mend by hand',
    async (api, target) => (await steer()).take(api, target),
  );
  onStory('hand-back', 'give a taken story back to the checks', (api, target) =>
    api.steering.handBack.mutate(target),
  );
  command('tell <run> <story> <text>', "send a message to a story's running agent").action(
    async (runId, story, text, options) =>
      exitWith(
        (await steer()).steerStory(startServer, runId, story, options, (api, target) =>
          api.steering.tell.mutate({ ...target, text }),
        ),
      ),
  );
}
