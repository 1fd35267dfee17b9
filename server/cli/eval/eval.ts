import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { Semaphore } from 'async-mutex';
import { z } from 'zod';
import { readFolderLayer } from '../../definitions/library';
import { readYaml } from '../../definitions/yaml-file';
import { refusalIn } from '../../system/api-client';
import { readIfThere, removeAll, writeWithFolders } from '../../system/files';
import { findHome } from '../../system/home';
import { packageFile } from '../../system/package-root';
import type { StartServer } from '../../system/server-address';
import { machineVariables } from '../../system/sign-in/status';
import { say } from '../../text/message';
import { type Session, withSession } from '../session';
import { EXIT, answer, plain, tell, words } from '../terminal';
import { type Case, chooseCases, readCases } from './cases';
import { measuresSchema, regressions } from './judge';
import { playCase } from './play';

interface EvalOptions {
  repo: string;
  builtIn?: boolean;
  agent?: string;
  save?: boolean;
  json?: boolean;
}

const CASES_AT_ONCE = 3;

/**
 * A server of its own, so that the cases leave nothing in the team's projects, figures or memory.
 */
async function withScratchServer(
  startServer: StartServer,
  work: (session: Session) => Promise<number>,
): Promise<number> {
  const home = await fs.mkdtemp(path.join(await fs.realpath(os.tmpdir()), 'harness-eval-'));
  // The saved sign-in stays behind in the real data folder.
  Object.assign(process.env, await machineVariables(findHome()), {
    HARNESS_HOME: home,
    HARNESS_PORT: '0',
  });
  for (const name of [
    'HARNESS_SERVER',
    'HARNESS_DATABASE_URL',
    'HARNESS_LOCAL_RUNNER',
    'HARNESS_URL',
    'HARNESS_HOST',
  ]) {
    Reflect.deleteProperty(process.env, name);
  }
  let status = EXIT.done;
  try {
    return (status = await withSession(startServer, { purpose: 'run' }, work));
  } finally {
    if (status === EXIT.done) await removeAll(home);
    else {
      tell(
        say(
          `To look at the runs: HARNESS_HOME=${home} harness serve`,
          `查看这些运行：HARNESS_HOME=${home} harness serve`,
        ),
      );
    }
  }
}

/** A case that the server refuses has failed; the others are still played. */
function asFault(error: unknown): Awaited<ReturnType<typeof playCase>> {
  const text = refusalIn(error)?.text;
  if (!text) throw error;
  return { faults: [text], reason: '', scores: {}, tokens: null, costUsd: null };
}

export async function evaluate(
  startServer: StartServer,
  names: string[],
  options: EvalOptions,
): Promise<number> {
  const { agent, save } = options;
  const folder = path.resolve(options.repo, '.harness');
  const own = options.builtIn ? [] : await readCases(path.join(folder, 'evals'));
  const cases = chooseCases(
    own.length > 0 ? own : await readCases(packageFile('server/presets/evals')),
    names,
    agent,
  );
  // The built-in cases test the built-in pipelines, so they take only the one agent that was asked
  // for.
  const isTaken = (file: string): boolean =>
    own.length > 0
      ? !file.startsWith('config.')
      : file.replace(/\.ya?ml$/, '') === `agents/${agent}`;
  const layer = [...(await readFolderLayer(folder, '.harness'))].filter(([file]) => isTaken(file));
  const definitions = Object.fromEntries(
    layer.map(([file, { text }]) => [`.harness/${file}`, text]),
  );
  const baselineFile = path.join(folder, 'evals/baseline.json');
  const baseline = readYaml(
    { name: baselineFile, text: (await readIfThere(baselineFile)) ?? '{}' },
    z.record(z.string(), measuresSchema),
  ).value;
  const keyOf = (name: string): string => (agent ? `${name} with ${agent}` : name);

  async function judge(session: Session, one: Case) {
    const { name, workflow } = one;
    const { faults, reason, ...measures } = await playCase(session, one, definitions, agent).catch(
      asFault,
    );
    const before = save ? undefined : baseline[keyOf(name)];
    const all = [...faults, ...(before ? regressions(before, measures) : [])].map(words);
    const scores = Object.entries(measures.scores)
      .map(([score, value]) => `${score} ${value ?? '-'}`)
      .join(', ');
    console.error(
      plain(
        [
          `${all.length > 0 ? '✗' : '✓'} ${name} (${workflow})${scores && `: ${scores}`}`,
          ...all,
          ...(faults.length > 0 && reason ? [reason] : []),
        ].join('\n    '),
      ),
    );
    return { name, workflow, passed: all.length === 0, faults: all, ...measures };
  }

  return withScratchServer(startServer, async (session) => {
    const turns = new Semaphore(CASES_AT_ONCE);
    const played = await Promise.all(
      cases.map((one) =>
        turns.runExclusive(async () =>
          session.interrupted.aborted ? [] : [await judge(session, one)],
        ),
      ),
    );
    const results = played.flat();
    const passed = results.filter((result) => result.passed).length;
    if (save && passed === cases.length) {
      const measured = results.map(({ name, scores, tokens, costUsd }) => [
        keyOf(name),
        { scores, tokens, costUsd },
      ]);
      await writeWithFolders(
        baselineFile,
        `${JSON.stringify({ ...baseline, ...Object.fromEntries(measured) }, null, 2)}\n`,
      );
      tell(say(`The baseline is saved in ${baselineFile}.`, `基线已保存到 ${baselineFile}。`));
    } else if (save) {
      tell(
        say(
          'The baseline was not saved, since not every case passed.',
          '并非所有用例都通过，因此未保存基线。',
        ),
      );
    }
    answer(
      options,
      { cases: results },
      words(
        say(
          `${passed} of ${cases.length} cases passed.`,
          `${cases.length} 个用例中有 ${passed} 个通过。`,
        ),
      ),
    );
    return passed === cases.length ? EXIT.done : EXIT.failed;
  });
}
