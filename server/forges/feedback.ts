import { stripVTControlCharacters } from 'node:util';
import type { Feedback } from './forge';

const LOG_LINES = 80;
const LONGEST_LOG = 8000;

interface Remark {
  author?: string;
  body: string;
}

interface Thread {
  id: string;
  url: string;
  /** Absent for a remark on the whole pull request. */
  file?: string;
  line?: number | null;
  hunk?: string;
  remarks: Remark[];
}

export function fromThread({ id, url, file, line, hunk, remarks }: Thread): Feedback {
  const summary = remarks[0]?.body.trim().split('\n')[0]?.slice(0, 80) ?? '';
  const place = file && line ? `${file}:${line}` : file;
  const said = remarks.map(({ author = 'A reviewer', body }) => `${author}: ${body}`);
  return {
    id,
    kind: 'comment',
    title: file ? `${file}: ${summary}` : summary,
    text: [place, hunk, ...said].filter(Boolean).join('\n\n'),
    url,
  };
}

/** The last lines of a job's log, without colours, time stamps and GitLab's section marks. */
export function endOfLog(log: string): string {
  const lines = stripVTControlCharacters(log.slice(-10 * LONGEST_LOG))
    .replace(/section_(?:start|end):\d+:\S+\r/g, '')
    .replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '')
    .trimEnd()
    .split(/\r?\n/);
  const end = lines.slice(-LOG_LINES).join('\n').slice(-LONGEST_LOG);
  return end && `The end of its log:\n${end}`;
}
