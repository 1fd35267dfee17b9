import type { Job } from '../../model/protocol/job';
import { checkSeconds } from '../../model/run/baseline';
import type { Code } from '../../model/run/outcome';
import { judgeResult } from '../../stories/guards/result';
import { slipInTests } from '../proof/acceptance';
import type { Workspace } from '../workspace/workspace';
import { collectArtifacts } from './artifacts';
import type { Attempt } from './context';

const MOST_REFUSALS = 2;
/** An agent waits for the answer to its result, and not for ever. */
const QUICK_CHECKS_SECONDS = 300;

/** Looks at a result while its agent is still there, so that a slip costs a turn and no more. */
export class SlipCheck {
  private readonly complaints: string[] = [];

  constructor(
    private readonly attempt: Attempt,
    private readonly workspace: Workspace,
    private readonly code: Code,
  ) {}

  /** The job as it is once its agent has heard these complaints. */
  get job(): Job {
    const { job } = this.attempt;
    return {
      ...job,
      task: { ...job.task, complaint: this.complaints.at(-1) ?? job.task.complaint },
    };
  }

  /** What the agent must mend before it hands its result in again, if anything. */
  readonly objection = async (result: unknown): Promise<string | undefined> => {
    if (this.complaints.length >= MOST_REFUSALS) return undefined;
    const { job, code } = this;
    const artifacts = await collectArtifacts(this.attempt, this.workspace);
    const judged = judgeResult(job, result, artifacts);
    const slip =
      judged.kind === 'passed' && checkSeconds(job.baseline) <= QUICK_CHECKS_SECONDS
        ? await slipInTests({ ...this.attempt, job, produced: { artifacts } }, { ...judged, code })
        : judged;
    if (slip?.kind !== 'error') return undefined;
    this.complaints.push(slip.reason.en);
    return slip.reason.en;
  };
}
