import { z } from 'zod';
import { worded } from '../../text/schema-issues';

const command = z.string().trim().min(1);

const serviceSchema = z.strictObject({
  start: command.describe(
    'Makes the service ready, and exits. It gets $SERVICE_ID and a free $SERVICE_PORT.',
  ),
  stop: command,
  env: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/), z.string())
    .default({})
    .describe('What the attempt or check is told. Values may hold $SERVICE_ID and $SERVICE_PORT.'),
});
export type Service = z.infer<typeof serviceSchema>;

/**
 * The keys of the settings that fit the harness to a repository's tests, database and lock files.
 */
export const repositorySettings = {
  test_files: command
    .optional()
    .describe('Runs only the test files that it is given, as arguments or in "$@".'),
  must_fix: z
    .array(z.string())
    .optional()
    .describe('Checks that fail on the base branch, and that the stories are to make pass.'),
  check_timeout: z
    .number()
    .positive()
    .max(86_400)
    .optional()
    .describe(
      'Seconds for each check. By default it follows from how long the check takes on the base branch.',
    ),
  services: z.record(z.string(), serviceSchema).optional(),
  checks_take_turns: z
    .boolean()
    .optional()
    .describe('By default they do when a variable names a database that no service replaces.'),
  preview_seed: command.optional().describe('Fills the database before the preview starts.'),
  preview_login: z.strictObject({ user: z.string(), password: z.string() }).optional(),
  commit_subject: z
    .string()
    .trim()
    .regex(
      /^[^\n{}]*(?:\{(?:type|id|title)\}[^\n{}]*)+$/,
      worded(
        'One line, with {type}, {id} or {title}',
        '只能写一行，并包含 {type}、{id} 或 {title}',
      ),
    )
    .optional()
    .describe("The subject of a story's commit; by default {type}: [{id}] - {title}."),
  branch_name: z
    .string()
    .regex(
      /^(?=.*\{id\})(?:[A-Za-z0-9]+|\{id\}|\{title\})(?:[/_-](?:[A-Za-z0-9]+|\{id\}|\{title\}))*$/,
      worded(
        'Words, {id} and perhaps {title}, with / _ or - between them',
        '由单词、{id} 和可选的 {title} 组成，之间用 /、_ 或 - 分隔',
      ),
    )
    .optional()
    .describe("The name of a run's branch; by default harness/{id}."),
  pull_requests: z
    .enum(['one', 'stack'])
    .optional()
    .describe('One for the run, by default, or a stack with one for each story.'),
  draft_pull_request: z
    .boolean()
    .optional()
    .describe(
      'Opens the pull request as a draft at the first landing, so that your CI runs on each.',
    ),
  code_review: z
    .boolean()
    .optional()
    .describe('Has a code reviewer and a security reviewer read the whole run before delivery.'),
  lock_files: z
    .record(z.string(), command)
    .optional()
    .describe("By file name: the command that regenerates it, run in the file's folder."),
};
