import { hash } from 'node:crypto';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OriginAddress } from './address';
import { readConfig } from './config';
import { fetchRevision } from './fetch-revision';
import { tryGit } from './git';
import { fetchLfs, lfsFiles } from './lfs';
import { combine } from './merge';
import { authorAt, isGitUrl } from './origin';
import type { Repository } from './repository';
import { fetchSubmodules } from './submodules';

/** A checkout is often used offline, and a run then goes on from what was fetched last. */
const PATIENCE_MS = 20_000;

interface Upstream {
  address: OriginAddress;
  branch: string;
  /** Where the project's repository keeps its tip. */
  ref: string;
}

/** The remote branch that `git push` updates from this one, if that is of the same name. */
async function upstreamOf(
  { kind, location: cwd }: OriginAddress,
  branch: string,
): Promise<Upstream | undefined> {
  if (kind !== 'local') return undefined;
  const config = await readConfig(cwd);
  const remote = config.get(`branch.${branch}.remote`);
  const merge = config.get(`branch.${branch}.merge`);
  if (!remote || remote === '.' || merge !== `refs/heads/${branch}`) return undefined;
  const { stdout: url } = await tryGit(['ls-remote', '--get-url', '--', remote], { cwd });
  const address: OriginAddress = isGitUrl(url)
    ? { kind: 'remote', location: url }
    : { kind: 'local', location: path.resolve(cwd, url) };
  return { address, branch: merge, ref: `refs/upstreams/${hash('sha1', `${url} ${merge}`)}` };
}

/** Its tip counts only once all that a workspace needs of it is here. */
async function copyUpstream(
  repository: Repository,
  { address, branch, ref }: Upstream,
): Promise<void> {
  const draft = `${ref}-next`;
  const fetched = await fetchRevision(repository, address.location, branch, draft);
  const tip = fetched.kind === 'done' ? await repository.resolve(draft) : undefined;
  if (!tip || (await fetchSubmodules(repository, { ...address, kind: 'remote' }, tip))) return;
  const usesLfs = (await lfsFiles(repository, tip)).size > 0;
  if (usesLfs && (await fetchLfs(repository, address, tip)).kind === 'refused') return;
  await repository.setRef(ref, tip);
}

/** Copies what colleagues have pushed to a checkout's branch. The checkout itself is only read. */
export async function fetchUpstream(
  repository: Repository,
  origin: OriginAddress,
  branch: string,
): Promise<void> {
  const upstream = await upstreamOf(origin, branch);
  if (!upstream) return;
  await Promise.race([
    copyUpstream(repository, upstream),
    sleep(PATIENCE_MS, undefined, { ref: false }),
  ]);
}

/** Whether the upstream has commits that the branch once had, and that the user took out of it. */
async function holdsDropped(
  repository: Repository,
  cwd: string,
  branch: string,
  { own, theirs }: { own: string; theirs: string },
): Promise<boolean> {
  const { stdout: earlier } = await tryGit(['rev-list', '--walk-reflogs', `refs/heads/${branch}`], {
    cwd,
  });
  const { stdout: dropped } = await tryGit(['rev-list', '--stdin'], {
    cwd,
    input: `^${own}\n${earlier}\n`,
  });
  const gained = await repository.git(['rev-list', theirs, `^${own}`]);
  return !new Set(gained.split('\n')).isDisjointFrom(new Set(dropped.split('\n')));
}

/**
 * What to build on so that `git push` works afterwards: the branch's tip `own`, with what was last
 * fetched of its upstream. Where the two conflict, joining them is left to the user.
 */
export async function withUpstream(
  repository: Repository,
  origin: OriginAddress,
  branch: string,
  own: string,
): Promise<string> {
  const upstream = await upstreamOf(origin, branch);
  const theirs = upstream && (await repository.resolve(upstream.ref));
  if (!theirs || (await repository.isAncestor(theirs, own))) return own;
  const isRelated = (await repository.tryGit(['merge-base', own, theirs])).code === 0;
  if (!isRelated || (await holdsDropped(repository, origin.location, branch, { own, theirs }))) {
    return own;
  }
  // Dated by its parents, so that asking again gives the same commit.
  const seconds = await repository.git(['log', '-1', '--format=%ct', own, theirs]);
  const { commit, conflicts } = await combine(repository, own, theirs, {
    message: `Merge branch '${branch}' of its upstream`,
    author: await authorAt(origin),
    at: Number(seconds) * 1000,
  });
  if (conflicts.length > 0) return own;
  await repository.setRef(`refs/starts/${commit}`, commit);
  return commit;
}
