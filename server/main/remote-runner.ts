import pRetry from 'p-retry';
import { addressOf } from '../cli/remote';
import { words } from '../cli/terminal';
import { greetingSchema, splitLabels } from '../model/protocol/runner';
import { Clones } from '../runner/remote/clones';
import { tidy } from '../runner/remote/tidy';
import { runRunner } from '../runner/runner';
import { connect, refusalIn } from '../system/api-client';
import { findHome } from '../system/home';
import { packageVersion } from '../system/package-root';
import { errorText, say, verbatim } from '../text/message';
import { Refusal } from '../text/refusal';

const TIDY_EVERY_MS = 3_600_000;

/**
 * Runs until it is stopped, or the server turns it away. A server that cannot be reached is waited
 * for.
 */
export async function remoteRunner({
  server,
  labels,
  slots,
}: {
  server: string;
  labels?: string;
  slots: string;
}): Promise<void> {
  const address = addressOf(server);
  const { url } = address;
  delete process.env.HARNESS_TOKEN;
  const { data: greeting } = greetingSchema.safeParse({
    version: packageVersion(),
    labels: splitLabels(labels),
    slots: Number(slots),
  });
  if (!greeting) {
    throw new Refusal(
      say(
        '--slots is a whole number from 1 to 256, and --labels is up to 20 names of letters, digits, ".", "-" and "_".',
        '--slots 须为 1 到 256 的整数；--labels 最多 20 个，由字母、数字、“.”、“-”和“_”组成。',
      ),
    );
  }

  const api = connect(address);
  const home = findHome();
  const shutdown = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => shutdown.abort());
  const clones = new Clones(home.clones, address);
  let reportedAt = 0;

  function callFailed(error: unknown): void {
    const { httpStatus = 500, text = verbatim('') } = refusalIn(error) ?? {};
    const unknown = say(
      `${url} does not accept HARNESS_TOKEN. Make a new one there with "harness token NAME".`,
      `${url} 不接受 HARNESS_TOKEN。请在服务器上用“harness token NAME”重新生成。`,
    );
    if (httpStatus < 500) shutdown.abort(new Refusal(httpStatus === 401 ? unknown : text));
    if (shutdown.signal.aborted || Date.now() - reportedAt < 60_000) return;
    reportedAt = Date.now();
    console.error(
      words(say(`Waiting for ${url}: ${errorText(error)}`, `正在等待 ${url}：${errorText(error)}`)),
    );
  }

  async function greet(): Promise<void> {
    const retrying = {
      retries: Infinity,
      maxTimeout: 5000,
      signal: shutdown.signal,
      onFailedAttempt: ({ error }: { error: unknown }) => callFailed(error),
    };
    const name = await pRetry(
      () => api.runner.greet.mutate(greetingSchema.parse(greeting)),
      retrying,
    ).catch(() => undefined);
    if (!name) return;
    const tryToTidy = (): Promise<void> =>
      tidy(api, home, clones).catch((error: unknown) =>
        console.error(`Old files stay for now: ${errorText(error)}`),
      );
    await tryToTidy();
    setInterval(tryToTidy, TIDY_EVERY_MS).unref();
    console.log(
      words(say(`Runner ${name} is working for ${url}.`, `执行器 ${name} 已连接到 ${url}。`)),
    );
  }

  await runRunner(api, home, shutdown.signal, {
    greet,
    claimFailed: callFailed,
    inClone: (attempt, work) => clones.use(attempt, work),
  });
  if (shutdown.signal.reason instanceof Refusal) throw shutdown.signal.reason;
}
