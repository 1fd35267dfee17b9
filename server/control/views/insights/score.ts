/**
 * What was recorded of one ended attempt. `tokens` and `costUsd` are null where the agent reported
 * none.
 */
export interface AttemptFact {
  runId: string;
  path: string;
  skill: string;
  isAgent: boolean;
  /** Its work is what other steps judge, and it can be sent back. */
  isJudged: boolean;
  model: string;
  /** A digest of the skill's prompt. */
  prompt: string;
  outcome: string;
  tokens: number | null;
  costUsd: number | null;
  milliseconds: number;
}

export interface RunFacts {
  done: boolean;
  stories: { landed: boolean; rounds: number }[];
  gates: { approved: number; rejected: number };
  /** Oldest first. */
  attempts: AttemptFact[];
}

/** Each from 0 to 100, or null where the run has no fact to go by. */
export type Scores = Record<'outcome' | 'process' | 'style' | 'efficiency', number | null>;

const STYLE_SKILLS = ['audit', 'confine', 'merge-findings'];

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const percent = (part: number, whole: number): number | null =>
  whole > 0 ? Math.round((100 * part) / whole) : null;
const isVerdict = ({ outcome }: AttemptFact): boolean =>
  outcome === 'passed' || outcome === 'failed';

export function knownSum(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? sum(known) : null;
}

const byStep = (attempts: AttemptFact[]): AttemptFact[][] => [
  ...Map.groupBy(attempts, ({ runId, path }) => `${runId} ${path}`).values(),
];

export function scoreRun({ done, stories, gates, attempts }: RunFacts): Scores {
  const begun = stories.filter(({ landed, rounds }) => landed || rounds > 1);
  const judged = attempts.filter(
    (attempt) => STYLE_SKILLS.includes(attempt.skill) && isVerdict(attempt),
  );
  const agents = attempts.filter(({ isAgent }) => isAgent);
  const stepState = byStep(agents).flatMap((tries) =>
    tries.slice(-1).filter(({ outcome }) => outcome === 'passed'),
  );
  const effort = (some: AttemptFact[]): number =>
    agents.some(({ tokens }) => tokens) ? sum(some.map(({ tokens }) => tokens ?? 0)) : some.length;
  return {
    // The end of the run counts as one more story.
    outcome: percent(
      stories.filter(({ landed }) => landed).length + Number(done),
      stories.length + 1,
    ),
    process: percent(
      begun.filter(({ rounds }) => rounds === 1).length + gates.approved,
      begun.length + gates.approved + gates.rejected,
    ),
    style: percent(judged.filter(({ outcome }) => outcome === 'passed').length, judged.length),
    efficiency: percent(effort(stepState), effort(agents)),
  };
}

/**
 * Averages for one step of one story. Work that is judged passed in its first round if its first
 * verdict was a pass, and it was never redone. A judge has no such rate: it has the faults it found.
 */
export function breakDown(attempts: AttemptFact[], dimension: 'role' | 'model' | 'prompt') {
  const nameOf = ({ skill, model, prompt }: AttemptFact): string =>
    ({ role: skill, model, prompt: `${skill} ${prompt}` })[dimension];
  const agents = attempts.filter(({ isAgent }) => isAgent);
  const redone = new Set(
    byStep(agents.filter(isVerdict)).flatMap((tries) => (tries.length > 1 ? tries : [])),
  );
  const rows = [...Map.groupBy(agents, nameOf)].map(([name, own]) => {
    const steps = byStep(own);
    const verdicts = byStep(own.filter(isVerdict));
    const mean = (field: 'tokens' | 'costUsd' | 'milliseconds'): number | null => {
      const known = steps
        .map((tries) => knownSum(tries.map((attempt) => attempt[field])))
        .filter((total) => total !== null);
      return known.length > 0 ? sum(known) / known.length : null;
    };
    const judged = verdicts.filter(([first]) => first?.isJudged);
    const firstRound = percent(
      judged.filter(([first]) => first?.outcome === 'passed' && !redone.has(first)).length,
      judged.length,
    );
    const judging = own.filter((attempt) => !attempt.isJudged && isVerdict(attempt));
    const found = judging.filter(({ outcome }) => outcome === 'failed').length;
    const rounds = verdicts.length > 0 ? verdicts.flat().length / verdicts.length : null;
    return {
      name,
      steps: steps.length,
      firstRound,
      faultsFound: judging.length > 0 ? found : null,
      rounds,
      tokens: mean('tokens'),
      costUsd: mean('costUsd'),
      milliseconds: mean('milliseconds'),
    };
  });
  return rows.sort((a, b) => a.name.localeCompare(b.name));
}
