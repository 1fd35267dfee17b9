import { PROMPT_ARTIFACT, isTranslation } from '../model/run/artifacts';
import type { Session } from './session';
import { plain } from './terminal';

const LINES_SHOWN = 60;
const LINE_CHARACTERS = 4000;

function excerpt(text: string, link: string): string {
  const lines = plain(text).trim().split('\n');
  const cut =
    lines.length > LINES_SHOWN
      ? [...lines.slice(0, LINES_SHOWN / 2), `… ${link}`, ...lines.slice(-LINES_SHOWN / 2)]
      : lines;
  return cut.map((line) => `  │ ${line.slice(0, LINE_CHARACTERS)}`).join('\n');
}

async function lastAttempt({ api, address }: Session, runId: string, path: string) {
  const { attempts, result } = await api.runs.step.query({ runId, path });
  return {
    result,
    attempt: attempts.findLast(({ outcome }) => outcome && outcome.kind !== 'error'),
    link: `${address.url}/runs/${runId}/steps/${encodeURI(path)}`,
  };
}

/** What a gate asks about: the step's documents, its outputs, and the diff of a step that writes. */
export async function workOf(session: Session, runId: string, path: string): Promise<string[]> {
  const last = await lastAttempt(session, runId, path);
  const outcome = last.attempt?.outcome;
  const range = outcome?.kind === 'passed' && outcome.outputs.changed ? outcome.code : undefined;
  const diff = range && (await session.api.runs.diff.query({ runId, range }));
  const texts = [last.result, diff].flatMap((text) => (text ? excerpt(text, last.link) : []));
  return [...(await reportsOf(session, runId, last)), ...texts];
}

async function reportsOf(
  session: Session,
  runId: string,
  { attempt, link }: Awaited<ReturnType<typeof lastAttempt>>,
): Promise<string[]> {
  const { url, token } = session.address;
  const reports = (attempt?.artifacts ?? []).filter(
    ({ name }) => name.endsWith('.md') && name !== PROMPT_ARTIFACT && !isTranslation(name),
  );
  return Promise.all(
    [...new Map(reports.map(({ name, id }) => [name, id]))].map(async ([name, id]) => {
      const response = await fetch(`${url}/api/runs/${runId}/files/${id}`, {
        headers: { authorization: `Bearer ${token}` },
      });
      return `${plain(name)}\n${excerpt(await response.text(), link)}`;
    }),
  );
}

/** What the last step of a story found wrong, if that is what ended it. */
export async function failureOf(session: Session, runId: string, path: string): Promise<string[]> {
  const { attempt, link } = await lastAttempt(session, runId, path);
  return attempt?.outcome?.kind === 'failed' ? [excerpt(attempt.outcome.detail, link)] : [];
}
