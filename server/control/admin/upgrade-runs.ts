import { upgradeDefinitions } from '../../definitions/upgrade';
import { type Transaction, json } from '../../store/database';
import { type Values, isRecord } from '../../text/expressions/references';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { RUN_FORMAT } from '../core/stored-run';
import { addToBacklog } from '../memory/backlog';

function renameKey(value: unknown, from: string, to: string): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key === from ? to : key, each]),
  );
}

/**
 * Format 1 said `setback` and `lineage`. Steps' outputs may use any key, so only the harness's own
 * records are touched.
 */
function upgradeNode(stored: unknown): Values {
  const node = renameKey(stored, 'setback', 'retryState') as Values;
  const withGeneration = (value: unknown): unknown => renameKey(value, 'lineage', 'codeGeneration');
  for (const key of ['attempt', 'interrupted', 'byHand', 'code', 'landed']) {
    node[key] = withGeneration(node[key]);
  }
  if (isRecord(node.stopped)) {
    node.stopped = { ...node.stopped, taken: withGeneration(node.stopped.taken) };
  }
  return node;
}

async function upgradeRun(control: Control, tx: Transaction, runId: string): Promise<void> {
  const run = await tx.run.findUniqueOrThrow({ where: { id: runId }, include: { nodes: true } });
  for (const { path, state } of run.nodes) {
    await tx.node.updateMany({ where: { runId, path }, data: { state: json(upgradeNode(state)) } });
  }
  const definitions = json(await upgradeDefinitions(run.definitions));
  await tx.run.updateMany({ where: { id: runId }, data: { definitions, format: RUN_FORMAT } });
  if (run.format > 1 || !run.endedAt) return;
  // Format 1 had no backlog. A damaged run says so when it is opened, and must not stop the server.
  const ended = await loadRun(control, runId, tx).catch(() => undefined);
  if (ended) await addToBacklog(tx, ended);
}

/**
 * Brings stored runs to the current format, each in one transaction. No digest changes, so nothing
 * is done again.
 */
export async function upgradeRuns(control: Control): Promise<void> {
  const { db } = control;
  const old = await db.run.findMany({
    where: { format: { lt: RUN_FORMAT } },
    select: { id: true },
    orderBy: { createdAt: 'asc' },
  });
  for (const { id } of old) await db.$transaction((tx) => upgradeRun(control, tx, id));
}
