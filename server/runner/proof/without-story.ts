import type { Replacement } from '../../git/edit-files';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import type { AuditedFile } from '../audit/story-change';
import type { TestCase } from '../checks/junit';
import { isUnscaffolded } from '../workspace/setup';
import { type Targets, emptied } from './emptying';
import { type Fate, type Notice, type Observation, fateOf, noticeOf } from './observation';
import type { Trial } from './trial';

export interface Story extends Targets {
  code: Code;
  files: AuditedFile[];
}

/** The two ways to take a story away from its tests. Each runs at most once, when it is needed. */
export class WithoutStory {
  private whenEmptied?: Promise<Observation>;
  private whenBlanked?: Promise<Observation>;
  private onOldCode?: Promise<Observation>;

  /** `aside` takes out tests whose failure would be mistaken for that of the trial's own. */
  constructor(
    private readonly attempt: Attempt,
    private readonly story: Story,
    private readonly trial: Trial,
    private readonly aside: Replacement[] = [],
  ) {}

  /** Nothing if the story has nothing that can be emptied. */
  async notice(passing: TestCase[]): Promise<Notice | undefined> {
    const { code, targets, modules } = this.story;
    if (targets.length === 0) return undefined;
    this.whenEmptied ??= this.trial.on(
      "With the story's functions emptied: its tests should fail",
      code.head,
      [...emptied(targets), ...this.aside],
    );
    const notice = noticeOf(passing, await this.whenEmptied);
    if (notice !== 'unnoticed' || modules.length === 0) return notice;

    // The tests may be about data. That a module no longer loads shows nothing.
    this.whenBlanked ??= this.trial.on(
      "With the story's new modules blank: its tests should fail",
      code.head,
      [...emptied(modules), ...this.aside],
    );
    return fateOf(passing, await this.whenBlanked) === 'fails' ? 'noticed' : 'unnoticed';
  }

  async fate(passing: TestCase[]): Promise<Fate> {
    const { code, files, targets } = this.story;
    // Tests that notice code in new files need those files.
    const isAllNew = targets.length > 0 && targets.every(({ inNewFile }) => inNewFile);
    if (isAllNew && (await this.notice(passing)) === 'noticed') return 'missing';
    if (isUnscaffolded(this.attempt.job, code.base)) return 'missing';
    this.onOldCode ??= this.trial.on('New tests, old code: these should fail', code.base, [
      ...files.flatMap(({ carryOver }) => carryOver ?? []),
      ...this.aside,
    ]);
    return fateOf(passing, await this.onOldCode);
  }
}
