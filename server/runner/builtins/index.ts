import type { Skill } from '../../model/definitions/skill';
import type { Outcome } from '../../model/run/outcome';
import { Refusal } from '../../text/refusal';
import type { Attempt } from '../attempt/context';
import { audit, refuseByDiff } from '../audit/audit';
import { judgeByChecks } from '../checks/checks';
import { currentCode } from '../workspace/advance';
import { characterise } from './characterise';
import { confine, runChanges } from './confine';
import { execute } from './executor';
import { adoptFeatures, readFeatures } from './features';
import { cite, judgeFindings } from './findings';
import { gitDiff } from './git-diff';
import { holdToFindings } from './hold-to-findings';
import { integrate } from './integrate';
import { land } from './land';
import { askAboutDependencies } from './new-dependencies';
import { preflight } from './preflight';
import { runReport } from './run-report';
import { serveApp } from './serve-app';
import { runShell } from './shell';
import { sync } from './sync';
import { tryBasics } from './try-basics';

/** The server holds the addresses and tokens, so it acts when the attempt reports back. */
const leaveToServer = async (): Promise<Outcome> => ({ kind: 'passed', outputs: {} });

const check = async (attempt: Attempt): Promise<Outcome> =>
  (await refuseByDiff(attempt)) ?? judgeByChecks(attempt, currentCode(attempt.job));

type Builtin = NonNullable<Skill['builtin']>;

/** Skills that are the harness's own code. None of them calls a model. */
const BUILTINS: Record<Builtin, (attempt: Attempt) => Promise<Outcome>> = {
  audit,
  checks: check,
  'adopt-features': adoptFeatures,
  characterise,
  cite,
  'hold-to-findings': holdToFindings,
  'new-dependencies': askAboutDependencies,
  'try-basics': tryBasics,
  confine,
  executor: execute,
  'merge-findings': judgeFindings,
  'read-features': readFeatures,
  'run-changes': runChanges,
  deliver: integrate,
  'git-diff': gitDiff,
  'im-notify': leaveToServer,
  'pr-comment': leaveToServer,
  land,
  preflight,
  'run-report': runReport,
  'serve-app': serveApp,
  shell: runShell,
  sync,
};

function stuckIfRefused(error: unknown): Outcome {
  if (error instanceof Refusal) return { kind: 'stuck', reason: error.text };
  throw error;
}

export const runBuiltin = (attempt: Attempt): Promise<Outcome> =>
  BUILTINS[attempt.job.skill.builtin as Builtin](attempt).catch(stuckIfRefused);
