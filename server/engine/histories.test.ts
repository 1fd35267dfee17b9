import { expect, test } from 'vitest';
import { PIPELINES } from '../../e2e/support/histories/pipelines';
import { playHistory } from '../../e2e/support/histories/play';
import { seeded } from '../../e2e/support/random';
import { defineRun } from '../../e2e/support/simulation';

/** For each pipeline. `npm run test:slow` plays 10,000 in all. */
const HISTORIES = Number(process.env.HISTORIES ?? 300);
const FIRST_SEED = Number(process.env.HISTORY_SEED ?? 0);

/** Histories in which none of these happened would prove nothing. */
const HAPPENINGS = [
  'landed',
  'sentBack',
  'rejected',
  'answered',
  'skipped',
  'restarted',
  'stopped',
  'handedBack',
  'messaged',
  'cancelled',
  'budget',
];

test.each(Object.keys(PIPELINES))(
  `${HISTORIES} random histories of %s keep every promise, and each comes to an end`,
  { timeout: 600_000 },
  async (pipeline) => {
    const { definitions } = await defineRun(pipeline);
    const seen = new Set();
    const broken = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES && broken.length < 3; seed++) {
      try {
        for (const kind of playHistory(definitions, seeded(seed)).seen) seen.add(kind);
      } catch (error) {
        broken.push(`HISTORY_SEED=${seed}: ${error.message}`);
      }
    }
    expect(broken.join('\n\n')).toBe('');
    expect(HAPPENINGS.filter((kind) => !seen.has(kind))).toEqual([]);
  },
);
