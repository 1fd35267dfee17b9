import { formatAmount } from '../model/run/hold';
import type { Api } from '../system/api-client';
import { type Message, joinMessages, say } from '../text/message';

function amounts({ usd, tokens }: { usd: number | null; tokens: number | null }): Message {
  const unknown = say('unknown', '未知');
  return joinMessages(
    [
      usd === null ? unknown : formatAmount('usd', usd),
      tokens === null ? unknown : formatAmount('tokens', tokens),
    ],
    ' / ',
  );
}

export async function describeBudget(api: Api, runId: string): Promise<Message> {
  const { budget, spent, estimate } = await api.steering.budget.query({ runId });
  const used = amounts(spent);
  const allowed = amounts({ usd: budget.run_usd, tokens: budget.run_tokens });
  const line = say(
    `Budget: ${allowed.en}. Spent: ${used.en}.`,
    `预算：${allowed.zh}。已用：${used.zh}。`,
  );
  if (!estimate) return line;
  const { en, zh } = amounts(estimate);
  const basis =
    estimate.samples > 0
      ? say(`from ${estimate.samples} landed stories`, `依据 ${estimate.samples} 个已合入的故事`)
      : say('assumed, with no history yet', '尚无历史数据，按假设值');
  return joinMessages(
    [line, say(`Estimate: ${en} (${basis.en}).`, `预估：${zh}（${basis.zh}）。`)],
    ' ',
  );
}
