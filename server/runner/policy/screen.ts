import path from 'node:path';
import type { Repository } from '../../git/repository';
import type { Outcome } from '../../model/run/outcome';
import { Mask, type Secret } from '../../system/mask';
import { keyIn, seal, unseal } from '../../system/sealing';
import { type Message, joinMessages, say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import type { Unsaved, Workspace } from '../workspace/workspace';
import { refusedAmong } from './paths';
import { outsideProject } from './project-folder';
import { secretsInFiles } from './secrets-in-files';

/**
 * What may not be committed. It is kept on disk with the unsaved edits, so that it also holds for
 * those saved after a crash.
 */
export interface Screen {
  write?: string[];
  /** The project's folder, where that is not the repository's top. */
  folder?: string;
  conflicts: string[];
  secrets?: { keyFile: string; sealed: string };
}

export function screenOf({ job, log, machine }: Attempt, conflicts: string[]): Screen | undefined {
  const write = job.skill.permissions?.write;
  const { secrets } = log.mask;
  const { folder } = job.origin;
  if (secrets.length === 0) return write || folder ? { write, folder, conflicts } : undefined;
  const keyFile = path.join(machine.home.runner, 'secret');
  return {
    write,
    folder,
    conflicts,
    secrets: { keyFile, sealed: seal(keyIn(keyFile), job.attemptId, JSON.stringify(secrets)) },
  };
}

function maskOf({ screen, attemptId }: Unsaved): Mask {
  const text = screen?.secrets
    ? unseal(keyIn(screen.secrets.keyFile), attemptId, screen.secrets.sealed)
    : '[]';
  if (text === undefined) {
    throw new Error('The edits cannot be searched for secrets, since the key has changed');
  }
  return new Mask(JSON.parse(text) as Secret[]);
}

/**
 * Commits the workspace's files, except those that the role may not change or that hold a secret.
 * `leftOut` says why, for each.
 */
export async function screenedCommit(
  repository: Repository,
  workspace: Workspace,
  unsaved: Unsaved,
  message: string,
): Promise<{ commit: string; leftOut: Message[] }> {
  const { screen, parent } = unsaved;
  const mask = maskOf(unsaved);

  const leftOut = new Map<string, Message>();
  async function leaveOut(files: string[]): Promise<string[]> {
    for (const file of refusedAmong(files, {
      within: [screen?.write],
      exempt: screen?.conflicts,
    })) {
      leftOut.set(
        file,
        say(
          `${file} is not among the paths that this role may change (${screen?.write?.join(', ')}).`,
          `${file} 不在此角色可修改的路径内（${screen?.write?.join(', ')}）。`,
        ),
      );
    }
    for (const file of files) {
      const reason = outsideProject(screen?.folder, file);
      if (reason && !screen?.conflicts.includes(file)) leftOut.set(file, reason);
    }
    for (const [file, name] of await secretsInFiles(
      mask,
      { repository, parent, tree: workspace.tree },
      files,
    )) {
      leftOut.set(
        file,
        say(
          `${file} holds the secret ${name}. Read it from the environment instead.`,
          `${file} 含有密钥 ${name}，应改为从环境变量读取。`,
        ),
      );
    }
    return [...leftOut.keys()];
  }
  const made = await workspace.snapshot(repository, unsaved, message, screen && leaveOut);
  return { commit: made.commit, leftOut: [...leftOut.values(), ...made.leftOut] };
}

/**
 * Work of which a part was not committed is no pass. The rest is kept, and the next round goes on
 * from it.
 */
export function withLeftOut(outcome: Outcome, leftOut: Message[]): Outcome {
  if (leftOut.length === 0 || !('outputs' in outcome)) return outcome;
  const told = joinMessages([
    say('These changes were dropped, and the rest was kept:', '以下改动已被丢弃，其余已保留：'),
    ...leftOut.slice(0, 50),
  ]);
  if (outcome.kind === 'asked') {
    return { ...outcome, question: `${outcome.question}\n\n${told.en}` };
  }
  if (outcome.kind === 'failed') {
    return {
      ...outcome,
      detail: `${outcome.detail}\n\n${told.en}`,
      reason: joinMessages([outcome.reason, told]),
    };
  }
  return {
    kind: 'failed',
    overruled: true,
    outputs: { ...outcome.outputs, status: 'FAIL' },
    code: outcome.code,
    detail: told.en,
    reason: told,
  };
}
