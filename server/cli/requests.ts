import type { Api, RunView } from '../system/api-client';
import { type Message, say } from '../text/message';
import { describeCommands } from './readiness';
import type { Session } from './session';
import { failureOf, workOf } from './step-text';
import { plannedLine } from './story-lines';
import { plain, words } from './terminal';

type Request = RunView['requests'][number];

const STORIES_SHOWN = 200;

function nextMove({ id }: RunView, request: Request): Message {
  const gate = `--gate ${request.id}`;
  if (request.kind === 'question') {
    return say(
      `${request.path} asks: ${request.question}\n  harness answer ${id} ${gate} "…"`,
      `${request.path} 提问：${request.question}\n  harness answer ${id} ${gate} "…"`,
    );
  }
  const commands = `  harness approve ${id} ${gate}\n  harness reject ${id} ${gate} --feedback "…"`;
  if (request.failure) {
    return say(
      `${request.path} still fails:\n${request.failure}\nApprove to go on regardless:\n${commands}`,
      `${request.path} 仍未通过：\n${request.failure}\n批准即表示仍然继续：\n${commands}`,
    );
  }
  return say(
    `${request.path} is waiting for review:\n${commands}`,
    `${request.path} 等待审批：\n${commands}`,
  );
}

async function describePlan(api: Api, runId: string, { path }: Request): Promise<string[]> {
  const plan = await api.plan.get.query({ runId });
  if (plan.path !== path) return [];
  const { stories, change, questions, assumptions } = plan;
  const under = (title: Message, lines: string[] = []): string[] =>
    lines.length > 0 ? [words(title), ...lines.map((line) => `  ${plain(line)}`)] : [];
  const shown = [
    ...stories.slice(0, STORIES_SHOWN).map(plannedLine),
    ...(stories.length > STORIES_SHOWN ? [`… +${stories.length - STORIES_SHOWN}`] : []),
  ];
  return [
    ...under(say('The plan:', '计划：'), shown),
    ...under(say('Added:', '新增：'), change?.added),
    ...under(say('Changed, and done again:', '已修改，将重做：'), change?.changed),
    ...under(say('Dropped:', '已移除：'), change?.dropped),
    ...under(say('It assumes:', '假设：'), assumptions),
    ...under(
      say('It asks (answer by rejecting the plan):', '待确认（驳回计划即可作答）：'),
      questions,
    ),
  ];
}

/** What a person at a terminal is asked to decide, and how. */
export async function describeRequest(
  session: Session,
  run: RunView,
  request: Request,
): Promise<string> {
  const isReview = request.kind === 'gate' && request.failure === undefined;
  const plan = isReview && run.hasPlan ? await describePlan(session.api, run.id, request) : [];
  const reports = isReview && plan.length === 0 ? await workOf(session, run.id, request.path) : [];
  const commands = request.commands ? [plain(describeCommands(request.commands))] : [];
  return [...plan, ...reports, ...commands, words(nextMove(run, request))].join('\n');
}

const BLOCKED_EXPLAINED = 3;

/** Why a run is blocked, and the ways on for its stories. */
export async function describeBlock(
  session: Session,
  { id, reason, stories, deliverable }: RunView,
): Promise<string> {
  const blocked = stories
    .filter(({ status, stopped }) => status === 'blocked' && !stopped?.branch)
    .slice(0, BLOCKED_EXPLAINED);
  const details = await Promise.all(
    blocked.map(async ({ id: story, path }) => [
      plain(`${story}:`),
      ...(await failureOf(session, id, path)),
      ...[`retry ${id} ${story} --note "…"`, `take ${id} ${story}`, `skip ${id} ${story}`].map(
        (move) => plain(`  harness ${move}`),
      ),
    ]),
  );
  const deliver = say(
    `To deliver what has landed: harness deliver ${id}`,
    `交付已合入的内容：harness deliver ${id}`,
  );
  return [
    ...(reason ? [words(reason)] : []),
    ...details.flat(),
    ...(deliverable && blocked.length > 0 ? [words(deliver)] : []),
  ].join('\n');
}
