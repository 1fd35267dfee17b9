import { z } from 'zod';
import { trailTo } from '../../engine/step-state';
import { roleSchema } from '../../model/people/account-fields';
import type { Project } from '../../store/database';
import { type Message, say, verbatim } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { reviewView } from '../gates/votes';
import { ROLE_NAMES } from '../people/access';
import { settingChanges } from '../people/audit-details';
import type { Account } from '../people/audit-log';
import { approvalsOf } from '../people/reviewers';

const field = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

/** The fields by which procedures name their objects. The input has not been checked yet. */
const namesSchema = z
  .object({
    projectId: field(z.string()),
    runId: field(z.string()),
    requestId: field(z.string()),
    tokenId: field(z.string()),
    id: field(z.string()),
    path: field(z.string()),
    email: field(z.string().trim().toLowerCase()),
    name: field(z.string()),
    role: field(roleSchema),
    archived: field(z.boolean()),
    replace: field(z.boolean()),
    decision: field(z.object({ kind: z.string() })),
  })
  .catch({});
type Names = z.infer<typeof namesSchema>;

const EXCERPT = 80;

/** What an act concerns, as it is before the act. */
async function objectsOf({ db }: Control, action: string, names: Names) {
  const { runId, tokenId, email, id } = names;
  const run = runId
    ? await db.run.findUnique({ where: { id: runId }, select: { title: true, projectId: true } })
    : null;
  const projectId = run?.projectId ?? names.projectId;
  return {
    run,
    project: projectId ? await db.project.findUnique({ where: { id: projectId } }) : null,
    token: tokenId ? await db.apiToken.findUnique({ where: { id: tokenId } }) : null,
    member: email ? await db.membership.findFirst({ where: { projectId, user: { email } } }) : null,
    memory:
      id && action === 'memory.remove'
        ? await db.memory.findFirst({ where: { id, projectId } })
        : null,
  };
}
type Objects = Awaited<ReturnType<typeof objectsOf>>;

function sentenceOf(action: string, names: Names, objects: Objects): Message | undefined {
  const { email, name, role, archived, replace } = names;
  const { member, token } = objects;
  const project = objects.project?.name;
  const memory = objects.memory?.text.slice(0, EXCERPT);
  const roleInChinese = role && ROLE_NAMES[role];
  const formerInChinese = member && ROLE_NAMES[member.role];
  const sentences: Record<string, Message> = {
    'people.invite': say(`invited ${email} as ${role}`, `邀请 ${email} 担任${roleInChinese}`),
    'people.withdraw': say(`withdrew the invitation of ${email}`, `撤回了对 ${email} 的邀请`),
    'people.setRole': role
      ? say(
          `changed the role of ${email} from ${member?.role} to ${role}`,
          `将 ${email} 的角色从${formerInChinese}改为${roleInChinese}`,
        )
      : say(`removed ${email} from ${project}`, `将 ${email} 移出了 ${project}`),
    'people.remove': say(`deleted the account of ${email}`, `删除了 ${email} 的账户`),
    'people.signInLink': say(`made a sign-in link for ${email}`, `为 ${email} 生成了登录链接`),
    'account.revokeToken': say(
      `revoked the API token ${token?.name}`,
      `吊销了 API 令牌 ${token?.name}`,
    ),
    'upkeep.delete': say(`deleted the project ${project}`, `删除了项目 ${project}`),
    'upkeep.archive': archived
      ? say(`archived the project ${project}`, `归档了项目 ${project}`)
      : say(`restored the project ${project}`, `恢复了项目 ${project}`),
    'variables.remove': say(`removed the variable ${name}`, `删除了变量 ${name}`),
    'memory.remove': say(`removed "${memory}" from the memory`, `删除了记忆“${memory}”`),
    'fleet.add': replace
      ? say(`replaced the runner ${name}`, `替换了执行器 ${name}`)
      : say(`added the runner ${name}`, `添加了执行器 ${name}`),
    'fleet.revoke': say(`revoked the runner ${name}`, `吊销了执行器 ${name}`),
  };
  return sentences[action];
}

const GATES = new Map([
  ['plan', say('the plan', '计划')],
  ['design', say('the design', '设计')],
  ['delivery', say('the delivery', '交付')],
]);
const VERBS = new Map([
  ['approved', say('approved', '批准了')],
  ['rejected', say('rejected', '驳回了')],
  ['answered', say('answered a question at', '回答了问题：')],
]);

/** Such as "approved the delivery of Cart (1 of 2)". */
async function decisionAccount(control: Control, actorId: string, names: Names, title = '') {
  const request = await control.db.request.findUniqueOrThrow({ where: { id: names.requestId } });
  const { path, runId } = request;
  const run = await loadRun(control, runId);
  const trail = trailTo(run.decision.steps, path);
  const gate = trail.at(-1);
  const story = trail.findLast(({ item }) => item)?.item?.id;
  const step = gate?.step.title ?? verbatim(gate?.step.id ?? path);
  const what = GATES.get(gate?.step.gate ?? '') ?? say(`the step "${step.en}"`, `步骤“${step.zh}”`);
  const whose = story ? say(`${story} in ${title}`, `${title} 中 ${story}`) : verbatim(title);
  const verb = VERBS.get(names.decision?.kind ?? '') ?? verbatim('');

  const approvals = names.decision?.kind === 'approved' ? approvalsOf(request) : [];
  const position = approvals.findIndex(({ id }) => id === actorId) + 1;
  const review = gate && reviewView(run, gate, []);
  let count = verbatim('');
  if (approvals[position - 1]?.override) {
    count = say(', overriding its reviewers', '（越过审阅人）');
  } else if (position > 0 && review) {
    count = say(` (${position} of ${review.needed})`, `（${position}/${review.needed}）`);
  }
  const sentence = say(
    `${verb.en} ${what.en} of ${whose.en}${count.en}`,
    `${verb.zh} ${whose.zh} 的${what.zh}${count.zh}`,
  );
  return { sentence, path };
}

function settingsOf(project: Project | null): object {
  const { name, reference, instructions, config, allowedPorts } = project ?? {};
  return { name, reference, instructions, allowedPorts, ...(config as object) };
}

/**
 * Call it before an act, while what the act deletes or changes is still there. The function that it
 * gives words the act once that has succeeded.
 */
export async function prepareAccount(
  control: Control,
  actorId: string,
  action: string,
  input: unknown,
): Promise<() => Promise<Account>> {
  const names = namesSchema.parse(input);
  const objects = await objectsOf(control, action, names);
  const { project, run } = objects;
  return async () => {
    const account = { project: project?.name, run: run?.title, path: names.path };
    if (action === 'runs.decide') {
      return { ...account, ...(await decisionAccount(control, actorId, names, run?.title)) };
    }
    if (project && (action === 'projects.update' || action === 'repository.allowPorts')) {
      const after = await control.db.project.findUnique({ where: { id: project.id } });
      return { ...account, changes: settingChanges(settingsOf(project), settingsOf(after)) };
    }
    return { ...account, sentence: sentenceOf(action, names, objects) };
  };
}
