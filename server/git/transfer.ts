import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { execa } from 'execa';
import { FETCH } from './git';
import type { Repository } from './repository';

const envOf = ({ gitDir }: Repository) => ({
  GIT_DIR: gitDir,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_PROTOCOL: 'version=2',
});

/** The commit that each name stands for, leaving out those that the repository lacks. */
export async function resolveAll(
  repository: Repository,
  names: string[],
): Promise<Map<string, string>> {
  const lines = (
    await repository.git(['cat-file', '--batch-check=%(objecttype) %(objectname)'], {
      input: `${names.join('\n')}\n`,
    })
  ).split('\n');
  return new Map(
    names.flatMap((name, index) =>
      lines[index]?.startsWith('commit ') ? [[name, lines[index].slice('commit '.length)]] : [],
    ),
  );
}

/** The token goes by the environment: anyone can read a command line. */
export async function fetchCommits(
  repository: Repository,
  { url, authorization }: { url: string; authorization: string },
  refs: [ref: string, commit: string][],
): Promise<void> {
  await repository.git([...FETCH, '--update-shallow', '--no-auto-gc', '--stdin', url], {
    input: refs.map(([ref, commit]) => `+${commit}:${ref}\n`).join(''),
    env: {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'http.extraHeader',
      GIT_CONFIG_VALUE_0: `Authorization: ${authorization}`,
      GIT_HTTP_LOW_SPEED_LIMIT: '1',
      GIT_HTTP_LOW_SPEED_TIME: '120',
    },
  });
}

/**
 * The server's half of a fetch over HTTP: its capabilities without a request, and else its answer.
 */
export async function answerFetch(
  repository: Repository,
  request: Readable | undefined,
  response: Writable,
): Promise<void> {
  const args = [
    'upload-pack',
    '--stateless-rpc',
    ...(request ? [] : ['--advertise-refs']),
    repository.gitDir,
  ];
  const child = execa('git', args, {
    env: envOf(repository),
    input: request ?? '',
    buffer: false,
    stderr: 'ignore',
  });
  await Promise.all([pipeline(child.stdout, response), child]);
}

/** What someone who has the `known` commits lacks of this one. */
export async function packCommit(
  repository: Repository,
  commit: string,
  known: string[],
): Promise<Uint8Array<ArrayBuffer>> {
  const input = `${[commit, ...known.map((each) => `^${each}`)].join('\n')}\n`;
  const { stdout } = await execa('git', ['pack-objects', '--revs', '--stdout', '--quiet'], {
    env: envOf(repository),
    input,
    encoding: 'buffer',
    maxBuffer: 2 ** 30,
    stripFinalNewline: false,
  });
  // Copied, since fetch refuses the resizable buffer that it was gathered in.
  return new Uint8Array(stdout);
}

/** Gives git's complaint if the pack is damaged, or refers to anything that is not here. */
export async function unpack(repository: Repository, pack: Readable): Promise<string | undefined> {
  const { failed, stderr } = await execa(
    'git',
    ['-c', 'core.fsync=loose-object', 'unpack-objects', '--strict', '-q'],
    {
      env: envOf(repository),
      input: pack,
      reject: false,
    },
  );
  return failed ? stderr : undefined;
}
