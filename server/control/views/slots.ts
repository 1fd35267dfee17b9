import type { Ready } from '../../engine/evaluate/evaluation';
import { nodesOf } from '../../engine/state';
import type { Pool } from '../../model/definitions/skill';
import { type Message, joinMessages, say, verbatim } from '../../text/message';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { credentialOf } from '../dispatch/credentials';
import { titlesIn } from './titles';

const NAMED_HOLDERS = 4;

const SLOTS = {
  agent: say('an agent slot', '智能体名额'),
  command: say('a command slot', '命令名额'),
  check: say('a check slot', '检查名额'),
  landing: say('a landing slot', '合入名额'),
  provider: say("a slot within the provider's rate limit", '服务商限流内的名额'),
};

interface Holder {
  run: LiveRun;
  pool: Pool;
  lands: boolean;
  credential?: string;
  /** Absent if the reader may not see its project. */
  name?: Message;
}

async function holdersOf(control: Control, runId: string, among?: string[]): Promise<Holder[]> {
  const attempts = await control.db.attempt.findMany({
    where: { status: { in: ['queued', 'running', 'stopping'] } },
    orderBy: { createdAt: 'asc' },
    select: {
      path: true,
      itemId: true,
      pool: true,
      skill: true,
      agent: true,
      run: { select: { id: true, title: true } },
    },
  });
  return Array.fromAsync(
    attempts,
    async ({ path, itemId, pool, skill, agent, run: { id, title } }) => {
      const run = await loadRun(control, id);
      const { definitions } = run.snapshot;
      const own = itemId ? verbatim(itemId) : (titlesIn(definitions).steps[path] ?? verbatim(path));
      const name = id === runId ? own : say(`${own.en} of “${title}”`, `“${title}”的 ${own.zh}`);
      return {
        run,
        pool,
        lands: definitions.skills[skill]?.effect === 'land',
        credential: credentialOf(run, agent),
        name: !among || among.includes(run.projectId) ? name : undefined,
      };
    },
  );
}

/** Checks share their slots with all runs. Agents and commands have their run's. */
function slotFor(run: LiveRun, { pool, attempt }: Ready, all: Holder[]): [Message, Holder[]] {
  const inPool = all.filter((holder) => holder.pool === pool);
  if (pool === 'check') {
    const lands = attempt.effect === 'lands';
    return [SLOTS[lands ? 'landing' : 'check'], inPool.filter((holder) => holder.lands === lands)];
  }
  const own = inPool.filter((holder) => holder.run.id === run.id);
  if (pool === 'command' || own.length >= run.snapshot.settings.slots) return [SLOTS[pool], own];
  const credential = credentialOf(run, attempt.provider?.agent);
  const sharing = inPool.filter((holder) => holder.credential === credential);
  const isLimited = sharing.some((holder) => isSlowed(holder.run)) || isSlowed(run);
  return [SLOTS.provider, isLimited ? sharing : []];
}

const isSlowed = ({ snapshot }: LiveRun): boolean =>
  Object.values(nodesOf(snapshot.state).run.providers ?? {}).some(({ limit }) => limit);

function describe(slot: Message, holders: Holder[]): Message | undefined {
  if (holders.length === 0) return undefined;
  const names = holders.flatMap(({ name }) => name ?? []).slice(0, NAMED_HOLDERS);
  const rest = holders.length - names.length;
  if (names.length === 0) names.push(say('other projects', '其他项目'));
  else if (rest > 0) names.push(say(`${rest} more`, `另外 ${rest} 项`));
  return say(
    `Waiting for ${slot.en}, held by ${joinMessages(names, ', ').en}`,
    `等待${slot.zh}，占用者：${joinMessages(names, '、').zh}`,
  );
}

/**
 * For each step that is ready, by its path: which slot it waits for, and who holds those.
 * `among` are the projects that the reader may see; by default all.
 */
export async function slotWaits(
  control: Control,
  run: LiveRun,
  among?: string[],
): Promise<Map<string, Message>> {
  const { ready } = run.decision;
  const all = ready.length > 0 ? await holdersOf(control, run.id, among) : [];
  // Thousands of steps may wait, but only for a few kinds of slot.
  const reasons = new Map<string, Message | undefined>();
  const waits = new Map<string, Message>();
  for (const each of ready) {
    const kind = `${each.pool} ${each.attempt.effect} ${each.attempt.provider?.agent}`;
    if (!reasons.has(kind)) reasons.set(kind, describe(...slotFor(run, each, all)));
    const reason = reasons.get(kind);
    if (reason) waits.set(each.path, reason);
  }
  return waits;
}
