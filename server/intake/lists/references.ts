import { meansNone } from './vocabulary';

interface Id {
  prefix: string;
  /** Sorts as text in the order that people count: 2 before 10, 7 before 7b. */
  rank: string;
}

const ID = String.raw`((?:[A-Za-z][A-Za-z\d]{0,15}[-_]){1,3}|[A-Za-z]{0,8})(\d{1,9}(?:\.\d{1,9}){0,3})([a-z]?)`;
const WHOLE_ID = new RegExp(`^${ID}$`);
const ANY_ID = new RegExp(String.raw`(?<![A-Za-z\d])${ID}(?![A-Za-z\d])`, 'g');
const RANGE = /^\s*(?:\.{2,3}|[-–—~〜]|through|thru|to|至|到)\s*$/i;
/** After `US-1`, a bare number behind one of these is another US. */
const LIST = /^\s*(?:[/,、;&+]|,?\s*and|和)\s*$/i;
/** What follows one of these is no dependency. */
const OTHER_RELATION =
  /\b(?:(?:un)?blocks|enables|parallel|independent|required by|before|but not)\b|阻塞|并行|被依赖/i;

const toId = ([, prefix = '', number = '', suffix = '']: string[]): Id => ({
  prefix: prefix.toUpperCase().replace(/[-_]$/, ''),
  rank: `${number
    .split('.')
    .map((part) => part.padStart(9, '0'))
    .join('.')}${suffix}`,
});

function parseId(text: string): Id | undefined {
  const match = WHOLE_ID.exec(text);
  return match ? toId(match) : undefined;
}

/** The same for every spelling of one id: `US-001`, `us-1`, `US1`. */
export function idKey(text: string): string {
  const id = parseId(text);
  return id ? `${id.prefix} ${id.rank}` : text;
}

/**
 * Finds the stories that words refer to. An id that belongs in the list but is not there comes back
 * as written.
 */
export class References {
  private readonly byName = new Map<string, string>();
  private readonly families = new Map<string, { id: string; rank: string }[]>();

  constructor(stories: { id: string; title: string }[]) {
    for (const { id, title } of stories) this.byName.set(title, id);
    for (const { id } of stories) this.byName.set(idKey(id), id);
    for (const { id } of stories) {
      this.byName.set(id, id);
      const { prefix, rank } = parseId(id) ?? {};
      if (prefix === undefined || rank === undefined) continue;
      if (!this.families.has(prefix)) this.families.set(prefix, []);
      this.families.get(prefix)?.push({ id, rank });
    }
  }

  /** From a field that holds nothing but references. */
  inField(entry: string, self: string): string[] {
    const named = this.byName.get(entry.trim());
    if (named !== undefined) return [named];
    if (meansNone(entry)) return [];
    // Titles and ids with no number can be told apart only by the separators.
    const parts = entry
      .replace(/[(（][^()（）]*[)）]/g, '')
      .split(/[,;|\n，；、]/)
      .map((part) => part.trim())
      .filter(Boolean);
    if (
      parts.length > 1 &&
      parts.some((part) => !/\d/.test(part) || (this.byName.has(part) && !parseId(part)))
    ) {
      return parts.flatMap((part) => this.inField(part, self));
    }
    const found = this.inText(entry, self, true);
    return found.length > 0 ? found : [entry.trim().slice(0, 200)];
  }

  /** From a sentence. A remark in brackets counts only when nothing outside it does. */
  inText(text: string, self: string, strict = false): string[] {
    const words = text
      .normalize('NFKC')
      .replace(/[*`]/g, '')
      .replace(/[‐‑]/g, '-')
      .replace(/\]\([^()]*\)/g, '');
    if (meansNone(words)) return [];
    const scan = (part: string): string[] =>
      this.scan(strict ? part : (part.split(OTHER_RELATION, 1)[0] ?? ''), self, strict);
    const outside = scan(words.replace(/\([^()]*\)/g, ' '));
    return outside.length > 0 ? outside : scan(words);
  }

  private scan(text: string, self: string, strict: boolean): string[] {
    const found = new Set<string>();
    let last: (Id & { end: number }) | undefined;
    // `T1-T5` and `US-1-US-5` would otherwise read as one long id.
    const spaced = text.replace(
      /(?<![A-Za-z])([A-Za-z]{1,16}-?)(\d{1,9}[a-z]?)-(?=\1?\d)/g,
      (whole, prefix: string) =>
        this.families.has(prefix.toUpperCase().replace('-', '')) ? `${whole.slice(0, -1)}–` : whole,
    );
    for (const match of spaced.matchAll(ANY_ID)) {
      const id = toId(match);
      const gap = last
        ? spaced.slice(last.end, match.index).replace(/stor(?:y|ies)|tasks?|#/i, '')
        : '';
      const before = spaced.slice(Math.max(0, match.index - 8), match.index);
      if (!id.prefix && last && (RANGE.test(gap) || LIST.test(gap))) id.prefix = last.prefix;
      else if (!id.prefix && !this.families.has('') && /(?:stor(?:y|ies)|故事)\s*$/i.test(before)) {
        id.prefix = parseId(self)?.prefix ?? '';
      }
      // Where ids are bare numbers, the 20 of "Node 20" and the 1 of "Epic 1" are no stories.
      const isOtherNumber =
        !id.prefix &&
        !strict &&
        /[a-z]\s*$/i.test(before) &&
        !/(?:stor(?:y|ies)|tasks?|ments?|and|to|through|after|on)\s*$/i.test(before);
      const family = isOtherNumber ? undefined : this.families.get(id.prefix);
      if (family || strict) {
        const from = last?.prefix === id.prefix && RANGE.test(gap) ? last.rank : undefined;
        if (from) {
          for (const each of family ?? []) {
            if (each.rank > from && each.rank < id.rank && each.id !== self) found.add(each.id);
          }
        }
        found.add(
          this.byName.get(match[0]) ?? this.byName.get(`${id.prefix} ${id.rank}`) ?? match[0],
        );
      }
      last = family && { ...id, end: match.index + match[0].length };
    }
    return [...found];
  }
}
