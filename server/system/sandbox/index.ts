import { execa } from 'execa';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { findProgram } from '../programs';
import { type Wrapped, inBubblewrap } from './bubblewrap';
import { type Grant, type Program, policyFor } from './policy';
import { inSeatbelt } from './seatbelt';

export type Sandbox =
  | { kind: 'off' | 'seatbelt' }
  | { kind: 'bubblewrap'; command: string }
  | { kind: 'missing'; reason: Message };

export const sandboxIsOff = (): boolean => process.env.HARNESS_SANDBOX === 'off';

function missing({ en, zh }: Message): Sandbox {
  const reason = say(
    `No sandbox can be had, so nothing is started. ${en} To go without one, start the harness with HARNESS_SANDBOX=off: agents can then read and change whatever you can.`,
    `沙箱不可用，因此不会启动任何命令。${zh}如确定不使用沙箱，请以 HARNESS_SANDBOX=off 启动：届时智能体可以读写你有权访问的一切。`,
  );
  return { kind: 'missing', reason };
}

async function probe(): Promise<Sandbox> {
  if (process.platform === 'darwin') return { kind: 'seatbelt' };
  if (process.platform !== 'linux') {
    return missing(say('Use Linux, WSL 2 or macOS.', '请使用 Linux、WSL 2 或 macOS。'));
  }
  const command = findProgram('bwrap');
  if (!command) {
    return missing(
      say(
        'Install bubblewrap (Debian: apt install bubblewrap), then resume.',
        '请安装 bubblewrap（Debian：apt install bubblewrap），然后继续。',
      ),
    );
  }
  const { failed, stderr } = await execa(
    command,
    [
      '--unshare-pid',
      '--ro-bind',
      '/',
      '/',
      '--dev',
      '/dev',
      '--proc',
      '/proc',
      process.execPath,
      '--version',
    ],
    {
      reject: false,
      stdin: 'ignore',
    },
  );
  if (!failed) return { kind: 'bubblewrap', command };
  return missing(
    say(
      `Bubblewrap said: "${stderr}". Allow it user namespaces, as docs/reference/security.md shows for Ubuntu and Docker.`,
      `bubblewrap 报错：“${stderr}”。请按 docs/reference/security.md 中 Ubuntu 和 Docker 的说明允许用户命名空间。`,
    ),
  );
}

let working: Sandbox | undefined;

/** A missing sandbox is looked for again, so that installing one needs no restart. */
export async function findSandbox(): Promise<Sandbox> {
  if (sandboxIsOff()) return { kind: 'off' };
  const found = working ?? (await probe());
  if (found.kind !== 'missing') working = found;
  return found;
}

/**
 * The command line that runs a program in the sandbox. Refuses where there is none, unless the
 * owner chose that.
 */
export async function confine(program: Program, grant: Grant): Promise<Wrapped> {
  const sandbox = await findSandbox();
  switch (sandbox.kind) {
    case 'off':
      return program;
    case 'missing':
      throw new Refusal(sandbox.reason);
    case 'seatbelt':
      return inSeatbelt(program, await policyFor(program, grant));
    case 'bubblewrap':
      return inBubblewrap(sandbox.command, program, await policyFor(program, grant), grant.network);
  }
}
