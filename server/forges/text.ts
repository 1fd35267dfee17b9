/** GitHub takes 65,536 characters; the rest is room for a marker and a link. */
const MAX_CHARACTERS = 64_000;
const MAX_TITLE = 255;

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;

export const titleForForge = (title: string): string => cut(title, MAX_TITLE);

export const MARKER_START = '<!-- story-harness ';

/** Names what the harness wrote, so that it can find it again. */
const marker = (key: string): string => `${MARKER_START}${encodeURIComponent(key)} -->`;

/** Text that any forge will take, and that calls on no team. Code is left as it is. */
export function forForge(text: string): string {
  const quiet = text
    .slice(0, 2 * MAX_CHARACTERS)
    .replace(/^```.*\n[^]*?^```|`[^`\n]*`|@(?=all\b|[\w-]+\/)/gm, (found) =>
      found === '@' ? '@\u200B' : found,
    );
  return cut(quiet, MAX_CHARACTERS);
}

const DRAFT = marker('draft');

export const isOwnDraft = (description: string | null): boolean =>
  description?.startsWith(DRAFT) ?? false;

/** A draft is marked in its description, since people may change its title and its state. */
export const descriptionOf = ({ body, draft }: { body: string; draft?: boolean }): string =>
  draft ? `${DRAFT}\n${body}` : body;

/** Makes the one comment for `key`, or brings it up to date. */
export async function keepComment<Comment extends { body?: string }>(
  { key, text }: { key: string; text: string },
  comments: {
    all: Comment[];
    add(body: string): Promise<Comment>;
    change(earlier: Comment, body: string): Promise<Comment>;
  },
): Promise<Comment> {
  const body = `${marker(key)}\n${text}`;
  const earlier = comments.all.find((each) => each.body?.startsWith(marker(key)));
  if (!earlier) return comments.add(body);
  return earlier.body === body ? earlier : comments.change(earlier, body);
}
