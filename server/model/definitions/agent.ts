import { z } from 'zod';
import { worded } from '../../text/schema-issues';

const priceSchema = z.strictObject({
  input: z.number().min(0),
  output: z.number().min(0),
  cached: z.number().min(0).optional(),
});
export type Price = z.infer<typeof priceSchema>;

const common = {
  name: z.string().min(1),
  description: z.string().default(''),
  model: z.string().optional(),
  price: priceSchema
    .optional()
    .describe('Dollars for a million tokens, in place of the list price.'),
  args: z.array(z.coerce.string()).default([]),
  env: z.record(z.string(), z.coerce.string()).default({}),
  /**
   * True for a stand-in that follows a script. The dashboard says so wherever its work is shown.
   */
  scripted: z.boolean().default(false),
};

export const agentSchema = z.discriminatedUnion('type', [
  z.strictObject({
    ...common,
    type: z.literal('claude-code'),
    command: z.string().optional(),
    max_turns: z.int().min(1).default(300),
  }),
  z.strictObject({ ...common, type: z.literal('codex'), command: z.string().min(1).optional() }),
  z
    .strictObject({
      ...common,
      type: z.literal('acp'),
      profile: z.enum(['gemini', 'opencode']).optional(),
      command: z.string().min(1).optional(),
    })
    .refine(({ profile, command }) => profile ?? command, {
      path: ['command'],
      error: worded('Name the command, or a profile.', '请指定命令或 profile。'),
    })
    .refine(({ profile, model }) => profile !== 'opencode' || model, {
      path: ['model'],
      error: worded('Name the model.', '请指定模型。'),
    }),
  z.strictObject({
    ...common,
    type: z.literal('cli'),
    command: z.string().min(1),
    working_dir: z
      .string()
      .refine(
        (folder) =>
          /^(?:\$\{TASK_WORKDIR\}(?:\/|$)|(?![/~]))(?!(?:.*\/)?\.\.(?:\/|$))[^$]*$/.test(folder),
        worded(
          'An agent works in its own checkout. Write ${TASK_WORKDIR}, or a folder within it.',
          '智能体只能在自己的检出目录中工作。请填写 ${TASK_WORKDIR} 或其中的文件夹。',
        ),
      )
      .optional(),
  }),
  z
    .strictObject({
      ...common,
      type: z.literal('api'),
      provider: z.enum(['anthropic', 'deepseek', 'openai-compatible']),
      base_url: z.url({ protocol: /^https?$/ }).optional(),
      api_key: z
        .string()
        .regex(
          /^\$\{\w+\}$/,
          worded(
            'Name a secret, as in ${MY_KEY}. A key does not belong in a file.',
            '请填写密钥的名称，如 ${MY_KEY}。密钥本身不应写在文件中。',
          ),
        )
        .optional(),
      context_tokens: z
        .int()
        .min(4000)
        .default(16_000)
        .describe("The most that one request holds. A skill's context_budget can lower it."),
      max_output_tokens: z.int().min(1).default(8000),
      max_turns: z.int().min(1).default(100),
      temperature: z.number().min(0).max(2).optional(),
      tool_calls: z
        .boolean()
        .default(true)
        .describe(
          'False for a model or server without them: calls are then written as JSON in the reply.',
        ),
    })
    .refine(({ model }) => model, {
      path: ['model'],
      error: worded('Name the model.', '请指定模型。'),
    }),
]);
export type Agent = z.infer<typeof agentSchema>;
export type ApiAgent = Extract<Agent, { type: 'api' }>;
export type AcpAgent = Extract<Agent, { type: 'acp' }>;

/**
 * Whether a person's message can reach it in mid-conversation. An ACP agent's turn is cancelled for
 * that, and Gemini CLI then forgets the whole turn, with its brief.
 */
export const hearsWhileWorking = (agent: Agent | undefined): boolean =>
  agent?.type === 'acp'
    ? agent.profile === 'opencode'
    : agent !== undefined && agent.type !== 'cli';
