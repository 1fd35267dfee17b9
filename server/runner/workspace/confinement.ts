import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { confine, sandboxIsOff } from '../../system/sandbox';
import type { Wrapped } from '../../system/sandbox/bubblewrap';
import { cacheVariables } from '../../system/sandbox/package-managers';
import type { PrivateNetwork } from '../../system/sandbox/private-network';
import type { Attempt } from '../attempt/context';
import { childEnvironment } from './environment';
import type { Launch } from './launcher';
import type { Workspace } from './workspace';

/** A child's command line, inside the sandbox of its workspace. */
export async function confineTo(
  { job, machine: { home }, repository }: Attempt,
  workspace: Workspace,
  request: Launch,
  network?: PrivateNetwork,
): Promise<Wrapped> {
  const { command, args, readable = [], writable = [] } = request;
  const inherited = childEnvironment(job);
  if (sandboxIsOff()) {
    return { command, args, cwd: workspace.tree, env: { ...inherited, ...request.env } };
  }

  // One for each project and kind of workspace, so that a check never runs what an agent put in a
  // cache.
  const caches = path.join(home.caches, path.basename(path.dirname(workspace.folder)));
  await fs.mkdir(caches, { recursive: true });
  const env = { ...inherited, ...cacheVariables(caches, os.homedir(), inherited), ...request.env };
  return confine(
    { command, args, cwd: workspace.tree, env },
    {
      home,
      caches,
      network,
      checkouts: job.checkouts,
      readable: [
        workspace.input,
        workspace.scratch,
        path.join(repository.gitDir, 'objects'),
        ...readable,
      ],
      writable: [workspace.tree, workspace.output, ...writable],
    },
  );
}
