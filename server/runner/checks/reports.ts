import fs from 'node:fs/promises';
import path from 'node:path';
import { splitNul } from '../../git/git';
import type { Repository } from '../../git/repository';
import { ifMissing } from '../../system/files';
import type { Workspace } from '../workspace/workspace';
import { OWN_JEST_REPORT, OWN_REPORT } from './ask-for-reports';
import { parseJestReport } from './jest-report';
import { type TestCase, isReport, parseJunit } from './junit';

const MAX_REPORT_BYTES = 100_000_000;
const NEVER_REPORTS = ['node_modules', '.venv', 'site-packages'].map(
  (folder) => `--exclude=${folder}/`,
);

/**
 * Every possible report that is not as it was committed, with a stamp that any write changes. Links are
 * left out.
 */
async function stampFiles(
  repository: Repository,
  workspace: Workspace,
): Promise<Map<string, { stamp: string; size: number }>> {
  const files = splitNul(
    await workspace.git(repository, [
      'ls-files',
      '-z',
      '--others',
      '--modified',
      ...NEVER_REPORTS,
      '--',
      '*.xml',
      `*${OWN_JEST_REPORT}`,
    ]),
  );
  const stamps = new Map<string, { stamp: string; size: number }>();
  for (const file of files) {
    const stat = await fs.lstat(path.join(workspace.tree, file), { bigint: true }).catch(ifMissing);
    if (stat?.isFile()) {
      stamps.set(file, { stamp: `${stat.ino} ${stat.ctimeNs}`, size: Number(stat.size) });
    }
  }
  return stamps;
}

/**
 * Runs `execute`, and reads the reports that it wrote and no others. One report that cannot be read
 * spoils all.
 */
export async function withReports<T>(
  repository: Repository,
  workspace: Workspace,
  execute: () => Promise<T>,
): Promise<{ result: T; tests: TestCase[] }> {
  const before = await stampFiles(repository, workspace);
  const result = await execute();
  const root = await fs.realpath(workspace.tree);
  const reports: (TestCase[] | undefined)[] = [];
  for (const [name, { stamp, size }] of await stampFiles(repository, workspace)) {
    const file = path.join(root, name);
    if (before.get(name)?.stamp === stamp || (await fs.realpath(file)) !== file) continue;
    const text = size > MAX_REPORT_BYTES ? undefined : await fs.readFile(file, 'utf8');
    const own = [OWN_REPORT, OWN_JEST_REPORT].find((each) => each === path.basename(name));
    const folder = own && name.slice(0, -own.length);
    const parse = own === OWN_JEST_REPORT ? parseJestReport : parseJunit;
    if (text === undefined || own || isReport(text)) {
      reports.push(parse(text ?? '', root)?.map((test) => ({ ...test, folder })));
    }
    if (own) await fs.rm(file);
  }
  return {
    result,
    tests: reports.includes(undefined) ? [] : reports.flatMap((tests) => tests ?? []),
  };
}
