import { Counter, Gauge, Registry } from 'prom-client';
import { type Person, projectsOf } from '../../model/people/access';
import type { Control } from '../core/control';
import { onlineSince } from '../core/runners';

/**
 * Read from the database at each scrape, so that counts survive a restart. Only the caller's
 * projects are shown.
 */
export async function metricsFor({ db }: Control, person: Person): Promise<Registry> {
  const registry = new Registry();
  const about = (name: string, help: string, ...labels: string[]) => ({
    name: `harness_${name}`,
    help,
    labelNames: ['project', ...labels],
    registers: [registry],
  });
  const depth = new Gauge(about('queue_depth', 'Attempts that wait for a runner.', 'pool'));
  const oldest = new Gauge(
    about('queue_oldest_seconds', 'How long the oldest of them has waited.', 'pool'),
  );
  const running = new Gauge(about('attempts_running', 'Attempts that a runner holds.', 'pool'));
  const started = new Counter(
    about('attempts_started_total', 'Attempts that a runner has taken.', 'pool'),
  );
  const waited = new Counter(
    about('queue_wait_seconds_total', 'How long they waited for it.', 'pool'),
  );
  const ended = new Counter(
    about('attempts_total', 'Attempts that have ended.', 'pool', 'outcome'),
  );
  const tokens = new Counter(about('tokens_total', 'Model tokens.', 'kind'));
  const cost = new Counter(about('cost_usd_total', 'What providers said that it cost.'));
  const requests = new Gauge(about('requests_open', 'Gates and questions that wait for a person.'));
  new Gauge({
    ...about('runners_online', 'Runners on other machines that are in touch.'),
    labelNames: [],
  }).set(await db.runner.count({ where: { lastSeenAt: { gt: onlineSince() } } }));

  for (const { id: project } of await db.project.findMany({
    where: { id: { in: projectsOf(person) } },
    select: { id: true },
  })) {
    const run = { projectId: project };
    requests.set({ project }, await db.request.count({ where: { run, status: 'open' } }));
    for (const pool of ['agent', 'check', 'command']) {
      for (const gauge of [depth, oldest, running]) gauge.set({ project, pool }, 0);
    }
    const groups = await db.attempt.groupBy({
      by: ['pool', 'status', 'ending'],
      where: { run },
      _count: { _all: true, waitSeconds: true },
      _min: { createdAt: true },
      _sum: {
        waitSeconds: true,
        inputTokens: true,
        outputTokens: true,
        cachedTokens: true,
        costUsd: true,
      },
    });
    for (const { pool, status, ending, _count: count, _min: first, _sum: sum } of groups) {
      const labels = { project, pool };
      if (status === 'ended') ended.inc({ ...labels, outcome: ending ?? 'unknown' }, count._all);
      else (status === 'queued' ? depth : running).inc(labels, count._all);
      if (status === 'queued' && first.createdAt) {
        oldest.set(labels, (Date.now() - first.createdAt.getTime()) / 1000);
      }
      started.inc(labels, count.waitSeconds);
      waited.inc(labels, Math.max(0, sum.waitSeconds ?? 0));
      cost.inc({ project }, sum.costUsd ?? 0);
      for (const kind of ['input', 'output', 'cached'] as const) {
        tokens.inc({ project, kind }, sum[`${kind}Tokens`] ?? 0);
      }
    }
  }
  return registry;
}
