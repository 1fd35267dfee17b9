import { onTestFinished } from 'vitest';
import { scenario } from './scenario';
import { startScriptedModel } from './scripted-model';

export const DONE = ['StructuredOutput', { status: 'PASS' }];

/**
 * A world whose `flow.yaml` is one step of the real Claude Code, behind a scripted API. `env` gets
 * that API's address.
 */
export async function claudeScenario(
  script,
  { env = (model) => model.env, config = {}, step = {}, skill = '', files = {}, ...more } = {},
) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  const world = await scenario({
    env: env(model),
    config: { agent: 'claude', ...config },
    files: {
      '.harness/skills/work/skill.yaml': `name: work\n${skill}`,
      '.harness/skills/work/prompt.md': 'Work.\n',
      'flow.yaml': JSON.stringify({
        name: 'flow',
        steps: [{ id: 'work', skill: 'work', ...step }],
      }),
      ...files,
    },
    ...more,
  });
  return { model, world };
}
