import { PROMPT_ARTIFACT } from '../model/run/artifacts';
import type { Session } from './session';
import { plain } from './terminal';

const LINES_SHOWN = 60;

function excerpt(text: string, link: string): string {
  const lines = plain(text).trim().split('\n');
  const cut =
    lines.length > LINES_SHOWN
      ? [...lines.slice(0, LINES_SHOWN / 2), `… ${link}`, ...lines.slice(-LINES_SHOWN / 2)]
      : lines;
  return cut.map((line) => `  │ ${line.slice(0, 500)}`).join('\n');
}

async function lastAttempt({ api, address }: Session, runId: string, path: string) {
  const { attempts } = await api.runs.step.query({ runId, path });
  return {
    attempt: attempts.findLast(({ outcome }) => outcome && outcome.kind !== 'error'),
    link: `${address.url}/runs/${runId}/steps/${encodeURI(path)}`,
  };
}

/** The documents that a step left for review. */
export async function reportsOf(session: Session, runId: string, path: string): Promise<string[]> {
  const { attempt, link } = await lastAttempt(session, runId, path);
  const { url, token } = session.address;
  const reports = (attempt?.artifacts ?? []).filter(
    ({ name }) => name.endsWith('.md') && name !== PROMPT_ARTIFACT,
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
