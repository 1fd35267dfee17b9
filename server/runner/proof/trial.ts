import { type Replacement, replaceFiles } from '../../git/edit-files';
import { baselineOf } from '../../model/run/baseline';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import { type CheckOptions, runChecks, runNarrowed } from '../checks/checks';
import { runsAnyFileGiven } from '../checks/narrow';
import type { CheckRun } from '../checks/passes';
import type { TestFile } from '../checks/test-names';
import { placeOf, placesOf } from '../checks/test-places';
import { type Observation, observe } from './observation';

const SHORTEST_LIMIT_SECONDS = 90;
const HEADROOM = 5;

/** A commit that differs from `parent` by these files. No ref keeps it. */
export async function withFiles(
  { repository, job }: Attempt,
  parent: string,
  edits: Replacement[],
  message: string,
): Promise<string> {
  const tree = await replaceFiles(repository, parent, edits);
  return repository.commit({ tree, parents: [parent], message, author: job.origin.author });
}

export function readTestFiles(
  { repository }: Attempt,
  commit: string,
  paths: string[],
): Promise<TestFile[]> {
  return Array.fromAsync(paths, async (path) => ({
    path,
    text: (await repository.readFile(commit, path)) ?? '',
  }));
}

const hasRun = (runs: CheckRun[], file: TestFile): boolean =>
  observe(runs, [file]).tests.length > 0;

/** Some test files, how to run them, and what they do on the story as it is. */
export class Trial {
  readonly asItIs: Observation;
  /** How long the tests took when they last ran. */
  lastMs = 0;

  private constructor(
    private readonly attempt: Attempt,
    private readonly files: TestFile[],
    private readonly options: CheckOptions,
    readonly runs: CheckRun[],
  ) {
    this.asItIs = observe(runs, files);
  }

  /** Runs only these files, where it can. */
  static async start(attempt: Attempt, code: Code, paths: string[], only?: string[]) {
    const files = await readTestFiles(attempt, code.head, paths);
    const wanted = { only, withTests: true, testFiles: paths };
    const { runs, options } = await runNarrowed(attempt, code, wanted);
    return new Trial(attempt, files, options, runs);
  }

  /**
   * The same, for tests that are to hold later stories too. If the project's own command leaves one
   * out, the trial is of that command, in which the test then proves nothing.
   */
  static async startInSuite(attempt: Attempt, code: Code, paths: string[], only?: string[]) {
    const trial = await Trial.start(attempt, code, paths, only);
    const doubted = trial.notKnownToSuite();
    if (doubted.length === 0) return trial;
    attempt.log.note('The whole suite, to see that it runs these tests by itself.');
    const options = { only, withTests: true };
    const runs = await runChecks(attempt, code, options);
    const left = doubted.filter((file) => !hasRun(runs, file));
    if (left.length > 0) return new Trial(attempt, trial.files, options, runs);
    attempt.machine.passes.addPickedUp(
      attempt.job.runId,
      doubted.map(({ path }) => path),
    );
    return trial;
  }

  /** The files that may have run only because they were named. */
  private notKnownToSuite(): TestFile[] {
    const { job, machine } = this.attempt;
    const { checks, test_files } = job.settings;
    const { command = '' } = this.runs.find(({ name }) => name === 'test') ?? {};
    if (command === checks.test || !(test_files || runsAnyFileGiven(command))) return [];
    const seen = machine.passes.filesPickedUp(job.runId);
    const onBase = baselineOf(job.baseline, 'test', checks.test)?.testPlaces ?? [];
    const places = new Set([...onBase, ...placesOf(seen)]);
    return this.files.filter(
      (file) =>
        hasRun(this.runs, file) && !seen.includes(file.path) && !places.has(placeOf(file.path)),
    );
  }

  /** The checks in which the files' tests ran, or else the one named `test`. */
  private get checks(): CheckRun[] {
    const naming = this.runs.filter((run) => observe([run], this.files).tests.length > 0);
    return naming.length > 0 ? naming : this.runs.filter(({ name }) => name === 'test');
  }

  /** Emptied code may wait for ever. */
  private get limitSeconds(): number {
    const { baseline, settings } = this.attempt.job;
    const times = this.checks.map(({ name, milliseconds }) =>
      Math.max(milliseconds, baselineOf(baseline, name, settings.checks[name])?.milliseconds ?? 0),
    );
    return Math.max(SHORTEST_LIMIT_SECONDS, Math.ceil((HEADROOM * Math.max(0, ...times)) / 1000));
  }

  /** The same tests on a commit with some files replaced. */
  async on(title: string, commit: string, edits: Replacement[]): Promise<Observation> {
    const { attempt } = this;
    attempt.log.note(title);
    const code = { base: commit, head: await withFiles(attempt, commit, edits, title) };
    const started = performance.now();
    const runs = await attempt.log.expectingFailure(() =>
      runChecks(attempt, code, {
        ...this.options,
        only: this.checks.map(({ name }) => name),
        retry: false,
        alteredSeconds: this.limitSeconds,
      }),
    );
    this.lastMs = performance.now() - started;
    return observe(runs, this.files);
  }
}
