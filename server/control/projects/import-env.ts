import { existsSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'dotenv';
import { servicePorts } from '../../model/settings/ports';
import { namesStatefulService, proposeServices } from '../../model/settings/stateful';
import { VARIABLE_REFERENCE, variableSchema } from '../../model/settings/variable';
import type { Project } from '../../store/database';
import { readIfThere } from '../../system/files';
import { belongsToApp, looksSecret } from '../../model/settings/env-file';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { allowPorts, allowedPortsOf } from './allowed-services';
import { fetchTip } from './origin-tip';
import { getProject } from './projects';
import { listVariables, setVariable } from './variables';

/** Later ones win, so that tests get the test database. */
const ENV_FILES = ['.env', '.env.test'];

/** The command line follows a line that `isWithheld` with the flag that imports its variables. */
type ReportLine = Message & { isWithheld?: boolean };

const HEADINGS = {
  secret: say('Imported as secrets', '已作为密钥导入'),
  plain: say('Imported', '已导入'),
  kept: say('Already set, and left as they are', '已存在，保持不变'),
  withheld: say(
    'Not imported, since agents could change or empty the data behind them. The owner can choose each by name',
    '未导入，因为智能体可能修改或清空其中的数据。所有者可按名称选择导入',
  ),
  skipped: say(
    'Not imported, being empty, too long, or a setting of the harness or the toolchain',
    '未导入（为空、过长，或属于系统及工具链的设置）',
  ),
};

/**
 * Adds the variables of a `.env` file's text to a project, and says what became of each, by name
 * only. One that leads to a service with data is added only if it is among `chosen`.
 */
export async function importEnv(
  control: Control,
  projectId: string,
  text: string,
  chosen: string[] = [],
): Promise<ReportLine[]> {
  const project = await getProject(control, projectId);
  const [tip, existing] = await Promise.all([
    fetchTip(control, project, project.baseBranch),
    listVariables(control, projectId),
  ]);
  // A value that is in git, such as a password in docker-compose.yml, is no secret, and guarding it
  // would refuse honest commits.
  const isCommitted = async (value: string): Promise<boolean> =>
    tip !== undefined &&
    !value.includes('\n') &&
    (
      await control
        .repositoryOf(projectId)
        .tryGit(['grep', '-qF', '-f', '-', tip], { input: value })
    ).code === 0;

  const fates: Record<keyof typeof HEADINGS, string[]> = {
    secret: [],
    plain: [],
    kept: [],
    withheld: [],
    skipped: [],
  };
  const values = new Map(Object.entries(parse(text)));
  requireAmong(values, chosen);
  const secrets: string[] = [];
  for (const [name, written] of values) {
    const value = written.replace(
      VARIABLE_REFERENCE,
      (reference, other: string) => values.get(other)?.slice(0, 32_001) ?? reference,
    );
    values.set(name, value);
    const isUsable =
      value !== '' && belongsToApp(name) && variableSchema.safeParse({ name, value }).success;
    const kind =
      isUsable &&
      (secrets.some((secret) => value.includes(secret)) ||
        (looksSecret(name, value) && !(await isCommitted(value))))
        ? 'secret'
        : 'plain';
    if (kind === 'secret') secrets.push(value);
    const isWithheld = namesStatefulService(name, value) && !chosen.includes(name);
    const ifNew = isWithheld ? 'withheld' : kind;
    const ifUsable = existing.some((variable) => variable.name === name) ? 'kept' : ifNew;
    const fate = isUsable ? ifUsable : 'skipped';
    fates[fate].push(name);
    if (fate === kind) await setVariable(control, projectId, { name, value, kind });
  }
  const report = Object.entries(HEADINGS).flatMap(([fate, { en, zh }]) => {
    const names = fates[fate as keyof typeof HEADINGS].join(', ');
    const line = say(`${en}: ${names}`, `${zh}：${names}`);
    return names ? [{ ...line, isWithheld: fate === 'withheld' }] : [];
  });
  const among = (names: string[]) => [...values].filter(([name]) => names.includes(name));
  const proposal = fates.withheld.length > 0 ? [proposeServices(among(fates.withheld))] : [];
  return [...report, ...(await openPortsOf(control, project, among(chosen))), ...proposal];
}

function requireAmong(values: Map<string, string>, chosen: string[]): void {
  const absent = chosen.filter((name) => !values.has(name)).join(', ');
  if (absent) throw new Refusal(say(`The file does not set ${absent}.`, `文件中没有 ${absent}。`));
}

/** A service that the owner chose would be of no use behind a closed port. */
async function openPortsOf(control: Control, project: Project, chosen: [string, string][]) {
  const ports = servicePorts(Object.fromEntries(chosen));
  if (ports.length === 0) return [];
  await allowPorts(control, project.id, [...allowedPortsOf(project), ...ports]);
  const list = ports.join(', ');
  return [
    say(`Opened to the sandbox, on this machine: port ${list}`, `已向沙箱开放本机端口：${list}`),
  ];
}

export async function importEnvFromCheckout(
  control: Control,
  projectId: string,
  chosen?: string[],
): Promise<ReportLine[]> {
  const { kind, location } = await getProject(control, projectId);
  const texts =
    kind === 'local'
      ? await Promise.all(ENV_FILES.map((name) => readIfThere(path.join(location, name))))
      : [];
  return texts.some(Boolean)
    ? importEnv(control, projectId, texts.join('\n'), chosen)
    : [say('There is no .env to import.', '没有可导入的 .env。')];
}

/** A run never imports by itself: the file may hold keys that agents should not have. */
export async function noticeOfEnvFile(
  { db }: Control,
  { id: projectId, kind, location }: Project,
  tracked: string[],
): Promise<ReportLine[]> {
  if (
    kind !== 'local' ||
    tracked.includes('.env') ||
    !existsSync(path.join(location, '.env')) ||
    (await db.variable.count({ where: { projectId } })) > 0
  ) {
    return [];
  }
  return [
    say(
      'Your .env is not in git, so agents and checks run without it. If they need it, import it with "harness setup" or in the project\'s settings.',
      '你的 .env 不在 git 中，智能体和检查都不会用到它。如有需要，请通过“harness setup”或在项目设置中导入。',
    ),
  ];
}
