import { z } from 'zod';
import { listRenames } from '../../git/changes';
import { textFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import type { AuditOutputs, Exception } from '../../model/run/outputs';
import { readParameters, texts } from '../../stories/parameters';
import { tidyPath } from '../../text/file-patterns';
import { joinMessages } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { refusedAmong } from '../policy/paths';
import { acceptanceFilesIn } from '../proof/acceptance-files';
import { proveByOwnTests } from '../proof/own-tests';
import { currentCode } from '../workspace/advance';
import { isUnscaffolded } from '../workspace/setup';
import {
  type AuditFault,
  NO_CHANGE,
  beyondDesign,
  changedExpectation,
  concealed,
  hollow,
  invented,
  protectedChanged,
  summarize,
  unproven,
} from './faults';
import { tryOldTests } from './old-tests';
import { compareClaim, outOfScope } from './scope';
import { readStoryChange } from './story-change';

function refuse(attempt: Attempt, findings: AuditFault[]): Outcome {
  const detail = findings.map(({ reason, remedy }) => `${reason.en}.\n${remedy}`).join('\n\n');
  attempt.produced.artifacts.push(textFile('audit.md', `# Audit: sent back\n\n${detail}\n`));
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

/** Holds a story's diff against what was claimed, designed and tested. It calls no model. */
export async function audit(attempt: Attempt): Promise<Outcome> {
  const { job, repository } = attempt;
  const given = readParameters(job, {
    preserves: z.boolean().optional(),
    whole_run: z.boolean().optional(),
    outside: texts.default([]),
    declared: z.custom<Exception[]>(Array.isArray).default([]),
  });
  const code = given.whole_run
    ? { ...currentCode(job), base: job.origin.startCommit }
    : currentCode(job);
  const [changed, renames, acceptance] = await Promise.all([
    readStoryChange(attempt, code),
    listRenames(repository, code.base, code.head),
    acceptanceFilesIn(attempt, code),
  ]);
  // The validator's tests are no work of the coder's.
  const files = changed.filter(({ path }) => !acceptance.has(path));
  if (files.length === 0) return refuse(attempt, [NO_CHANGE]);

  const story = files.map(({ path }) => path);
  const { claim: written, scope } = job.wired;
  const declared = [...given.declared, ...(written.exceptions ?? [])]
    .filter(({ reason }) => reason.trim())
    .map(({ path, reason }) => ({ path: tidyPath(path), reason }));
  const excepted = declared.map(({ path }) => path);
  const forbidden = refusedAmong(story, { protect: job.settings.protected ?? [] });
  const strays = scope ? outOfScope(story, scope, excepted) : [];
  const claim =
    written.files_touched &&
    compareClaim({
      claimed: written.files_touched.filter((file) => !acceptance.has(tidyPath(file))),
      round: written.changed,
      story,
      renames,
    });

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
    ...invented(claim?.invented ?? []),
    ...concealed(claim?.concealed ?? []),
    ...protectedChanged(forbidden),
    ...beyondDesign(strays.filter((file) => !excepted.includes(file) && !forbidden.includes(file))),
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
    ...designed.map((path) => ({ path, reason: 'The design names this test as one to change.' })),
    ...(untested ? [{ path: 'untested', reason: untested }] : []),
  ];
  const disputes = [...acceptance.keys()]
    .filter((file) => !changed.some(({ path }) => path === file))
    .map((path) => ({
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
  attempt.produced.artifacts.push(textFile('audit.md', `# Audit: passed\n\n${summary}\n`));
  return {
    kind: 'passed',
    code,
    outputs: { proof: proof.kind, to_accept: toAccept, summary, unnoticed } satisfies AuditOutputs,
  };
}
