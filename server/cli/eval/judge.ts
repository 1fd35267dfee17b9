import { z } from 'zod';
import { asText, pluck } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import type { Expectation } from './cases';

export interface Observed {
  status: string;
  reason: string;
  stories: Record<string, string>;
  attempts: Record<string, number>;
  outputs: unknown;
  files: Record<string, string | undefined>;
}

const differs = (what: string, wanted: unknown, seen: unknown): Message[] =>
  wanted === undefined || wanted === seen
    ? []
    : [
        say(
          `${what}: expected ${wanted}, and saw ${seen}`,
          `${what}：期望 ${wanted}，实际为 ${seen}`,
        ),
      ];

const lacks = (what: string, wanted: string[], seen = ''): Message[] =>
  wanted
    .filter((text) => !seen.includes(text))
    .map((text) =>
      say(`${what} lacks ${JSON.stringify(text)}`, `${what} 中没有 ${JSON.stringify(text)}`),
    );

export function unmet(
  { status, reason, stories, attempts, outputs, files }: Expectation,
  seen: Observed,
): Message[] {
  return [
    ...differs('status', status, seen.status),
    ...lacks('reason', reason ? [reason] : [], seen.reason),
    ...Object.entries(stories).flatMap(([id, wanted]) =>
      differs(`stories.${id}`, wanted, seen.stories[id]),
    ),
    ...Object.entries(attempts).flatMap(([skill, wanted]) =>
      differs(`attempts.${skill}`, wanted, seen.attempts[skill] ?? 0),
    ),
    ...Object.entries(outputs).flatMap(([name, wanted]) =>
      lacks(`outputs.${name}`, wanted, asText(pluck(seen.outputs, name.split('.')))),
    ),
    ...Object.entries(files).flatMap(([file, wanted]) =>
      typeof wanted === 'boolean'
        ? differs(`files.${file}`, wanted, seen.files[file] !== undefined)
        : lacks(file, wanted, seen.files[file]),
    ),
  ];
}

const figure = z.number().nullable();
export const measuresSchema = z.object({
  scores: z.record(z.string(), figure),
  tokens: figure,
  costUsd: figure,
});
export type Measures = z.infer<typeof measuresSchema>;

/** Models vary from run to run, so a small change is no regression. */
const SCORE_SLACK = 10;
const SPEND_SLACK = 1.25;

export function regressions(before: Measures, now: Measures): Message[] {
  const fallen = Object.entries(before.scores).filter(
    ([name, score]) => score !== null && (now.scores[name] ?? score) < score - SCORE_SLACK,
  );
  const risen = (['tokens', 'costUsd'] as const).filter(
    (name) => before[name] !== null && (now[name] ?? 0) > before[name] * SPEND_SLACK,
  );
  return [
    ...fallen.map(([name, score]) =>
      say(
        `${name} fell from ${score} to ${now.scores[name]}`,
        `${name} 从 ${score} 降至 ${now.scores[name]}`,
      ),
    ),
    ...risen.map((name) =>
      say(
        `${name} rose from ${before[name]} to ${now[name]}`,
        `${name} 从 ${before[name]} 升至 ${now[name]}`,
      ),
    ),
  ];
}
