import { expect, test } from 'vitest';
import { playHistory } from '../../e2e/support/histories/play';
import { seeded } from '../../e2e/support/random';
import { defineRun } from '../../e2e/support/simulation';

const HISTORIES = 10_000;

test(
  '10,000 random histories keep every promise, and each comes to an end',
  { timeout: 600_000 },
  async () => {
    const { definitions } = await defineRun('prd');
    const first = Number(process.env.HISTORY_SEED ?? 0);
    const seen = new Set();
    const broken = [];
    for (let seed = first; seed < first + HISTORIES && broken.length < 3; seed++) {
      try {
        for (const kind of playHistory(definitions, seeded(seed)).seen) {
          seen.add(kind);
        }
      } catch (error) {
        broken.push(`HISTORY_SEED=${seed}: ${error.message}`);
      }
    }
    expect(broken.join('\n\n')).toBe('');
    // Histories in which nothing happened would prove nothing.
    expect([...seen]).toEqual(
      expect.arrayContaining([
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
      ]),
    );
  },
);
