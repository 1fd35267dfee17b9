import { filesWithMarkers } from '../../git/merge';
import { textFile } from '../../model/protocol/job';
import { PROMPT_ARTIFACT } from '../../model/run/artifacts';
import type { Code, Outcome } from '../../model/run/outcome';
import { claimSchema } from '../../model/run/outputs';
import { withEarlierDeclarations } from '../../stories/declarations';
import { judgeResult, unusable } from '../../stories/guards/result';
import { tidyPath } from '../../text/file-patterns';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { capabilitiesOf, runAgent } from '../agents';
import { judgeByRules } from '../policy/rules';
import { withLeftOut } from '../policy/screen';
import { proveCriteria } from '../proof/acceptance';
import { holdAcceptanceFiles } from '../proof/acceptance-files';
import { PREMATURE, advance, currentCode } from '../workspace/advance';
import { commitEdits, findCheckpoint, withCheckpoints } from '../workspace/checkpoint';
import { ensureSetup } from '../workspace/setup';
import type { Workspace } from '../workspace/workspace';
import { collectArtifacts } from './artifacts';
import { takeInByHand } from './by-hand';
import type { Attempt } from './context';
import { writeInputs } from './inputs';
import { withPreview } from './preview';
import { type Situation, writePrompt } from './prompt';
import { withoutEdits } from './read-only';
import { gatherReading } from './reading';
import { SlipCheck } from './slips';
import { validateClaim } from './validate-claim';
import { withWatchdog } from './watchdog';

type Start = Pick<Situation, 'conflicts' | 'resumed'> & { code: Code };

async function writersStart(attempt: Attempt): Promise<Start | undefined> {
  await attempt.machine.workspaces.rescue();
  const checkpoint = await findCheckpoint(attempt);
  const advanced = await advance(attempt, checkpoint ?? attempt.job.task.source.code?.head);
  if (!advanced) return undefined;
  const { code, conflicts } = advanced;
  const marked =
    code.base === code.head ? [] : await filesWithMarkers(attempt.repository, code.base, code.head);
  return {
    code,
    conflicts: [...new Set([...conflicts, ...marked])],
    resumed: checkpoint !== undefined,
  };
}

/**
 * A step that an agent does: from a commit and a folder of inputs, to a verdict and perhaps a
 * commit.
 */
export async function runAgentStep(attempt: Attempt): Promise<Outcome> {
  const { job, machine } = attempt;
  if (job.skill.effect === 'write' && job.task.source.byHand) {
    return takeInByHand(attempt, job.task.source.byHand);
  }
  const start =
    job.skill.effect === 'write'
      ? await writersStart(attempt)
      : { code: currentCode(job), conflicts: [], resumed: false };
  if (!start) return PREMATURE;
  try {
    const done = await machine.workspaces.use(attempt, 'agent', start.code, async (workspace) => {
      const slips = new SlipCheck(attempt, workspace, start.code);
      const worked = await work(attempt, workspace, start, slips);
      const claimed = await judgeByRules(attempt, workspace, worked);
      return { job: slips.job, outcome: await validateClaim(attempt, workspace, claimed) };
    });
    return await proveCriteria({ ...attempt, job: done.job }, done.outcome);
  } catch (error) {
    if (error instanceof Refusal) return { kind: 'stuck', reason: error.text };
    throw error;
  }
}

async function work(
  attempt: Attempt,
  workspace: Workspace,
  { code, ...start }: Start,
  slips: SlipCheck,
): Promise<Outcome> {
  const { job, produced } = attempt;
  const writes = job.skill.effect === 'write';
  const inputs = await writeInputs(attempt, workspace, code);
  const setupFailure = job.skill.setup
    ? await ensureSetup(attempt, workspace, code.head)
    : undefined;

  const reading = await gatherReading(attempt, workspace, code);

  const outcome = await withPreview(attempt, workspace, async (preview) => {
    const { role, brief } = writePrompt(job, {
      ...start,
      ...inputs,
      setupFailure,
      preview,
      folders: workspace,
      resultBy: capabilitiesOf(job).resultBy,
    });
    const sections = [brief, ...reading];
    const prompt = { role, brief: sections.join('\n\n') };
    produced.artifacts.push(textFile(PROMPT_ARTIFACT, `${prompt.role}\n\n${prompt.brief}`));
    const run = () =>
      withWatchdog(attempt, (watched) =>
        runAgent(watched, workspace, {
          prompt,
          sections,
          preview,
          conflicts: start.conflicts,
          objection: slips.objection,
        }),
      );
    const ending = await (writes
      ? withCheckpoints(attempt, workspace, { parent: code.head, conflicts: start.conflicts }, run)
      : withoutEdits(attempt, workspace, run));
    const artifacts = await collectArtifacts(attempt, workspace);
    produced.artifacts.push(...artifacts);
    return ending.kind === 'result' ? judgeResult(slips.job, ending.result, artifacts) : ending;
  });
  if (!('outputs' in outcome)) return outcome;
  if (!writes) return { ...outcome, code };

  const { commit, leftOut } = await commitEdits(attempt, workspace);
  const disputes = claimSchema.shape.disputes.parse(outcome.outputs.disputes) ?? [];
  const head = await holdAcceptanceFiles(attempt, commit, {
    disputed: disputes.map(({ path }) => tidyPath(path)),
    conflicts: start.conflicts,
  });
  const marked =
    outcome.kind === 'passed' && start.conflicts.length > 0
      ? await filesWithMarkers(attempt.repository, code.base, head)
      : [];
  if (marked.length > 0) {
    return unusable(
      say(
        `Conflict markers are left in ${marked.join(', ')}.`,
        `以下文件仍有冲突标记：${marked.join(', ')}。`,
      ),
    );
  }
  const changed = await attempt.repository.changedFiles(code.head, head);
  return withLeftOut(
    {
      ...outcome,
      outputs: { ...withEarlierDeclarations(job, outcome.outputs), changed },
      code: { base: code.base, head },
    },
    leftOut,
  );
}
