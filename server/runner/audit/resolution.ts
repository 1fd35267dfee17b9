import type { Merge } from '../../git/merge';
import type { Repository } from '../../git/repository';
import type { Exception } from '../../model/run/outputs';
import { pluck } from '../../text/expressions/references';
import type { Attempt } from '../attempt/context';
import { type Proof, proveByOwnTests } from '../proof/own-tests';
import { declaredTests } from '../syntax/declared-tests';
import { type AuditFault, changedExpectation, hollow, lostTests, unproven } from './faults';
import { tryOldTests } from './old-tests';
import { readStoryChange } from './story-change';

/**
 * The tests that a resolution removed or skipped, although neither side of the merge had. Only the
 * titles of JavaScript and TypeScript tests can be read.
 */
export async function testsLostIn(
  repository: Repository,
  { commit, conflicts }: Merge,
  resolved: string,
): Promise<string[]> {
  const sides = [`${commit}^1`, `${commit}^2`];
  const common = (await repository.tryGit(['merge-base', ...sides])).stdout || commit;
  const lost: string[] = [];
  for (const file of conflicts) {
    const testsAt = async (at: string) =>
      new Set(await declaredTests(file, (await repository.readFile(at, file)) ?? ''));
    const ours = await testsAt(`${commit}^1`);
    const theirs = await testsAt(`${commit}^2`);
    const added = ours.union(theirs).difference(await testsAt(common));
    const wanted = ours.intersection(theirs).union(added);
    for (const title of wanted.difference(await testsAt(resolved))) lost.push(`${file}: ${title}`);
  }
  return lost;
}

/** Each side's tests and check settings, as they were in the conflicting files, on the resolved code. */
async function changedExpectations(
  attempt: Attempt,
  { commit, conflicts }: Merge,
  resolved: string,
  declared: Exception[],
): Promise<AuditFault[]> {
  const undeclared = conflicts.filter((file) => !declared.some(({ path }) => path === file));
  const faults: AuditFault[] = [];
  for (const side of (await attempt.repository.git(['rev-parse', `${commit}^@`])).split('\n')) {
    const code = { base: side, head: resolved };
    const files = await readStoryChange(attempt, code);
    const altered = files.filter(({ path, putBack }) => putBack && undeclared.includes(path));
    const { failures } = await tryOldTests(attempt, code, files, { altered, listed: [] });
    faults.push(
      ...changedExpectation(
        altered.map(({ path }) => path),
        failures,
      ),
    );
  }
  return faults;
}

/** A run that had no test to lose, such as a refactoring, is not held to one now. */
function lostProof({ job }: Attempt, proof: Proof): AuditFault[] {
  const proofs = job.plan.flatMap(({ outputs }) => pluck(Object.values(outputs), ['proof']));
  if (!proofs.includes('proven')) return [];
  if (proof.kind === 'missing') return [unproven(proof)];
  return proof.kind === 'hollow' ? [hollow(proof)] : [];
}

/** Holds a resolution to what a story's audit asks: no test is lost or bent, and the run's still prove it. */
export async function auditResolution(
  attempt: Attempt,
  merge: Merge,
  code: { base: string; head: string },
  declared: Exception[],
): Promise<AuditFault[]> {
  const faults = [
    ...lostTests(await testsLostIn(attempt.repository, merge, code.head)),
    ...(await changedExpectations(attempt, merge, code.head, declared)),
  ];
  if (faults.length > 0) return faults;
  return lostProof(
    attempt,
    await proveByOwnTests(attempt, code, await readStoryChange(attempt, code)),
  );
}
