import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { spelledOut } from '../../model/run/command-request';
import type { Note } from '../../model/run/note';
import type { Outcome } from '../../model/run/outcome';
import { isWithin, readIfThere } from '../../system/files';
import { realPath } from '../../system/sandbox/mounts';
import { fenced } from '../../text/markdown';
import type { Attempt } from '../attempt/context';
import { notInSubmodule } from '../workspace/submodules';
import type { Workspace } from '../workspace/workspace';
import { commandPolicy, decideCommand } from './commands';
import { pathJudge } from './paths';
import { outsideProject } from './project-folder';
import { ruleAgainstWrite } from './rules';

/** Where a write would land, through any links. */
const landingOf = (file: string): string =>
  realPath(file) ?? path.join(landingOf(path.dirname(file)), path.basename(file));

/** A command as a person must see it: in a fence that it cannot close. */
export function commandQuestion(command: string): string {
  return `May the agent run this command, once? Answer "yes", or say why not.\n\n${fenced(spelledOut(command), 'sh')}`;
}

/**
 * Rules on an agent's acts before they happen. Each method gives the reason for a refusal, or
 * nothing.
 */
export class Gatekeeper {
  private readonly parking = new AbortController();
  /**
   * Fires when a command must wait for a person. The agent is then to be stopped, and `request` is
   * its outcome.
   */
  readonly parked = this.parking.signal;
  request?: Extract<Outcome, { kind: 'asked' }>;
  /** A yes holds for one use, in the attempt that follows it. */
  private grant?: Note;

  constructor(
    private readonly attempt: Attempt,
    private readonly workspace: Workspace,
    /** Files that a merge left for the agent to mend. */
    private readonly conflicts: string[] = [],
  ) {
    const { notes, round } = attempt.job.task;
    const last = notes.findLast(({ command }) => command);
    this.grant = last?.round === round && !last.command?.used ? last : undefined;
  }

  command(command: string): string | undefined {
    const { job, log } = this.attempt;
    const ruling = decideCommand(job, command);
    if (ruling.kind === 'allowed') return undefined;
    if (ruling.kind === 'unlisted') {
      return `This role may not run \`${ruling.command}\`. It may run: ${commandPolicy(job).allow?.join(', ') || 'nothing'}.`;
    }
    if (ruling.kind === 'denied') {
      return `This role may never run \`${ruling.pattern}\`. Go on without it.`;
    }
    if (ruling.kind === 'grantedByPerson' && ruling.note === this.grant) {
      return (this.grant = undefined);
    }
    if (ruling.kind === 'refusedByPerson') {
      return 'A person has refused this command. Go on without it.';
    }
    if (log.mask.text(command) !== command) {
      return 'A person must see this command, and it holds a secret. Name the variable instead of its value.';
    }
    if (job.settings.permissions?.on_ask !== 'wait') {
      return `\`${ruling.pattern}\` needs a person's yes, and this run is unattended. Go on without it, and say so in your notes.`;
    }
    this.request ??= { kind: 'asked', outputs: {}, question: commandQuestion(command), command };
    this.parking.abort();
    return 'A person is being asked. Stop now; you will be started again with the answer.';
  }

  /** The data folder and a person's checkout may be under `/tmp` too. */
  private isScratch(target: string): boolean {
    const { job, machine } = this.attempt;
    const others = [machine.home.root, os.homedir(), ...job.checkouts].map(landingOf);
    return (
      isWithin(landingOf('/tmp'), target) && !others.some((folder) => isWithin(folder, target))
    );
  }

  /** `change` gives the file's new text from its old one. */
  async write(given: string, change: (old: string) => string): Promise<string | undefined> {
    const { skill, settings } = this.attempt.job;
    const tree = landingOf(this.workspace.tree);
    const output = landingOf(this.workspace.output);
    const target = landingOf(path.resolve(this.workspace.tree, given));
    const stat = await fs.lstat(target).catch(() => undefined);
    if (stat && !stat.isFile()) return `${given} is not a regular file.`;
    if (isWithin(output, target)) return undefined;
    if (!isWithin(tree, target) && this.isScratch(target)) return undefined;
    const hasOwnTree = skill.effect === 'write' || skill.effect === 'test';
    if (!hasOwnTree) return `This role writes only in ${this.workspace.output}.`;
    const file = path.relative(tree, target);
    if (!isWithin(tree, target) || /^\.git(?:\/|$)/i.test(file)) {
      return `This role writes only in ${this.workspace.tree} and ${this.workspace.output}.`;
    }
    if (this.workspace.submodules.some((folder) => file.startsWith(`${folder}/`))) {
      return notInSubmodule(file).en;
    }
    const outside = outsideProject(this.attempt.job.origin.folder, file);
    if (outside && !this.conflicts.includes(file)) return outside.en;
    const ruling = pathJudge({
      protect: settings.protected ?? [],
      within: [skill.permissions?.write],
      exempt: this.conflicts,
    })(file);
    if (ruling.kind === 'protected') return `${file} is protected, and no story may change it.`;
    if (ruling.kind === 'outside') {
      return `This role may not change ${file}. It may change: ${ruling.patterns.join(', ') || 'nothing'}.`;
    }
    return (
      await ruleAgainstWrite(this.attempt, this.workspace, file, async () =>
        change((await readIfThere(target)) ?? ''),
      )
    )?.text;
  }
}
