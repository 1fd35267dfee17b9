import type { Criterion } from '../model/definitions/fields';
import { pluck } from '../text/expressions/references';
import { type Message, joinMessages, say } from '../text/message';

/**
 * `tested`: its acceptance test passes with the story, and fails without it. `seen`: a screenshot is
 * its evidence. `judged`: there is only the validator's word.
 */
export type ProofKind = 'tested' | 'seen' | 'judged';

/** The harness sets `proof`, and only on a criterion that is met. */
export type ProvenCriterion = Criterion & { proof?: ProofKind };

export type ProofCounts = Record<ProofKind, number>;

export const PROOF_NAMES: Record<ProofKind, Message> = {
  tested: say('tested', '已测试'),
  seen: say('seen', '已目视'),
  judged: say('judged', '仅判定'),
};

const PICTURE = /\.(?:png|jpe?g|webp)$/i;

function screenshotOf(
  { screenshot, evidence }: Criterion,
  artifacts: string[],
): string | undefined {
  const mentioned = `${screenshot ?? ''} ${evidence}`.split(/[\s/"'`(),;，。（）]+|[.:](?!\w)/);
  const named = (name: string): boolean => {
    const file = name.split('/').at(-1) ?? name;
    return mentioned.includes(file) || screenshot?.split('/').at(-1) === file;
  };
  return artifacts.find((name) => PICTURE.test(name) && named(name));
}

/** `artifacts` are the names of the files that the validator left. */
export const withProof = (
  criteria: Criterion[],
  tested: ReadonlySet<number>,
  artifacts: string[],
): ProvenCriterion[] =>
  criteria.map((criterion) => {
    const screenshot = screenshotOf(criterion, artifacts);
    const untested = screenshot ? 'seen' : 'judged';
    const proof = tested.has(criterion.index) ? 'tested' : untested;
    return { ...criterion, screenshot, proof: criterion.met ? proof : undefined };
  });

const areVerdicts = (list: unknown): list is ProvenCriterion[] =>
  Array.isArray(list) && list.every((each) => typeof pluck(each, ['met']) === 'boolean');

export interface CheckedCriterion {
  text: string;
  verdict?: ProvenCriterion;
  proof?: ProofKind;
}

/** A story's criteria, each with the verdict of the last of its steps that judged them. */
export function checkedCriteria(story: unknown, stepOutputs: unknown[]): CheckedCriterion[] {
  const verdicts = stepOutputs.map((each) => pluck(each, ['criteria'])).findLast(areVerdicts);
  return [pluck(story, ['criteria']) ?? []].flat().map((text, position) => {
    const verdict = verdicts?.find(({ index }) => index === position + 1);
    const proof = verdict?.met ? (verdict.proof ?? 'judged') : undefined;
    return { text: String(text), verdict, proof };
  });
}

export function countProofs(criteria: CheckedCriterion[]): ProofCounts {
  const counts = { tested: 0, seen: 0, judged: 0 };
  for (const { proof } of criteria) if (proof) counts[proof] += 1;
  return counts;
}

/** Such as "41 of 44 criteria tested, 2 seen, 1 judged". Nothing while none is met. */
export function proofHeadline({ tested, seen, judged }: ProofCounts): Message | undefined {
  const all = tested + seen + judged;
  if (all === 0) return undefined;
  const parts = [
    say(`${tested} of ${all} criteria tested`, `${all} 条标准中 ${tested} 条已测试`),
    ...(seen > 0 ? [say(`${seen} seen`, `${seen} 条已目视`)] : []),
    ...(judged > 0 ? [say(`${judged} judged`, `${judged} 条仅判定`)] : []),
  ];
  return { en: joinMessages(parts, ', ').en, zh: joinMessages(parts, '，').zh };
}
