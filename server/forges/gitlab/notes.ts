import type { Rest } from '../rest';
import { forForge, keepComment } from '../text';

export const LARGE_PAGES = { per_page: '100' };

export interface Note {
  id: number;
  body: string;
  author?: { username: string };
  system: boolean;
  /** Only the project's members can read it. */
  internal?: boolean;
  resolvable: boolean;
  resolved?: boolean;
  position?: { new_path: string; new_line: number | null } | null;
}

/** GitLab carries out a line such as `/merge` or `/approve`, with the rights of the token. */
export const withoutQuickActions = (text: string): string =>
  forForge(text).replace(/^(\s*)(?=\/[a-z_]+(?:\s|$))/gim, '$1\u200B');

/** `subject` is the path of an issue or a merge request. Oldest first. */
export const notesOn = (rest: Rest, subject: string): Promise<Note[]> =>
  rest.list(`${subject}/notes`, { ...LARGE_PAGES, sort: 'asc' });

/** Gives the note's address. */
export async function keepNote(rest: Rest, subject: string, key: string, text: string) {
  const path = `${subject}/notes`;
  const { id } = await keepComment(
    { key, text: withoutQuickActions(text) },
    {
      all: await notesOn(rest, subject),
      add: (body) => rest.json('POST', path, { body }),
      change: (earlier, body) => rest.json('PUT', `${path}/${earlier.id}`, { body }),
    },
  );
  const { web_url } = await rest.json<{ web_url: string }>('GET', subject);
  return `${web_url}#note_${id}`;
}
