const LONGEST = 240;
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

export function clipped(text: string, longest: number): string {
  return text.length > longest
    ? `${text
        .slice(0, longest - 1)
        .toWellFormed()
        .trimEnd()}…`
    : text;
}

const withoutMarks = (line: string): string =>
  line.replace(/^\s*(?:[-*>]|\d+\.)\s+/, '').replace(/\*\*|`/g, '');

/** The start of what a person or an agent wrote, as plain text that fits a line or two. */
export function firstSentence(text: string, longest = LONGEST): string {
  const lines = text
    .slice(0, 10 * longest)
    .split('\n')
    .filter((line) => line.trim());
  const prose = lines.filter((line) => !/^\s*(?:#{1,6} |```|<!--)/.test(line));
  const [first = '', second = ''] = (prose.length > 0 ? prose : lines).map(withoutMarks);
  const line = /[:：]\s*$/.test(first) ? `${first.trim()} ${second}` : first;
  const [opening] = sentences.segment(line.trim());
  return clipped(opening?.segment.trim() ?? '', longest);
}
