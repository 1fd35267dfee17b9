import path from 'node:path';
import type { Outcome } from '../../model/run/outcome';
import { FEATURE_LIST } from '../../stories/feature-list';
import { packageFile } from '../../system/package-root';
import { findBrowser } from '../../system/programs';
import { pluck } from '../../text/expressions/references';
import { type Message, joinMessages, say, verbatim } from '../../text/message';
import { capabilitiesOf } from '../agents';
import { exitMessage, launch, shell, succeeded } from '../workspace/launcher';
import { withNetwork } from '../workspace/network';
import { withPort } from '../workspace/ports';
import { withServices } from '../workspace/services';
import type { Workspace } from '../workspace/workspace';
import type { Attempt } from './context';

/** The attempt's own port, and the app on it where the skill uses a browser. */
export interface Preview {
  port: number;
  /** The variables that name the attempt's own services. */
  env?: Record<string, string>;
  url?: string;
  browser?: string;
  /** Fires when the app has exited. */
  exited?: AbortSignal;
  /** What is wrong with the app, when a preview was tried. */
  failure?: Message;
}

const PROBE_SECONDS = 300;

/** Waits for the app, and gives what is wrong with it, if anything. */
async function probe(
  attempt: Attempt,
  workspace: Workspace,
  url: string,
  giveUp: AbortSignal,
): Promise<Message | undefined> {
  const { settings, skill } = attempt.job;
  const program = packageFile('server/presets/programs/probe-preview.mjs');
  let fault = '';
  const exit = await launch(attempt, workspace, {
    command: process.execPath,
    args: [
      program,
      url,
      ...(skill.smoke_test ? ['smoke', path.join(workspace.tree, FEATURE_LIST)] : []),
    ],
    // The project's own options for Node are not meant for this program.
    env: { NODE_OPTIONS: '' },
    timeout: PROBE_SECONDS,
    until: giveUp,
    onStdout: (text) => (fault += text),
  });
  if (succeeded(exit)) return fault.trim() ? verbatim(fault.trim()) : undefined;
  return say(
    `The preview command (\`${settings.preview}\`) did not listen on $PORT:`,
    `预览命令（${settings.preview}）没有监听 $PORT：`,
  );
}

const NO_BROWSER: Outcome = {
  kind: 'stuck',
  reason: say(
    'This step verifies pages, and the runner has no browser. Install Chrome or Chromium, then resume.',
    '此步骤需要验证页面，但执行器上没有浏览器。请安装 Chrome 或 Chromium 后继续。',
  ),
};

async function browserFor({ job, log }: Attempt): Promise<string | undefined> {
  // Preflight tries the preview too, and has no agent.
  const forbidden = job.agent && (await capabilitiesOf(job).browserObstacle?.());
  if (forbidden) log.note(forbidden.en);
  return forbidden ? undefined : findBrowser();
}

async function withApp(
  attempt: Attempt,
  workspace: Workspace,
  { port, env }: Preview,
  work: (preview: Preview) => Promise<Outcome>,
): Promise<Outcome> {
  const { settings, skill, task } = attempt.job;
  const hasPage = pluck(task.item?.value, ['page']);
  // A writer gets the app only for a story with a page, and may be the one to make it start.
  const isWriter = skill.effect === 'write';
  const wantsApp = isWriter && !skill.smoke_test ? hasPage === true : hasPage !== false;
  if (!skill.browser || !wantsApp) return work({ port, env });
  const browser = await browserFor(attempt);
  // These roles start the app themselves where the harness cannot.
  const alone = { port, env, browser: skill.smoke_test ? browser : undefined };
  if (!settings.preview) return work(alone);
  const needsApp = !isWriter && (skill.smoke_test || hasPage);
  if (skill.smoke_test && needsApp && !browser && capabilitiesOf(attempt.job).needsRunnersBrowser) {
    return NO_BROWSER;
  }

  async function without(failure: Message): Promise<Outcome> {
    if (needsApp) {
      return {
        kind: 'failed',
        outputs: {},
        detail: failure.en,
        reason: say('The preview did not start.', '预览未能启动。'),
      };
    }
    return work({
      ...alone,
      failure: skill.smoke_test
        ? {
            ...failure,
            en: `**The smoke test failed. Repair this before anything else.** ${failure.en}`,
          }
        : failure,
    });
  }
  if (settings.preview_seed) {
    attempt.log.note(`preview_seed: ${settings.preview_seed}`);
    const seeded = await launch(attempt, workspace, { ...shell(settings.preview_seed), env });
    if (!succeeded(seeded)) {
      const lead = say(
        `The preview's seed command (\`${settings.preview_seed}\`) failed:`,
        `预览的数据填充命令（${settings.preview_seed}）失败：`,
      );
      return without(joinMessages([lead, exitMessage(seeded)], '\n\n'));
    }
  }

  attempt.log.note(`preview: ${settings.preview}`);
  const running = new AbortController();
  const exit = launch(attempt, workspace, {
    ...shell(settings.preview),
    env: { ...env, PORT: String(port) },
    timeout: 2 * skill.timeout,
    until: running.signal,
  }).finally(() => running.abort());
  const gone = exit.catch(() => undefined);
  try {
    const url = `http://localhost:${port}`;
    const fault = await probe(attempt, workspace, url, running.signal);
    if (!fault) return await work({ port, env, url, browser, exited: running.signal });
    running.abort();
    return await without(joinMessages([fault, exitMessage(await exit)], '\n\n'));
  } finally {
    running.abort();
    await gone;
  }
}

export async function withPreview(
  attempt: Attempt,
  workspace: Workspace,
  work: (preview: Preview) => Promise<Outcome>,
): Promise<Outcome> {
  const begin = (env?: Record<string, string>): Promise<Outcome> =>
    withNetwork(attempt, workspace, () =>
      withPort(attempt, (port) => withApp(attempt, workspace, { port, env }, work)),
    );
  // A role that needs no setup, such as a designer, runs no code.
  return attempt.job.skill.setup ? withServices(attempt, begin) : begin();
}
