import { z } from 'zod';
import { wordsSchema } from '../../text/message-schema';
import { labelsSchema } from '../protocol/runner';
import { fieldSchema } from './fields';
import { permissionsSchema } from './permissions';
import {
  contextBudgetSchema,
  mcpServersSchema,
  retrySchema,
  secondCheckSchema,
} from './skill-options';

/** Attempts compete for a slot only within their pool. */
export type Pool = 'agent' | 'check' | 'command';

/** The harness's own code for skills that call no model. */
const BUILTIN_NAMES = [
  'preflight',
  'checks',
  'audit',
  'sync',
  'land',
  'run-report',
  'deliver',
  'shell',
  'git-diff',
  'im-notify',
  'pr-comment',
  'confine',
  'executor',
  'run-changes',
  'merge-findings',
  'cite',
  'adopt-features',
  'read-features',
  'try-basics',
  'characterise',
  'hold-to-findings',
  'new-dependencies',
  'serve-app',
] as const;

const artifactSchema = z.strictObject({
  name: z.string(),
  title: wordsSchema.optional(),
  /** Each entry lists the accepted names of one heading. */
  headings: z.array(z.array(z.string()).min(1)).default([]),
});

export const skillFileSchema = z.strictObject({
  name: z.string().min(1),
  /** What settings call the role. */
  title: wordsSchema.optional(),
  /** The heading of a gate on its result. */
  review_title: wordsSchema.optional(),
  description: z.string().default(''),
  inputs: z.array(fieldSchema).default([]),
  outputs: z.array(fieldSchema).default([]),
  /** Names the harness's own code for this skill; without it an agent does the work. */
  builtin: z.enum(BUILTIN_NAMES).optional(),
  pool: z.enum(['check', 'command']).optional(),
  /** Only a runner that has all of these takes it. */
  labels: labelsSchema.optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
  timeout: z.number().positive().default(1800),
  /**
   * What the step does to commits. Without one, whatever it leaves in the workspace is discarded.
   * With `test` too, but the acceptance tests that it hands in are run and kept.
   */
  effect: z.enum(['write', 'test', 'sync', 'land', 'integrate', 'deliver']).optional(),
  /** It uses its checkout as scratch space, so what it leaves there is discarded unsaid. */
  scratch: z.boolean().optional(),
  setup: z.boolean().default(true),
  browser: z.boolean().default(false),
  /**
   * With `browser`: the app must start and serve its front page. A writer is told to repair that
   * first; any other role fails unasked.
   */
  smoke_test: z.boolean().optional(),
  /** Files that must be in the input folder before a token is spent. */
  requires: z.array(z.string()).default([]),
  /** Input files that go into the prompt if they are short; also `cited passages`, `repository files` and `coverage report`. */
  reads: z.array(z.string()).optional(),
  artifacts: z.array(artifactSchema).default([]),
  permissions: permissionsSchema.optional(),
  retry: retrySchema.optional(),
  context_budget: contextBudgetSchema.optional(),
  /** A command that must succeed in the workspace before the agent's pass stands. */
  validate: z.string().min(1).optional(),
  second_check: secondCheckSchema,
  mcp_servers: mcpServersSchema.optional(),
  /** Folders of `.claude/skills` in the repository. */
  claude_skills: z.array(z.string().regex(/^\w[\w.-]*$/)).optional(),
  /** Whether an attempt that was cut off may be run again without asking. */
  idempotent: z.boolean().optional(),
});

/** `files` are the other files of its folder, by path. */
export type Skill = z.infer<typeof skillFileSchema> & {
  prompt: string;
  files?: Record<string, string>;
  /** Its result is refused if it has changed its checkout. */
  readOnly?: true;
};

/** `{{input}}` in a prompt. */
export const PLACEHOLDER = /\{\{\s*([\p{L}\p{N}_-]+)\s*\}\}/gu;

export const poolOf = (skill: Skill): Pool => (skill.builtin ? (skill.pool ?? 'command') : 'agent');

/** Whether the step moves its group's head, which only one step may do at a time. */
export const movesHead = ({ effect }: Skill): boolean =>
  effect === 'write' || effect === 'test' || effect === 'sync';

/** A command or an MCP server can change anything, so neither is taken to be safe to repeat. */
export const isRepeatable = (step: { idempotent?: boolean }, skill: Skill): boolean =>
  step.idempotent ??
  skill.idempotent ??
  (skill.builtin !== 'shell' && Object.keys(skill.mcp_servers ?? {}).length === 0);

export const proposesCommands = (skill: Skill): boolean =>
  skill.outputs.some(({ type }) => type === 'commands');
