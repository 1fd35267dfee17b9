import { once } from 'node:events';
import readline from 'node:readline';
import { say } from '../text/message';
import { tell } from './terminal';

/** The terminal is let go after each line, since a run takes keys of its own. */
async function* promptedLines(signal: AbortSignal): AsyncGenerator<string> {
  tell(
    say(
      'Ask about the project, or for a change. Ctrl-D ends.',
      '询问项目或提出改动。按 Ctrl-D 结束。',
    ),
  );
  const history: string[] = [];
  while (!signal.aborted) {
    const prompt = readline.createInterface({
      input: process.stdin,
      output: process.stderr,
      history,
      signal,
    });
    prompt.prompt();
    const [line] = await Promise.race([once(prompt, 'line'), once(prompt, 'close')]);
    prompt.close();
    if (line === undefined) return;
    yield line;
  }
}

/** The lines of standard input that are not blank, until it ends or the command is interrupted. */
export async function* typedRequests(signal: AbortSignal): AsyncGenerator<string> {
  const input = process.stdin;
  const lines = input.isTTY ? promptedLines(signal) : readline.createInterface({ input, signal });
  for await (const line of lines) {
    if (signal.aborted) return;
    if (line.trim()) yield line;
  }
}
