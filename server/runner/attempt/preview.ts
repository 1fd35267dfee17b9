import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outcome } from '../../model/run/outcome';
import { findBrowser } from '../../system/programs';
import { pluck } from '../../text/expressions/references';
import { errorText, say } from '../../text/message';
import { capabilitiesOf } from '../agents';
import { describeExit, launch, shell, succeeded } from '../workspace/launcher';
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
  /** What is wrong with the app, when a preview was tried. */
  failure?: string;
}

const READY_WITHIN_MS = 120_000;

async function waitForPort(port: number, giveUp: AbortSignal): Promise<boolean> {
  for (
    const deadline = Date.now() + READY_WITHIN_MS;
    Date.now() < deadline && !giveUp.aborted;
    await sleep(50)
  ) {
    const socket = net.connect(port, 'localhost');
    const connected = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    socket.destroy();
    if (connected) return true;
  }
  return false;
}

/** What is wrong with the front page, if anything. A 404 is no fault: an API need not have one. */
async function smokeTest(url: string, giveUp: AbortSignal): Promise<string | undefined> {
  try {
    const response = await fetch(url, {
      redirect: 'manual',
      signal: AbortSignal.any([giveUp, AbortSignal.timeout(READY_WITHIN_MS)]),
    });
    await response.body?.cancel();
    return response.status >= 500
      ? `The app answers ${url} with the status ${response.status}.`
      : undefined;
  } catch (error) {
    return `The app listens, but does not answer ${url}: ${errorText(error)}`;
  }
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
  if (!skill.browser || hasPage === false) return work({ port, env });
  const browser = await browserFor(attempt);
  // These roles start the app themselves where the harness cannot.
  const alone = { port, env, browser: skill.smoke_test ? browser : undefined };
  if (!settings.preview) return work(alone);
  const needsApp = skill.smoke_test ? skill.effect !== 'write' : hasPage;
  if (skill.smoke_test && needsApp && !browser && capabilitiesOf(attempt.job).needsRunnersBrowser) {
    return NO_BROWSER;
  }

  async function without(failure: string): Promise<Outcome> {
    if (needsApp) {
      return {
        kind: 'failed',
        outputs: {},
        detail: failure,
        reason: say('The preview did not start.', '预览未能启动。'),
      };
    }
    return work({
      ...alone,
      failure: skill.smoke_test
        ? `**The smoke test failed. Repair this before anything else.** ${failure}`
        : failure,
    });
  }
  if (settings.preview_seed) {
    attempt.log.note(`preview_seed: ${settings.preview_seed}`);
    const seeded = await launch(attempt, workspace, { ...shell(settings.preview_seed), env });
    if (!succeeded(seeded)) {
      return without(
        `The preview's seed command (\`${settings.preview_seed}\`) failed:\n\n${describeExit(seeded)}`,
      );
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
    const listens = await waitForPort(port, running.signal);
    const fault = listens
      ? skill.smoke_test && (await smokeTest(url, running.signal))
      : `The preview command (\`${settings.preview}\`) did not listen on $PORT:`;
    if (!fault) return await work({ port, env, url, browser });
    running.abort();
    return await without(`${fault}\n\n${describeExit(await exit)}`);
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
    withPort(attempt, (port) => withApp(attempt, workspace, { port, env }, work));
  // A role that needs no setup, such as a designer, runs no code.
  return attempt.job.skill.setup ? withServices(attempt, begin) : begin();
}
