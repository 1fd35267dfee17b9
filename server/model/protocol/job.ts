import { z } from 'zod';
import type { Values } from '../../text/expressions/references';
import type { Message } from '../../text/message';
import type { Agent } from '../definitions/agent';
import type { Skill } from '../definitions/skill';
import type { Story } from '../definitions/story';
import type { Baseline } from '../run/baseline';
import type { PlanEdit } from '../run/node-state';
import type { Note } from '../run/note';
import { type Code, outcomeSchema, usageSchema } from '../run/outcome';
import type { Turn } from '../run/turn';
import type { Claim, Exception } from '../run/outputs';
import type { CommitStyle } from '../settings/commit-style';
import type { Commands, Settings } from '../settings/settings';
import type { Variable } from '../settings/variable';
import type { UserGit } from './user-git';

/**
 * A merge into the run's branch. The same fields on the same parent give the same commit on any
 * runner.
 */
export interface Landing {
  head: string;
  subject: string;
  at: number;
  /** As the workflow gave them; see `fileEditSchema`. */
  edits?: unknown;
}

/** The commits that an attempt starts from. */
export interface Source {
  runHead: string;
  /** Its group's commits so far. */
  code?: Code;
  /** The checked commits of unlanded dependencies. */
  dependencies: string[];
  /**
   * Attempts at this step that were cut off, oldest first. Their edits may have been checkpointed.
   */
  interrupted: string[];
  /** Those of them whose conversation is worth going on with. */
  conversations?: string[];
  /** A commit that a person made on top of `from`, which stands in for the agent's work. */
  byHand?: { from: string; commit: string; by: string };
  /** For a landing: those ahead of it in the queue, and last its own. */
  queue: Landing[];
}

/** What the engine asks of one attempt. */
export interface Task {
  path: string;
  /** The path of the group that the step is in. */
  group: string;
  skill: string;
  round: number;
  item?: {
    id: string;
    value?: unknown;
    dependencies: { id: string; path: string }[];
    /** The items that it was to build on, and that a person skipped. */
    skipped?: string[];
  };
  /** As written in the workflow. `values` holds what their references stand for. */
  params: Values;
  values: Values;
  notes: Note[];
  /** Why the attempt before this one could not be used. */
  complaint?: string;
  /** The path of the story whose budget it draws on. */
  story?: string;
  /** Replaces the role's model. */
  model?: string;
  source: Source;
}

export interface Author {
  name: string;
  email: string;
}

export const fileSchema = z.object({
  name: z
    .string()
    .refine(
      (name) => name.split('/').every((part) => !['', '.', '..'].includes(part)),
      'Not a relative path',
    ),
  base64: z.string(),
});
export type NamedFile = z.infer<typeof fileSchema>;

/** Facts about the repository, taken when a run starts. */
export interface Origin {
  author: Author;
  baseBranch: string;
  startCommit: string;
  /** The base branch had no commit, and delivery is to make it. */
  unborn?: boolean;
  /** The project's folder in the repository, where that is not its top. */
  folder?: string;
  /** The highest `US-` number in the subjects of the base branch's recent commits. */
  lastStory?: number;
  userGit?: UserGit;
  commitStyle?: CommitStyle;
  /** The base branch's tip, where the run starts elsewhere. */
  baseCommit?: string;
  /** The pull request, push or commit that started the run. */
  change?: { base?: string; head: string };
  /** The issue that the run is for. */
  issue?: { number: number; url: string };
  /** The repository held no project yet. */
  blank: boolean;
  /** The commands that the project's files and settings gave. The run's own may differ. */
  commands?: Commands;
  /** What the harness does differently from the user's own git, in this repository. */
  notices?: Message[];
  /** A commit that holds the reference implementation. */
  reference?: string;
  /** What the run was called when it started, if it has been renamed. */
  firstTitle?: string;
  /** For a run that is one turn of a conversation: what was said before it. */
  earlier?: Turn[];
  /** For a run that answers a question about another's work: whose conversation it may copy. */
  about?: { runId: string; attemptId: string; path: string; skill: string; model?: string };
}

export interface Wired {
  /** The files that the step may change. Without it, any. */
  scope?: string[];
  /** For an audit: what the writer said of its work. */
  claim?: Claim;
  /** For a step that judges criteria: what the audit let through, if this step accepts it. */
  exceptions: Exception[];
}

/** An agent as commits name it, and the story that it wrote code for. */
export interface Writer {
  name: string;
  storyId?: string;
}

/** All that a runner needs for one attempt. */
export interface Job {
  attemptId: string;
  token: string;
  runId: string;
  projectId: string;
  task: Task;
  skill: Skill;
  agent?: Agent;
  /** Who must agree with a pass, where the skill asks for that. */
  secondCheck?: { skill: Skill; agent?: Agent };
  /** For a step that integrates before a gate: who resolves a conflict with the base branch. */
  resolver?: { skill: Skill; agent?: Agent };
  /** For a step that delivers: a conflict can go back to a step that has a resolver. */
  sendsBack?: boolean;
  /** For a step that integrates: the agents that wrote the code. */
  writers?: Writer[];
  settings: Settings;
  origin: Origin;
  /** How the checks do on the base branch, once the run has tried them. */
  baseline?: Baseline;
  /** Where the project's repository on the server can be reached. */
  repository: string;
  /** Folders that no child may see: the checkouts of all local projects. */
  checkouts: string[];
  /** The ports of the runner's loopback that the owner opened to this project. */
  allowedPorts?: number[];
  variables: Variable[];
  ruleFiles?: Record<string, string>;
  /**
   * For a runner with a clone of its own: the commits to fetch first, by the ref to keep each
   * under.
   */
  refs?: Record<string, string>;
  /** The agent's input folder. */
  inputs: NamedFile[];
  /** What earlier runs taught the project, as far as it bears on this step. */
  memory?: string[];
  /** The outputs of the steps in its group that have run, by step id. */
  siblings: Record<string, Values>;
  /** What the step's `wiring` leads to. */
  wired: Wired;
  /** For a step outside the stories: the plan in force, where there is one. */
  plan: { story: Story; landed: boolean; skipped?: boolean; rounds: number; outputs: Values }[];
  /** For the step that makes the plan: what people changed in it. */
  edits?: PlanEdit[];
  /**
   * For a step that integrates: the base branch now, unless it is gone, and the run's branch as the
   * user has it.
   */
  tips?: { base?: string; branch?: string };
}

const leaseSchema = z.object({ attemptId: z.string(), token: z.string() });
export type Lease = z.infer<typeof leaseSchema>;

/**
 * `offset` is the position of `lines` in the log, in bytes, so sending them twice is harmless.
 * `usage` is the attempt's so far.
 */
export const reportSchema = leaseSchema.extend({
  offset: z.int().min(0),
  lines: z.string(),
  usage: usageSchema.optional(),
  /** How many of people's messages the runner has, and how many of those its agent has heard. */
  received: z.int().min(0).optional(),
  heard: z.int().min(0).optional(),
  /** `to` is the position of a message among the attempt's, so sending one twice is harmless. */
  replies: z.array(z.object({ to: z.int().min(0), text: z.string() })).optional(),
});
export type Report = z.infer<typeof reportSchema>;
export const MOST_REPORTS = 25;

/**
 * The answer to a report. With `repeat`, the server could not keep it. With `messages`, the attempt
 * goes on, and its agent is to hear them.
 */
export type Order = 'continue' | 'stop' | 'repeat' | { messages: string[] };

export const finishSchema = reportSchema.extend({
  outcome: outcomeSchema,
  artifacts: z.array(fileSchema),
});
export type Finish = z.infer<typeof finishSchema>;

export const HEARTBEAT_MS = 1000;
export const LEASE_MS = 60_000;

export const textFile = (name: string, text: string): NamedFile => ({
  name,
  base64: Buffer.from(text).toString('base64'),
});
