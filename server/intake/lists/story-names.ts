/** How a heading or a row names a story. */
export interface StoryName {
  format: 'md-stories' | 'bmad' | 'speckit-spec' | 'kiro' | 'other';
  id: string;
  title: string;
  priority?: string;
  status?: string;
}

const NUMBER = String.raw`\d{1,9}(?:[.-]\d{1,9})*(?:[a-zA-Z]|-[a-zA-Z])?`;
const END = String.raw`(?![A-Za-z\d]|[.-]\d)`;
const named = (pattern: string, flags = 'i'): RegExp => new RegExp(`^${pattern}${END}`, flags);

const PATTERNS: [StoryName['format'], RegExp, string?][] = [
  [
    'md-stories',
    named(
      String.raw`(?:(?:user\s)?story\s|用户故事\s?)?((?:US|STORY)(?:[-_][A-Z][A-Z\d]{0,15}[-_.]|[-_][A-Z]|[-_]?)${NUMBER})`,
    ),
  ],
  ['bmad', named(String.raw`(?:(?:user\s)?story|(?:用户)?故事)\s*(\d+\.${NUMBER})`)],
  ['speckit-spec', named(String.raw`(?:(?:user\s)?story|(?:用户)?故事)\s*#?(${NUMBER})`), 'US'],
  ['kiro', named(String.raw`(?:requirement|需求)\s*(${NUMBER})`)],
  [
    'other',
    named(String.raw`(?:Story\s)?([A-Z][A-Z\d]{0,15}(?:-[A-Z]{1,15})?-${NUMBER}|S${NUMBER})`, ''),
  ],
];

/**
 * What follows the id in `US-001, US-002` or `US-001 to US-004`, which is about several stories.
 */
const MORE_IDS =
  /^\s*(?:[,，、/&+~–—-]|and|to|through|至|到|和)\s*(?:(?:US|Story)[-\s]?\d|\d+(?:\.\d+)?\s*(?:$|[:：,)]))/i;
const PRIORITY =
  /[(（[]\s?(?:(?:priority|优先级)\s?[:：]?\s?([^()（）[\]]{1,40})|(P\d)(?:\s?[-,，–][^()（）[\]]{1,30})?)\s?[)）\]]/i;
const STATUS =
  /(?:[✅✔☑]\uFE0F?\s?)?[(（[](?:✅\s?)?(done|completed?|x|已完成|cancell?ed|deferred|skipped|已取消)[)）\]]|[✅✔☑]\uFE0F?(?:\s?(?:done|completed?|已完成)$)?/iu;
const MAX_LENGTH = 1000;

export const withoutEmphasis = (text: string): string =>
  text.replace(/\*\*|(?<!\w)__(?=\S+\s)|~~/g, '').trim();

export function readStoryName(heading: string): StoryName | undefined {
  if (heading.length > MAX_LENGTH) return undefined;
  const status = STATUS.exec(heading);
  const priority = PRIORITY.exec(heading);
  const words = withoutEmphasis(
    heading
      .replace(STATUS, '')
      .replace(PRIORITY, '')
      .replace(/🎯\s*(?:MVP)?|\{#[\w-]+\}/gu, ''),
  )
    .replace(/[０-９Ａ-Ｚａ-ｚ－．]/g, (character, index: number) =>
      index < 12 ? character.normalize('NFKC') : character,
    )
    .replace(/(?<=[A-Z])[‐‑–](?=\d)/, '-')
    .replace(/^[^\p{L}\p{N}]*(?:\d+(?:\.\d+)*[.、)]?\s+[^\p{L}\p{N}]*)?/u, '');
  for (const [format, pattern, prefix = ''] of PATTERNS) {
    const [whole, id] = pattern.exec(words) ?? [];
    if (!whole || !id) continue;
    const rest = words.slice(whole.length);
    if (MORE_IDS.test(rest)) return undefined;
    const title = rest
      .replace(/^[\]】`]?(?:\([^()]*\)(?=\s*$))?\s*(?:[:：、·|]|[.–—-]+(?=\s)|[–—]+)?\s*/, '')
      .replace(/\s+/g, ' ');
    const isStruck = heading.startsWith('~~') && !status;
    return {
      format,
      id: prefix + id,
      title,
      priority: priority?.[1] ?? priority?.[2],
      status: isStruck ? 'cancelled' : (status?.[1] ?? status?.[0]),
    };
  }
  return undefined;
}

export const OUT_OF_SCOPE =
  /out[\s-]of[\s-]scope|not in scope|non-goals|won.?t (?:have|do)|范围之?外|不在范围|非目标/i;
