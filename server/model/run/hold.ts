import { type Message, say, verbatim } from '../../text/message';
import { formatDollars } from '../../text/money';
import { personName } from '../../text/person-name';
import type { BudgetScope, Spend } from '../settings/limits';

/**
 * Something beyond a step's own work that keeps it from starting. Without `until`, only a person
 * lifts it.
 */
export type Hold =
  /** `now` ends the attempts that are under way too, keeping their edits. */
  | { kind: 'paused'; by: string; now?: boolean }
  | { kind: 'cancelled'; by: string }
  | { kind: 'provider'; agent: string; cause: Message; until?: number }
  | { kind: 'budget'; scope: BudgetScope; path: string; unit: keyof Spend; limit: number };

export const endsByItself = (hold: Hold): boolean =>
  hold.kind === 'provider' && hold.until !== undefined;

export const formatAmount = (unit: keyof Spend, amount: number): Message =>
  unit === 'usd'
    ? verbatim(formatDollars(amount))
    : say(`${amount.toLocaleString('en')} tokens`, `${amount.toLocaleString('en')} token`);

export function describeHold(hold: Hold): Message {
  switch (hold.kind) {
    case 'paused':
      return say(`Paused by ${hold.by}`, `已由 ${personName(hold.by).zh} 暂停`);
    case 'cancelled':
      return say(`Cancelled by ${hold.by}`, `已由 ${personName(hold.by).zh} 取消`);
    case 'provider': {
      const { agent, cause, until } = hold;
      if (until === undefined) {
        return say(
          `${agent} is paused until you resume the run. ${cause.en}`,
          `${agent} 已暂停，需要你手动继续。${cause.zh}`,
        );
      }
      const time = `${new Date(until).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
      return say(
        `${agent} is paused until ${time}, and then goes on by itself. ${cause.en}`,
        `${agent} 暂停至 ${time}，届时自动继续。${cause.zh}`,
      );
    }
    case 'budget': {
      const { en, zh } = formatAmount(hold.unit, hold.limit);
      const [who, whoZh] =
        hold.scope === 'run' ? ['The run', '本次运行'] : [hold.path, `${hold.path} `];
      return say(
        `${who} has reached its budget of ${en}. Raise it to go on.`,
        `${whoZh}已用完 ${zh} 的预算，提高预算后可继续。`,
      );
    }
  }
}
