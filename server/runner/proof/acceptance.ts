import type { Replacement } from '../../git/edit-files';
import type { Criterion } from '../../model/definitions/fields';
import { textFile } from '../../model/protocol/job';
import { ACCEPTANCE_FOLDER } from '../../model/run/artifacts';
import type { Code, Outcome } from '../../model/run/outcome';
import { criteriaFieldOf } from '../../stories/guards/criteria';
import { unusable } from '../../stories/guards/result';
import { withProof } from '../../stories/proof';
import { tidyPath } from '../../text/file-patterns';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { describeFailures } from '../checks/checks';
import type { TestCase } from '../checks/junit';
import {
  type AcceptanceFiles,
  acceptanceFilesIn,
  asEntry,
  commitAcceptanceFiles,
  takeAcceptanceFiles,
} from './acceptance-files';
import { type AcceptanceVerdict, judgeAcceptance } from './acceptance-verdict';
import { findTested } from './grade';
import { resultsOfTest } from './observation';
import { Trial, readTestFiles } from './trial';

type Judged = Extract<Outcome, { kind: 'passed' | 'failed' }>;

const COMPLAINT_CHARACTERS = 6000;

/** The story's code with its acceptance tests. One that was disputed is back, unless it is withdrawn. */
async function addTests(attempt: Attempt, code: Code, { outputs }: Judged) {
  const earlier = await acceptanceFilesIn(attempt, code);
  const taken = await takeAcceptanceFiles(attempt, code, attempt.produced.artifacts, earlier);
  const withdrawn = [outputs.withdrawn ?? []]
    .flat()
    .map((file) => tidyPath(String(file)))
    .filter((file) => earlier.has(file) && !taken.has(file));
  const files: AcceptanceFiles = new Map(
    [...earlier, ...taken].filter(([file]) => !withdrawn.includes(file)),
  );
  const present = earlier.size > 0 ? await attempt.repository.listFiles(code.head) : [];
  const edits: Replacement[] = [
    ...[...files]
      .filter(([file]) => taken.has(file) || !present.includes(file))
      .map(([path, id]) => ({ path, to: asEntry(id) })),
    ...withdrawn.map((path) => ({ path, to: undefined })),
  ];
  return {
    paths: [...files.keys()],
    code: edits.length > 0 ? await commitAcceptanceFiles(attempt, code, files, edits) : code,
  };
}

/** So that each test's source can be read beside its criterion, those of earlier rounds too. */
async function keepSources(attempt: Attempt, commit: string, paths: string[]): Promise<void> {
  const { artifacts } = attempt.produced;
  const missing = paths.filter(
    (path) => !artifacts.some(({ name }) => name === ACCEPTANCE_FOLDER + path),
  );
  for (const { path, text } of await readTestFiles(attempt, commit, missing)) {
    artifacts.push(textFile(ACCEPTANCE_FOLDER + path, `${text}\n`));
  }
}

function complaintOf(verdict: Extract<AcceptanceVerdict, { kind: 'checksBroken' | 'neverRan' }>) {
  if (verdict.kind === 'checksBroken') {
    const output = describeFailures(verdict.runs).slice(-COMPLAINT_CHARACTERS);
    return say(
      `With the acceptance tests added, the project's checks fail for another reason than a criterion. The validator must mend its tests.\n\n${output}`,
      `加入验收测试后，项目的检查因与验收标准无关的原因而失败，需由验证者修正其测试。\n\n${output}`,
    );
  }
  const names = verdict.tests.map(({ file, name }) => `"${name}" in ${file}`).join(', ');
  return say(
    `The project's checks did not run these acceptance tests: ${names}. Each needs a file that its runner picks up, and the name that the runner reports.`,
    `项目的检查没有运行这些验收测试：${names}。文件须能被测试运行器发现，名称须与其报告的一致。`,
  );
}

function bugReport(claimed: Judged, trial: Trial, failures: TestCase[], paths: string[]) {
  const names = failures.map(({ name }) => name).join(', ') || paths.join(', ');
  const report = `These acceptance tests fail: ${names}. The validator wrote them from the story, and they are in your checkout: ${paths.join(', ')}. Make them pass. You cannot change them; if one asks for something that the story does not, name its file in \`disputes\` with the reason, and the validator rules.\n\n${describeFailures(trial.runs)}`;
  const isOwnFinding = claimed.kind === 'failed';
  return {
    kind: 'failed' as const,
    detail: isOwnFinding ? `${claimed.detail}\n\n${report}` : report,
    reason: isOwnFinding
      ? claimed.reason
      : say(`These acceptance tests fail: ${names}`, `以下验收测试未通过：${names}`),
  };
}

/** What a validator's tests did on the story, where it has any that can be run. */
async function tryTests(attempt: Attempt, claimed: Judged, field: string) {
  const { job, log } = attempt;
  const canRunTests = job.skill.effect === 'test' && job.settings.checks.test !== undefined;
  const { code, paths } =
    canRunTests && claimed.code
      ? await addTests(attempt, claimed.code, claimed)
      : { code: claimed.code, paths: [] as string[] };
  // A test of the coder's own proves nothing here.
  const criteria = ((claimed.outputs[field] ?? []) as Criterion[]).map(({ test, ...criterion }) => {
    const own = test && { ...test, file: tidyPath(test.file) };
    return own && paths.includes(own.file) ? { ...criterion, test: own } : criterion;
  });
  if (!code || paths.length === 0) return { code, criteria };

  log.note(`The acceptance tests: ${paths.join(', ')}`);
  const trial = await Trial.startInSuite(attempt, code, paths);
  const verdict = judgeAcceptance(trial.runs, trial.asItIs, criteria);
  return { code, criteria, tried: { code, paths, trial, verdict } };
}

/** A name that is still wrong after one reminder only leaves its criterion judged. */
function slipIn({ job }: Attempt, verdict: AcceptanceVerdict | undefined): Outcome | undefined {
  const isSlip =
    verdict?.kind === 'checksBroken' || (verdict?.kind === 'neverRan' && !job.task.complaint);
  return isSlip ? unusable(complaintOf(verdict)) : undefined;
}

/** What a validator must mend in the tests of its pass, if anything. */
export async function slipInTests(attempt: Attempt, claimed: Judged): Promise<Outcome | undefined> {
  const field = criteriaFieldOf(attempt.job.skill);
  return field
    ? slipIn(attempt, (await tryTests(attempt, claimed, field)).tried?.verdict)
    : undefined;
}

/**
 * Runs the tests that a validator handed in, and lets them overrule its word. They join the story's
 * commits, whether they pass or not.
 */
export async function proveCriteria(attempt: Attempt, claimed: Outcome): Promise<Outcome> {
  const field = criteriaFieldOf(attempt.job.skill);
  if (!field || (claimed.kind !== 'passed' && claimed.kind !== 'failed')) return claimed;
  const { code, criteria, tried } = await tryTests(attempt, claimed, field);
  const artifacts = attempt.produced.artifacts.map(({ name }) => name);
  const graded = (list: Criterion[], tested = new Set<number>()) => ({
    ...claimed.outputs,
    [field]: withProof(list, tested, artifacts),
  });
  if (!tried) return { ...claimed, code, outputs: graded(criteria) };

  const { paths, trial, verdict } = tried;
  await keepSources(attempt, tried.code.head, paths);
  if (verdict.kind === 'testsFail') {
    const fails = ({ test }: Criterion): boolean =>
      test !== undefined &&
      (verdict.failures.length === 0 ||
        resultsOfTest(trial.asItIs, test).some(({ status }) => status === 'failed'));
    const ruled = criteria.map((each) => (fails(each) ? { ...each, met: false } : each));
    const outputs = { ...graded(ruled), status: 'FAIL' };
    return { ...bugReport(claimed, trial, verdict.failures, paths), code, outputs };
  }
  if (claimed.kind === 'failed') {
    // The coder could not mend a test that breaks the checks, so the finding goes without it.
    const kept = verdict.kind === 'checksBroken' ? claimed.code : code;
    return { ...claimed, code: kept, outputs: graded(criteria) };
  }
  const slip = slipIn(attempt, verdict);
  if (slip) return slip;
  const tested = await findTested(attempt, tried.code, trial, criteria);
  return { ...claimed, code, outputs: graded(criteria, tested) };
}
