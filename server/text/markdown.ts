export interface Line {
  number: number;
  text: string;
  /** In a code fence or a comment, where `#` starts no heading. */
  literal?: 'code' | 'comment';
  heading?: { level: number; title: string };
}

/** Markdown a line at a time, which takes linear time whatever the document holds. */
export function markdownLines(markdown: string): Line[] {
  let fence: string | undefined;
  let inComment = false;
  return markdown.split('\n').map((text, index): Line => {
    const number = index + 1;
    const trimmed = text.trim();
    const marks = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(trimmed.slice(0, 200))?.[0];
    if (fence !== undefined || (marks && !inComment)) {
      if (fence === undefined) fence = marks;
      else if (marks === trimmed && marks.startsWith(fence)) fence = undefined;
      return { number, text, literal: 'code' };
    }
    if (inComment || trimmed.startsWith('<!--')) {
      inComment = !trimmed.includes('-->');
      return { number, text, literal: 'comment' };
    }
    const level = /^(?:#{1,6}(?=\s)|#{2,6}(?=[^#]))/.exec(trimmed)?.[0].length;
    return level
      ? {
          number,
          text,
          heading: {
            level,
            title: trimmed
              .slice(level)
              .replace(/\s#{1,6}$/, '')
              .trim(),
          },
        }
      : { number, text };
  });
}

export const isTableRule = (text: string): boolean =>
  /^[\s|:-]+$/.test(text) && text.includes('|') && text.includes('-');

export const tableCells = (text: string): string[] =>
  text
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'));

/**
 * Markdown as plain words, for a place that shows a line or two of it. Code keeps its characters,
 * and so does a glob such as `src/**`.
 */
export const withoutMarkup = (markdown: string): string =>
  markdown.replace(
    /`([^`\n]+)`|(?<![\w/*])\*\*(?![\s/*])([^*\n]+)\*\*|^#{1,6} +/gm,
    (_, code?: string, strong?: string) => code ?? withoutMarkup(strong ?? ''),
  );

/** In a fence that the text cannot close. */
export function fenced(text: string, language = ''): string {
  const runs = text.match(/`+/g) ?? [];
  const fence = '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}${language}\n${text}\n${fence}`;
}
