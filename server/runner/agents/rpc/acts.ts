import path from 'node:path';
import { errorText } from '../../../text/message';
import { decideCommand, judgeCommand } from '../../policy/commands';
import { toolsOf } from '../../policy/permissions';
import { RESULT_FILE } from '../result-file';
import type { Session } from './session';

export interface FileChange {
  file: string;
  /** Gives the file's new text from its old one. */
  change: (old: string) => string;
}

/** What an agent asks leave for, whatever it calls its tools. */
export type Act =
  | { kind: 'command'; command: string }
  /** A command of an agent that has no other way to read files. */
  | { kind: 'commandOrRead'; command: string }
  | { kind: 'write'; changes: FileChange[] }
  | { kind: 'tool'; anyOf: string[] }
  | { kind: 'free' };

/** What a role that may read can run without the `Bash` tool, for an agent that reads by shell. */
const READING = {
  allow: ['cat', 'cd', 'grep', 'head', 'ls', 'nl', 'pwd', 'rg', 'sed -n *p', 'tail', 'wc'],
  deny: ['rg --pre*', 'rg --hostname-bin*', 'sed -i*', 'sed --in-place*', 'sed -e*', 'sed -f*'],
  ask: [],
};

const onlyReads = (command: string): boolean =>
  !command.replaceAll(/2>(?:&1|\s*\/dev\/null)/g, '').includes('>') &&
  judgeCommand(command, READING).kind === 'allowed';

type Judge = Pick<Session, 'attempt' | 'workspace' | 'gatekeeper'>;

function lacks({ attempt }: Judge, anyOf: string[]): string | undefined {
  const tools = toolsOf(attempt.job);
  return anyOf.some((tool) => tools.includes(tool))
    ? undefined
    : `This role has no ${anyOf[0]} tool.`;
}

function refusalOfRead(judge: Judge, command: string): string | undefined {
  const isRead = onlyReads(command) && !lacks(judge, ['Read', 'Grep', 'Glob']);
  if (isRead) {
    const { kind } = decideCommand(judge.attempt.job, command);
    return kind === 'unlisted' ? undefined : judge.gatekeeper.command(command);
  }
  return lacks(judge, ['Bash'])
    ? `This role may only read files, with: ${READING.allow.join(', ')}.`
    : judge.gatekeeper.command(command);
}

async function refusalOfWrite(judge: Judge, changes: FileChange[]): Promise<string | undefined> {
  if (changes.length === 0) return 'The agent did not say which file it would change.';
  const result = path.join(judge.workspace.output, RESULT_FILE);
  for (const { file, change } of changes) {
    const withoutTool = file === result ? undefined : lacks(judge, ['Write', 'Edit']);
    const refusal = withoutTool ?? (await judge.gatekeeper.write(file, change));
    if (refusal) return refusal;
  }
  return undefined;
}

async function rule(judge: Judge, act: Act): Promise<string | undefined> {
  switch (act.kind) {
    case 'command':
      return lacks(judge, ['Bash']) ?? judge.gatekeeper.command(act.command);
    case 'commandOrRead':
      return refusalOfRead(judge, act.command);
    case 'write':
      return refusalOfWrite(judge, act.changes);
    case 'tool':
      return lacks(judge, act.anyOf);
    case 'free':
      return undefined;
  }
}

/** Why an act is refused, or nothing. One that cannot be read or judged is refused. */
export async function refusalOf(judge: Judge, readAct: () => Act): Promise<string | undefined> {
  if (judge.gatekeeper.parked.aborted) return 'A person is being asked. Stop now.';
  try {
    return await rule(judge, readAct());
  } catch (error) {
    return `The call could not be judged, so it is refused: ${errorText(error)}`;
  }
}
