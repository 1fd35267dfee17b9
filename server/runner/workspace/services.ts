import { randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { servicePorts } from '../../model/settings/ports';
import type { Service } from '../../model/settings/repository';
import { listFiles, readIfThere, removeAll, writeDurably } from '../../system/files';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Attempt } from '../attempt/context';
import { childEnvironment, inheritedEnvironment } from './environment';
import { withHostPorts } from './network';
import { withPort } from './ports';

/** Written down before a service starts, so that it is stopped even if this runner is killed. */
interface Instance {
  name: string;
  stop: string;
  own: { SERVICE_ID: string; SERVICE_PORT: string };
}

const LIMIT_MS = 300_000;
const REFERENCE = /\$\{(\w+)\}|\$(\w+)/g;
const DATABASE_SETTINGS =
  /^(?:PG(?:HOST|PORT|USER|PASSWORD|DATABASE|SSLMODE)|(?:POSTGRES|MYSQL|REDIS|MONGO|DB|DATABASE)_\w+)$/;
const SERVER_ADDRESS = /^(?:PG|(?:POSTGRES|MYSQL|REDIS|MONGO|DB|DATABASE)_)(?:HOST|PORT)$/;
const CLIENT_SETTINGS = /^(?:DOCKER_\w+|CONTAINER_HOST|XDG_RUNTIME_DIR)$/;

/** The ids of the instances that this runner answers for now. */
const inHand = new Set<string>();

const recordsOf = ({ machine, job }: Attempt): string =>
  path.join(machine.home.runner, 'services', job.projectId);

/**
 * Gives its output if it fails. That goes to a file, since a server left running would hold a pipe
 * open.
 */
async function runOutside(
  attempt: Attempt,
  cwd: string,
  { name, own }: Instance,
  command: string,
): Promise<string | undefined> {
  attempt.log.note(`${name}: ${command}`);
  const file = path.join(recordsOf(attempt), `${own.SERVICE_ID}.log`);
  const clients = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => CLIENT_SETTINGS.test(key)),
  );
  // Not every variable: one such as LD_PRELOAD would change what an allowed command does.
  const named = new Set([...command.matchAll(REFERENCE)].map(([, braced, bare]) => braced ?? bare));
  const variables = Object.entries(childEnvironment(attempt.job)).filter(
    ([key]) => named.has(key) || DATABASE_SETTINGS.test(key),
  );
  const env = { ...Object.fromEntries(variables), ...inheritedEnvironment(), ...clients, ...own };
  const { failed, timedOut, exitCode } = await execa(
    'sh',
    ['-c', 'exec sh -c "$0" >"$1" 2>&1', command, file],
    {
      cwd,
      env,
      extendEnv: false,
      stdio: 'ignore',
      timeout: LIMIT_MS,
      reject: false,
    },
  );
  const text = ((await readIfThere(file)) ?? '').slice(-4000);
  await removeAll(file);
  if (text) attempt.log.write({ kind: 'output', text });
  return failed
    ? `${text}(${timedOut ? 'stopped at its time limit' : `exit status ${exitCode}`})`
    : undefined;
}

async function stop(attempt: Attempt, cwd: string, instance: Instance): Promise<void> {
  const { SERVICE_ID } = instance.own;
  if (await runOutside(attempt, cwd, instance, instance.stop)) {
    attempt.log.note(`The service "${instance.name}" (${SERVICE_ID}) did not stop.`, true);
  }
  await removeAll(path.join(recordsOf(attempt), `${SERVICE_ID}.json`));
  inHand.delete(SERVICE_ID);
}

async function stopLeftovers(attempt: Attempt, cwd: string): Promise<void> {
  for (const file of (await listFiles(recordsOf(attempt))).filter((name) =>
    name.endsWith('.json'),
  )) {
    const id = path.basename(file, '.json');
    if (inHand.has(id)) continue;
    inHand.add(id);
    const record = await readIfThere(path.join(recordsOf(attempt), file));
    if (record) await stop(attempt, cwd, JSON.parse(record) as Instance);
    inHand.delete(id);
  }
}

function filledIn(env: Service['env'], known: Record<string, string>): Service['env'] {
  const fill = (text: string, braced?: string, bare?: string): string =>
    known[braced ?? bare ?? ''] ?? text;
  return Object.fromEntries(
    Object.entries(env).map(([key, value]) => [key, value.replace(REFERENCE, fill)]),
  );
}

/**
 * The fixed ports that the owner allowed with a service, and those of the server on which its
 * commands work, as the project's variables name it.
 */
function portsOf({ env }: Service, known: Record<string, string>): number[] {
  const server = Object.entries(known).filter(([key]) => SERVER_ADDRESS.test(key));
  return [...servicePorts(env), ...servicePorts(Object.fromEntries(server))];
}

function withEach<T>(
  attempt: Attempt,
  cwd: string,
  [first, ...rest]: [string, Service][],
  env: Record<string, string>,
  work: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  if (!first) return work(env);
  const [name, service] = first;
  return withPort(attempt, async (port) => {
    attempt.stopped.throwIfAborted();
    const own = {
      SERVICE_ID: `harness_${randomBytes(6).toString('hex')}`,
      SERVICE_PORT: String(port),
    };
    const instance = { name, stop: service.stop, own };
    inHand.add(own.SERVICE_ID);
    await writeDurably(
      path.join(recordsOf(attempt), `${own.SERVICE_ID}.json`),
      JSON.stringify(instance),
    );
    try {
      const failure = await runOutside(attempt, cwd, instance, service.start);
      if (failure) {
        throw new Refusal(
          say(
            `The service "${name}" did not start. Mend the cause, then resume.\n${failure}`,
            `服务“${name}”未能启动。请排除原因后继续。\n${failure}`,
          ),
        );
      }
      const known: Record<string, string> = { ...childEnvironment(attempt.job), ...own };
      const told = filledIn(service.env, known);
      const ports = [port, ...portsOf(service, known)];
      return await withHostPorts(attempt, ports, () =>
        withEach(attempt, cwd, rest, { ...env, ...told }, work),
      );
    } finally {
      await stop(attempt, cwd, instance);
    }
  });
}

/**
 * Gives `work` services of its own, and the variables that name them. Their commands run outside
 * the sandbox, so they run in a checkout of the base branch as the run found it, where no script is
 * an agent's or a pull request's.
 */
export function withServices<T>(
  attempt: Attempt,
  work: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  const { settings, origin } = attempt.job;
  const services = Object.entries(settings.services ?? {});
  if (services.length === 0) return work({});
  const trusted = origin.baseCommit ?? origin.startCommit;
  return attempt.machine.workspaces.use(
    attempt,
    'service',
    { base: trusted, head: trusted },
    async ({ tree }) => {
      await fs.mkdir(recordsOf(attempt), { recursive: true });
      await stopLeftovers(attempt, tree);
      return withEach(attempt, tree, services, {}, work);
    },
  );
}
