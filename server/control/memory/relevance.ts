import { stemmer } from 'stemmer';
import { estimateTokens } from '../../text/token-count';

const FILLER = new Set(
  'a an and are as at be by for from has in is it its of on or that the this to was were with you your 的 了 是 在 和'.split(
    ' ',
  ),
);
/** Words that a sentence says the same without. */
const PADDING = new Set(
  'a all always an are be each every is just must please should that the we you 请 的 了 要 必须 应该 始终 总是 都'.split(
    ' ',
  ),
);
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** Words, and the signs that carry meaning, as in "x < 5" and "C++". */
const tokensOf = (text: string): string[] =>
  (
    text
      .toLowerCase()
      .match(/\p{Script=Han}+|[^\P{L}\p{Script=Han}]+|\p{N}+|[\p{S}#%]|!=|-(?=\d)/gu) ?? []
  ).flatMap((run) =>
    /\p{Script=Han}/u.test(run) ? [...segmenter.segment(run)].map(({ segment }) => segment) : run,
  );

const wordsOf = (text: string): string[] =>
  tokensOf(text)
    .filter((word) => !FILLER.has(word) && /[\p{L}\p{N}]/u.test(word))
    .map(stemmer);

/** Paths, options, identifiers and whatever is in backticks, in which every sign and case counts. */
const CODE =
  /`[^`]+`|(?<![\w./-])(?:--?[A-Za-z][\w-]*|[\w.@~*$-]*(?:[/\\_]|\.\w|[a-z][A-Z])[\w./\\@~*$-]*)/g;

const codeIn = (text: string): string[] =>
  (text.match(CODE) ?? []).map((each) => each.replace(/`|(?<=\w)\.$/g, ''));

/**
 * Equal for duplicates: the same telling words in the same order, in any inflection, with any
 * courtesy.
 * Anything looser would merge "use X" with "never use X", or "A before B" with "B before A".
 */
export function gistOf(text: string): string {
  const spelled = text.replace(
    /\b(?:\w+n['’]t|cannot|do(?:es)? not|never)\b|不要|不得|切勿|禁止/gi,
    ' not ',
  );
  const words = tokensOf(spelled.replaceAll('`', ' '))
    .filter((word) => !PADDING.has(word))
    .map(stemmer);
  return [...words, ...codeIn(text)].join(' ') || text;
}

const NEGATION = /(?:^| )not(?: |$)/;
/** The share of their telling words that two notes of one thing have in common. */
const ALIKE = 0.7;

/** All that comparing a note needs, so that its text is taken apart only once. */
export interface Wording {
  text: string;
  words: Set<string>;
  /** Its code, its numbers and whether it is negated: all must be equal. */
  marks: string;
}

export const wordingOf = (text: string): Wording => ({
  text,
  words: new Set(wordsOf(text).filter((word) => !PADDING.has(word))),
  marks: JSON.stringify([
    [...new Set(codeIn(text))].sort(),
    text.match(/\d+/g),
    NEGATION.test(gistOf(text)),
  ]),
});

/** Whether two notes are of the same work, in any order of words. */
export function areAlike(one: Wording, other: Wording): boolean {
  if (one.marks !== other.marks) return false;
  const shared = one.words.intersection(other.words).size;
  const inAll = one.words.size + other.words.size - shared;
  return one.text === other.text || shared / inAll >= ALIKE;
}

/** For each text: the words that it shares with the topic, each worth less the more texts have it. */
export function relevanceTo(topic: string, texts: string[]): { score: number; shared: number }[] {
  const wanted = new Set(wordsOf(topic));
  const shared = texts.map((text) => [...wanted.intersection(new Set(wordsOf(text)))]);
  const uses = new Map<string, number>();
  for (const word of shared.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  return shared.map((words) => ({
    score: words.reduce((sum, word) => sum + 1 / (uses.get(word) ?? 1), 0),
    shared: words.length,
  }));
}

interface Entry {
  kind: string;
  text: string;
  pinned: boolean;
}

/**
 * The lines for a prompt: every pinned entry, then those that share the rarest words with the topic,
 * until the budget is spent.
 */
export function chooseMemories(entries: Entry[], topic: string, tokens: number): string[] {
  const relevance = relevanceTo(
    topic,
    entries.map(({ text }) => text),
  );
  const ranked = entries
    .map((entry, index) => ({ ...entry, score: relevance[index]?.score ?? 0 }))
    .filter(({ pinned, score }) => pinned || score > 0)
    .sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.score - a.score);

  let room = tokens;
  return ranked.flatMap(({ kind, text, pinned }) => {
    const line = `- (${kind}) ${text.replace(/\s+/g, ' ').replace(/<(?=\/?memory>)/gi, '&lt;')}`;
    if (!pinned && estimateTokens(line) > room) return [];
    room -= estimateTokens(line);
    return [line];
  });
}
