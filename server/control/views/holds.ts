import { nodesOf } from '../../engine/state';
import { type Hold, describeHold } from '../../model/run/hold';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

export interface HoldView {
  kind: Hold['kind'] | 'disk' | 'slowed' | 'runner';
  reason: Message;
  /** For a budget: the setting that was reached. */
  setting?: string;
  until?: number;
}

const HOLDS_SHOWN = 20;

const holdView = (hold: Hold): HoldView => ({
  kind: hold.kind,
  reason: describeHold(hold),
  setting: hold.kind === 'budget' ? `${hold.scope}_${hold.unit}` : undefined,
  until: hold.kind === 'provider' ? hold.until : undefined,
});

/** Whatever holds back the run as a whole. */
export function holdViews(
  { diskFull }: Control,
  { snapshot, decision, status }: LiveRun,
): HoldView[] {
  if (status === 'done') return [];
  const { halt, providers = {} } = nodesOf(snapshot.state).run;
  const views = [...(halt ? [halt] : []), ...decision.holds.slice(0, HOLDS_SHOWN)].map(holdView);
  if (status !== 'running') return views;
  for (const [agent, { limit }] of Object.entries(providers)) {
    const count = Math.floor(limit ?? 0);
    if (count > 0) {
      views.push({
        kind: 'slowed',
        reason: say(
          `${agent} is slowed to ${count} at once after failures, and speeds up as it succeeds.`,
          `${agent} 因多次失败降为同时 ${count} 个，成功后会逐步恢复。`,
        ),
      });
    }
  }
  return diskFull ? [{ kind: 'disk', reason: diskFull }, ...views] : views;
}
