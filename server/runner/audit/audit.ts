import { z } from 'zod';
import { hasSlowChecks } from '../../model/run/baseline';
import type { Outcome } from '../../model/run/outcome';
import { type AuditOutputs, type Exception, NO_CLAIM } from '../../model/run/outputs';
import { readParameters, texts } from '../../stories/parameters';
import { tidyPath } from '../../text/file-patterns';
import { joinMessages } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { proveByOwnTests } from '../proof/own-tests';
import { currentCode } from '../workspace/advance';
import { isUnscaffolded } from '../workspace/setup';
import { examineDiff } from './diff-rules';
import { type AuditFault, changedExpectation, hollow, unproven } from './faults';
import { tryOldTests } from './old-tests';
import { NAMED_BY_DESIGN, reportOfFaults, reportOfPass, summarize } from './report';

function refuse(attempt: Attempt, findings: AuditFault[]): Outcome {
  const detail = findings.map(({ reason, remedy }) => `${reason.en}.\n${remedy}`).join('\n\n');
  attempt.produced.artifacts.push(...reportOfFaults(findings, detail));
  return {
    kind: 'failed',
    outputs: { faults: findings.map(({ reason }) => reason.en) },
    code: currentCode(attempt.job),
    detail,
    reason: joinMessages(
      findings.map(({ reason }) => reason),
      '; ',
    ),
  };
}

/**
 * For a step that is about to run the checks: slow ones are not run on what the audit will refuse.
 * Quick ones still go first, since a failing test tells the coder more than a list of files.
 */
export async function refuseByDiff(attempt: Attempt): Promise<Outcome | undefined> {
  const { wired, baseline } = attempt.job;
  if (!wired.claim || !hasSlowChecks(baseline)) return undefined;
  const { faults } = await examineDiff(attempt, currentCode(attempt.job));
  return faults.length > 0 ? refuse(attempt, faults) : undefined;
}

/** Holds a story's diff against what was claimed, designed and tested. It calls no model. */
export async function audit(attempt: Attempt): Promise<Outcome> {
  const { job } = attempt;
  const given = readParameters(job, {
    preserves: z.boolean().optional(),
    whole_run: z.boolean().optional(),
    outside: texts.default([]),
    declared: z.custom<Exception[]>(Array.isArray).default([]),
  });
  const code = given.whole_run
    ? { ...currentCode(job), base: job.origin.startCommit }
    : currentCode(job);
  const { faults, files, disputed, strays, declared } = await examineDiff(
    attempt,
    code,
    given.declared,
  );
  if (files.length === 0) return refuse(attempt, faults);
  const { claim: written = NO_CLAIM, scope } = job.wired;
  const excepted = declared.map(({ path }) => path);

  // The experiments run even after another finding, so that one round can mend everything.
  const altered = isUnscaffolded(job, code.base) ? [] : files.filter(({ putBack }) => putBack);
  const { undeclared, failures, designed } = await tryOldTests(attempt, code, files, {
    altered: altered.filter(({ path }) => !excepted.includes(path)),
    listed: scope?.map(tidyPath) ?? [],
  });
  const proof = await proveByOwnTests(attempt, code, files, given.preserves);
  const isUnproven = proof.kind === 'missing' || proof.kind === 'hollow';
  const untested = isUnproven ? written.untested?.trim() : undefined;

  const findings = [
    ...faults,
    ...changedExpectation(
      undeclared.map(({ path }) => path),
      failures,
    ),
    ...(proof.kind === 'missing' && !untested ? [unproven(proof)] : []),
    ...(proof.kind === 'hollow' && !untested ? [hollow(proof)] : []),
  ];
  if (findings.length > 0) return refuse(attempt, findings);

  const needed = new Set([...strays, ...given.outside, ...altered.map(({ path }) => path)]);
  const toAccept = [
    ...declared.filter(({ path }) => needed.has(path)),
    ...designed.map((path) => ({ path, reason: NAMED_BY_DESIGN.en })),
    ...(untested ? [{ path: 'untested', reason: untested }] : []),
  ];
  const disputes = disputed.map((path) => ({
    path,
    reason: written.disputes?.find((each) => tidyPath(each.path) === path)?.reason ?? '',
  }));
  const unnoticed = 'unnoticed' in proof ? proof.unnoticed : undefined;
  const summary = summarize(
    proof,
    undeclared.map(({ path }) => path),
    toAccept,
    disputes,
  );
  attempt.produced.artifacts.push(...reportOfPass(summary));
  return {
    kind: 'passed',
    code,
    outputs: {
      proof: proof.kind,
      to_accept: toAccept,
      summary: summary.en,
      unnoticed,
    } satisfies AuditOutputs,
  };
}
