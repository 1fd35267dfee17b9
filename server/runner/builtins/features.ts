import { z } from 'zod';
import { editTree } from '../../git/edit-files';
import type { Repository } from '../../git/repository';
import { type Story, storySchema } from '../../model/definitions/story';
import { type Job, textFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { FEATURE_LIST, readFeatureList, writeFeatureList } from '../../stories/feature-list';
import { readParameters } from '../../stories/parameters';
import { type Message, say } from '../../text/message';
import { type Attempt, keepCommit } from '../attempt/context';
import { currentCode } from '../workspace/advance';

const START_SCRIPT = 'init.sh';

async function blobOf(
  repository: Repository,
  commit: string,
  file: string,
): Promise<string | undefined> {
  const { code, stdout } = await repository.tryGit([
    'rev-parse',
    '--verify',
    '--quiet',
    `${commit}:${file}`,
  ]);
  return code === 0 ? stdout : undefined;
}

/**
 * The upload word for word if it has the form of a feature list, and else its stories in that form.
 */
function uploadedList({ inputs }: Job, stories: Story[], statesDependencies: boolean): string {
  const texts = inputs
    .filter(({ name }) => name.endsWith('.json'))
    .map(({ base64 }) => Buffer.from(base64, 'base64').toString());
  return (
    texts.find((text) => namesIn(text).length === stories.length) ??
    writeFeatureList(stories, statesDependencies)
  );
}

function namesIn(text: string | undefined): string[] {
  const read = readFeatureList(text);
  return read.kind === 'features' ? read.features.map(({ title }) => title) : [];
}

const TWO_LISTS = say(
  `The repository has a ${FEATURE_LIST} already, and it lacks features of the uploaded list. Commit the list that you want, and start again.`,
  `仓库中已有 ${FEATURE_LIST}，且缺少所上传列表中的部分功能。请提交你想使用的列表，然后重新开始。`,
);

export async function adoptFeatures(attempt: Attempt): Promise<Outcome> {
  const { job, repository, log } = attempt;
  const { listed, stories } = readParameters(job, {
    listed: z.array(storySchema).optional(),
    stories: z.array(storySchema).optional(),
  });
  const code = { ...currentCode(job) };
  const given = stories ?? listed;
  const uploaded = given && uploadedList(job, given, stories !== undefined);
  if (await blobOf(repository, code.head, FEATURE_LIST)) {
    log.note(`The repository's own ${FEATURE_LIST} is taken as it is.`);
  } else if (!uploaded) return { kind: 'passed', outputs: {} };
  else {
    const tree = await editTree(repository, code.head, [
      { file: FEATURE_LIST, append: uploaded.trimEnd() },
    ]);
    code.head = await repository.commit({
      tree,
      parents: [code.head],
      message: `Add ${FEATURE_LIST}`,
      author: job.origin.author,
    });
    await keepCommit(attempt, code.head);
  }
  const read = readFeatureList(await repository.readFile(code.head, FEATURE_LIST));
  if (read.kind === 'fault') return { kind: 'stuck', reason: read.reason, badInput: true };
  const held = new Set(read.features.map(({ title }) => title));
  if (namesIn(uploaded).some((name) => !held.has(name))) {
    return { kind: 'stuck', reason: TWO_LISTS, badInput: true };
  }
  const [list, script] = await Promise.all(
    [FEATURE_LIST, START_SCRIPT].map((file) => blobOf(repository, code.head, file)),
  );
  return { kind: 'passed', outputs: { list, ready: script ? true : undefined }, code };
}

export async function readFeatures({ job, repository, produced }: Attempt): Promise<Outcome> {
  const { kept, all_pass } = readParameters(job, {
    kept: z.string().optional(),
    all_pass: z.boolean().optional(),
  });
  const { head } = currentCode(job);
  const failed = (reason: Message): Outcome => ({
    kind: 'failed',
    outputs: {},
    reason,
    detail: reason.en,
  });
  if (kept && kept !== (await blobOf(repository, head, FEATURE_LIST))) {
    return failed(
      say(
        `${FEATURE_LIST} was there before, and may not change. \`git cat-file blob ${kept}\` prints it.`,
        `${FEATURE_LIST} 原本已存在，不得修改。`,
      ),
    );
  }
  const text = await repository.readFile(head, FEATURE_LIST);
  const read = readFeatureList(text);
  if (read.kind === 'fault') return failed(read.reason);
  const { features } = read;
  produced.artifacts.push(textFile(FEATURE_LIST, text ?? ''));
  if (all_pass) {
    const skipped = new Set(job.plan.filter((each) => each.skipped).map(({ story }) => story.id));
    const failing = features
      .filter(({ id, done }) => !done && !skipped.has(id))
      .map(({ id }) => id)
      .join(', ');
    return failing
      ? failed(say(`These features do not pass: ${failing}`, `以下功能尚未通过：${failing}`))
      : { kind: 'passed', outputs: { passing: features.filter(({ done }) => done).length } };
  }
  if (!kept && features.some(({ done }) => done)) {
    return failed(
      say(
        'In a new list every "passes" is false. Only the harness sets it.',
        '新列表中所有“passes”都必须为 false，只有系统可以设置它。',
      ),
    );
  }
  if (!(await blobOf(repository, head, START_SCRIPT))) {
    return failed(say(`${START_SCRIPT} is missing.`, `缺少 ${START_SCRIPT}。`));
  }
  return {
    kind: 'passed',
    outputs: { features, to_build: features.filter(({ done }) => !done).length },
  };
}
