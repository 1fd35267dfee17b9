import fs from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Rule } from '../../model/definitions/permissions';
import { OWN_FILE } from '../../model/definitions/skill-options';
import type { Job } from '../../model/protocol/job';
import type { Code, Outcome } from '../../model/run/outcome';
import { packageFile } from '../../system/package-root';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { writeScripts } from '../attempt/skill-folder';
import { describeExit, launch, shell, succeeded } from '../workspace/launcher';
import { ensureSetup } from '../workspace/setup';
import type { Workspace } from '../workspace/workspace';
import { pathMatcher } from './paths';

const BLOCKS = 2;
const CANNOT_RUN = [126, 127];
const DEFAULT_SECONDS = 60;

/** `broken`: the rule's command cannot be run at all, which no agent can mend. */
interface Objection {
  rule: string;
  text: string;
  broken: boolean;
}

const rulesFor = ({ settings, skill }: Job, when: Rule['when']): Rule[] =>
  (settings.rules ?? []).filter(
    (rule) => rule.when === when && (rule.skills?.includes(skill.name) ?? skill.effect === 'write'),
  );

/** The rules' files as they were frozen with the run, in a folder that no child can write. */
async function ruleFolder({ ruleFiles = {} }: Job, { scratch }: Workspace): Promise<string> {
  const folder = await fs.mkdtemp(path.join(scratch, 'rules-'));
  await writeScripts(folder, ruleFiles);
  return folder;
}

/** Only exit status 0 lets the work through. */
async function consult(
  attempt: Attempt,
  workspace: Workspace,
  rule: Rule,
  { input, file }: { input: string; file?: string },
): Promise<Objection | undefined> {
  const { job } = attempt;
  const script = rule.run.replace(
    OWN_FILE,
    (_, quote: string, name: string) => `"$HARNESS_RULES"${quote}/${name}`,
  );
  const env = {
    HARNESS_RULES: await ruleFolder(job, workspace),
    HARNESS_RULE_LIBRARY: pathToFileURL(packageFile('dist/rule-library.js')).href,
    HARNESS_FILE: file ?? '',
    HARNESS_SKILL: job.skill.name,
    HARNESS_OUT: workspace.output,
  };
  let said = '';
  const onStderr = (text: string): void => void (said = (said + text).slice(-10_000));
  const exit = await launch(attempt, workspace, {
    ...shell(script),
    env,
    input,
    onStderr,
    timeout: rule.timeout ?? DEFAULT_SECONDS,
  });
  if (succeeded(exit)) return undefined;
  const blocks = exit.kind === 'exited' && exit.code === BLOCKS;
  const text = `The project's rule "${rule.name}" ${blocks ? 'refuses' : 'could not judge'} ${file ?? 'this work'}: ${said.trim()}${blocks ? '' : `\n${describeExit(exit)}`}`;
  return {
    rule: rule.name,
    text,
    broken:
      exit.kind === 'notStarted' || (exit.kind === 'exited' && CANNOT_RUN.includes(exit.code)),
  };
}

export async function ruleAgainstWrite(
  attempt: Attempt,
  workspace: Workspace,
  file: string,
  content: () => Promise<string>,
): Promise<Objection | undefined> {
  for (const rule of rulesFor(attempt.job, 'before_write').filter(({ paths }) =>
    pathMatcher(paths)(file),
  )) {
    const objection = await consult(attempt, workspace, rule, { file, input: await content() });
    if (objection) return objection;
  }
  return undefined;
}

async function objectionsTo(
  attempt: Attempt,
  workspace: Workspace,
  code: Code,
): Promise<Objection[]> {
  const { job, repository } = attempt;
  const writes = job.skill.effect === 'write';
  const changed = await repository.changedFiles(code.base, code.head);
  const before = writes ? rulesFor(job, 'before_write') : [];
  const after = rulesFor(job, 'after_step').filter(
    ({ paths }) => !paths || changed.some(pathMatcher(paths)),
  );
  const files = changed.filter((file) => before.some(({ paths }) => pathMatcher(paths)(file)));
  if (files.length + after.length === 0) return [];

  async function consultAll(place: Workspace): Promise<Objection[]> {
    const found: (Objection | undefined)[] = [];
    // The hook has seen none of the writes that a command made, or that an agent without a hook
    // did.
    for (const file of files) {
      found.push(
        await ruleAgainstWrite(
          attempt,
          place,
          file,
          async () => (await repository.readFile(code.head, file)) ?? '',
        ),
      );
    }
    for (const rule of after) {
      found.push(
        await consult(attempt, place, rule, { input: changed.map((file) => `${file}\n`).join('') }),
      );
    }
    return found.filter((objection) => objection !== undefined);
  }
  if (!writes) return consultAll(workspace);
  return attempt.machine.workspaces.use(attempt, 'check', code, async (clean) => {
    await ensureSetup(attempt, clean, code.head);
    return consultAll(clean);
  });
}

/** Holds a pass to the project's rules. A writer's commit is judged on a clean checkout. */
export async function judgeByRules(
  attempt: Attempt,
  workspace: Workspace,
  claimed: Outcome,
): Promise<Outcome> {
  if (claimed.kind !== 'passed' || !claimed.code || !attempt.job.settings.rules?.length) {
    return claimed;
  }
  const objections = await objectionsTo(attempt, workspace, claimed.code);
  if (objections.length === 0) return claimed;
  const broken = objections.find((objection) => objection.broken);
  if (broken) {
    return {
      kind: 'stuck',
      reason: say(
        `${broken.text}\nMend its command under "rules", and start a new run.`,
        `规则“${broken.rule}”的命令无法运行。请在“rules”中修正后重新发起运行。\n${broken.text}`,
      ),
    };
  }
  const detail = objections.map(({ text }) => text).join('\n\n');
  const reason = say(detail.slice(0, 500), `未通过项目规则：${detail.slice(0, 500)}`);
  return {
    kind: 'failed',
    overruled: true,
    outputs: { ...claimed.outputs, status: 'FAIL' },
    code: claimed.code,
    detail,
    reason,
  };
}
