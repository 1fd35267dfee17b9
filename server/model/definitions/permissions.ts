import { z } from 'zod';

const patterns = z.array(z.string().trim().min(1));

export const DEFAULT_TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep'] as const;
export const DEFAULT_DENIED = ['git push'];
export const DEFAULT_ASKED = [
  'sudo',
  'npm publish',
  'pnpm publish',
  'yarn publish',
  'cargo publish',
  'twine upload',
  'mvn deploy',
  'docker push',
  'terraform apply',
  'terraform destroy',
];

/** What a skill lets its agent do. A list that is given replaces its default. */
export const permissionsSchema = z.strictObject({
  tools: z.array(z.enum([...DEFAULT_TOOLS, 'WebFetch', 'WebSearch'])).optional(),
  /**
   * Paths in the repository, for a skill whose effect is `write`. One that starts with `!` is taken
   * out.
   */
  write: patterns.optional(),
  commands: z.strictObject({ allow: patterns, deny: patterns, ask: patterns }).partial().optional(),
});

const ruleSchema = z.strictObject({
  name: z.string().min(1),
  when: z.enum(['before_write', 'after_step']),
  /**
   * Exit status 2 blocks, and standard error is the reason. Words that start with `./` are files of
   * `.harness/rules`.
   */
  run: z.string().trim().min(1),
  /** Only for these files, or once one of them has changed. */
  paths: patterns.optional(),
  /** By default, every skill that writes. */
  skills: z.array(z.string()).optional(),
  timeout: z.number().positive().max(600).optional(),
});
export type Rule = z.infer<typeof ruleSchema>;

/** A project's settings, which hold for every role on top of its skill's. */
export const permissionsShape = {
  permissions: z
    .strictObject({ deny: patterns, ask: patterns, on_ask: z.enum(['refuse', 'wait']) })
    .partial()
    .optional(),
  rules: z.array(ruleSchema).optional(),
};
