import path from 'node:path';
import { z } from 'zod';
import { estimateTokens } from '../../../text/token-count';
import type { Attempt } from '../../attempt/context';
import { whatMatters } from '../../builtins/executor';
import type { Gatekeeper } from '../../policy/gatekeeper';
import { toolsOf } from '../../policy/permissions';
import { type Launch, describeExit, launch, shell, succeeded } from '../../workspace/launcher';
import type { Workspace } from '../../workspace/workspace';

/** Its message goes back to the model, which may try something else. */
export class ToolError extends Error {}

export interface Tool {
  description: string;
  schema: z.ZodType;
  /** `tokens` is the room that its answer has. */
  use: (input: unknown, tokens: number) => Promise<string>;
}

const MAX_CHARACTERS = 5_000_000;

export const define = <Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  use: (input: z.infer<z.ZodObject<Shape>>, tokens: number) => Promise<string>,
): Tool => ({
  description,
  schema: z.object(shape),
  use(input, tokens) {
    const parsed = z.object(shape).safeParse(input);
    if (!parsed.success) throw new ToolError(z.prettifyError(parsed.error));
    return use(parsed.data, tokens);
  },
});

/** As many whole lines as fit. */
export function firstLines(
  lines: string[],
  tokens: number,
  more: (count: number) => string,
): string {
  let left = tokens - 30;
  const end = lines.findIndex((line, index) => (left -= estimateTokens(line) + 1) < 0 && index > 0);
  return end < 0 ? lines.join('\n') : [...lines.slice(0, end), `[${more(end)}]`].join('\n');
}

export function patched(text: string | undefined, old: string, replacement: string): string {
  if (old === '' && text) {
    throw new ToolError('The file exists. Give the text to replace in `old`.');
  }
  if (old === '') return replacement;
  if (text === undefined) throw new ToolError('The patch does not apply: there is no such file.');
  const at = text.indexOf(old);
  if (at < 0) {
    throw new ToolError(
      'The patch does not apply: `old` is not in the file. Read it again, and copy the text exactly.',
    );
  }
  if (text.includes(old, at + 1)) {
    throw new ToolError(
      'The patch does not apply: `old` is in the file more than once. Give more of the lines around it.',
    );
  }
  return text.slice(0, at) + replacement + text.slice(at + old.length);
}

/**
 * The role's tools. Each acts through the launcher, so it sees and changes only what the sandbox
 * allows.
 */
export function toolsFor(
  attempt: Attempt,
  workspace: Workspace,
  gatekeeper: Gatekeeper,
  env: Record<string, string>,
  until: AbortSignal,
): Record<string, Tool> {
  const locate = (file: string): string =>
    path.resolve(
      workspace.tree,
      file
        .replace(/^\$HARNESS_IN\b/, () => workspace.input)
        .replace(/^\$HARNESS_OUT\b/, () => workspace.output),
    );

  /** Gives nothing for exit status 1, which means "none found". */
  async function output(request: Launch): Promise<string | undefined> {
    let text = '';
    const exit = await launch(attempt, workspace, {
      timeout: 60,
      until,
      ...request,
      onStdout: (more) => void (text.length <= MAX_CHARACTERS && (text += more)),
    });
    if (succeeded(exit)) return text;
    if (exit.kind === 'exited' && exit.code === 1 && !exit.tail) return undefined;
    throw new ToolError(describeExit(exit));
  }
  const script = (text: string, file: string, input?: string) =>
    output({ command: 'sh', args: ['-c', text, 'sh', locate(file)], input });
  const contentOf = (file: string) => script('[ -f "$1" ] && cat "$1"', file);
  const ripgrep = async (args: string[], folder: string, tokens: number): Promise<string> => {
    const found = await output({
      command: 'rg',
      args: [
        '--hidden',
        '--glob=!.git',
        '--sort=path',
        ...args,
        '--',
        path.relative(workspace.tree, locate(folder)) || '.',
      ],
    });
    const lines = found?.trimEnd().replace(/^\.\//gm, '').split('\n') ?? ['Nothing was found.'];
    return firstLines(lines, tokens, (count) => `${lines.length - count} more; narrow it down`);
  };

  const all: Record<string, [grants: string[], Tool]> = {
    list: [
      ['Glob'],
      define(
        'Lists the files below a folder.',
        { path: z.string().default('.') },
        (input, tokens) => ripgrep(['--files'], input.path, tokens),
      ),
    ],
    search: [
      ['Grep'],
      define(
        'Finds a regular expression with ripgrep.',
        { pattern: z.string(), path: z.string().default('.') },
        (input, tokens) =>
          ripgrep(
            [
              '--line-number',
              '--with-filename',
              '--smart-case',
              '--max-count=20',
              '--max-columns=200',
              '--regexp',
              input.pattern,
            ],
            input.path,
            tokens,
          ),
      ),
    ],
    read: [
      ['Read'],
      define(
        'Reads a piece of a file, with line numbers.',
        { path: z.string(), from_line: z.number().min(1).default(1) },
        async ({ path: file, from_line: from }, tokens) => {
          const lines = (await contentOf(file))?.split('\n');
          if (!lines) throw new ToolError('There is no such file.');
          const numbered = lines.slice(from - 1).map((line, index) => `${from + index}\t${line}`);
          return firstLines(
            numbered,
            tokens,
            (count) => `Goes on at line ${from + count} of ${lines.length}`,
          );
        },
      ),
    ],
    patch: [
      ['Edit', 'Write'],
      define(
        'Replaces the one place where `old` is in a file by `new`. An empty `old` creates the file; a null `new` deletes it.',
        { path: z.string(), old: z.string().default(''), new: z.string().nullable() },
        async (input) => {
          const before = await contentOf(input.path);
          if (
            input.new !== null &&
            before &&
            (before.length > MAX_CHARACTERS || before.includes('\uFFFD'))
          ) {
            throw new ToolError('The file is too large to patch, or is not UTF-8.');
          }
          const after = input.new === null ? '' : patched(before, input.old, input.new);
          const refusal = await gatekeeper.write(locate(input.path), () => after);
          if (refusal) throw new ToolError(refusal);
          await script(
            input.new === null ? 'rm "$1"' : 'mkdir -p "${1%/*}" && cat > "$1"',
            input.path,
            after,
          );
          return 'Done.';
        },
      ),
    ],
    run: [
      ['Bash'],
      define(
        'Runs a shell command in the checkout.',
        { command: z.string(), seconds: z.number().min(1).max(1800).default(60) },
        async ({ command, seconds }, tokens) => {
          const refusal = gatekeeper.command(command);
          if (refusal) throw new ToolError(refusal);
          const said = describeExit(
            await launch(attempt, workspace, { ...shell(command), env, timeout: seconds, until }),
          );
          return estimateTokens(said) > tokens ? whatMatters(said) : said;
        },
      ),
    ],
  };
  const granted = toolsOf(attempt.job);
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, [grants, tool]]) =>
      grants.some((grant) => granted.includes(grant)) ? [[name, tool]] : [],
    ),
  );
}
