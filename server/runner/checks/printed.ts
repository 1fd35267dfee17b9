import { stripVTControlCharacters } from 'node:util';
import type { TestCase } from './junit';

const TIME = String.raw`(?: \(\d+(?:\.\d+)? ?m?s\))?`;

/** How runners that write no report print one test's result: Go, Cargo, TAP, Node, Mocha, AVA. */
const LINES: [RegExp, TestCase['status']][] = [
  [/^--- PASS: (\S+)/, 'passed'],
  [/^--- FAIL: (\S+)/, 'failed'],
  [/^--- SKIP: (\S+)/, 'skipped'],
  [/^test (.+?)(?: - should panic)? \.\.\. ok$/, 'passed'],
  [/^test (.+?)(?: - should panic)? \.\.\. FAILED$/, 'failed'],
  [/^test (.+?) \.\.\. ignored/, 'skipped'],
  [/^(?:not )?ok \d+ (?:- )?(.+) # (?:SKIP|TODO)/i, 'skipped'],
  [/^ok \d+ (?:- )?(.+)/, 'passed'],
  [/^not ok \d+ (?:- )?(.+)/, 'failed'],
  [new RegExp(`^[✔✓] (.+?)${TIME}$`), 'passed'],
  [new RegExp(String.raw`^(?:[✖✕]|✘ \[fail\]:|\d+\)) (?!failing tests)(.+?)${TIME}$`), 'failed'],
];

const LONGEST_LINE = 1000;
const MOST_TESTS = 100_000;

/**
 * Reads single tests' results from a runner's output as it comes. They say nothing of the tests that
 * never started, so no failure is ever forgiven by them.
 */
export class PrintedResults {
  readonly tests: TestCase[] = [];
  private rest = '';
  private unfinishedBinaries = 0;

  readonly take = (text: string): void => {
    const lines = (this.rest + text).split('\n');
    this.rest = (lines.pop() ?? '').slice(0, LONGEST_LINE);
    for (const line of lines) {
      this.read(stripVTControlCharacters(line.slice(0, LONGEST_LINE)).trim());
    }
  };

  /** Cargo announced tests, and the process ended before their summary. */
  get wereCutShort(): boolean {
    return this.unfinishedBinaries > 0;
  }

  private read(line: string): void {
    if (/^running \d+ tests?$/.test(line)) this.unfinishedBinaries += 1;
    if (line.startsWith('test result: ')) this.unfinishedBinaries -= 1;
    for (const [pattern, status] of this.tests.length < MOST_TESTS ? LINES : []) {
      const name = pattern.exec(line)?.[1];
      if (name) return void this.tests.push({ name, status, origin: '', milliseconds: 0 });
    }
  }
}
