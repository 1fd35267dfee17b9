import { MIN_SECRET_CHARACTERS } from '../model/settings/variable';

export interface Secret {
  name: string;
  value: string;
}

/** Those of these variables that this process has. */
export const secretsAmong = (names: string[]): Secret[] =>
  names.flatMap((name) => (process.env[name] ? [{ name, value: process.env[name] }] : []));

const MASKED = '***';
const MIN_LINE_CHARACTERS = 16;

/**
 * The part of a value's base64 that is the same whatever stands before and after it, for each of
 * its three alignments.
 */
function inBase64(value: string): string[] {
  return [0, 1, 2].map((shift) => {
    const bytes = Buffer.concat([Buffer.alloc(shift), Buffer.from(value)]);
    return bytes
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

/**
 * The ways in which a program prints a value. A key of many lines is often printed a line at a
 * time.
 */
function formsOf(given: string): string[] {
  const value = given.trim();
  if (value.length < MIN_SECRET_CHARACTERS) return [];
  const lines = value
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= MIN_LINE_CHARACTERS && !line.startsWith('-----'));
  const password = /^[\w+]+:\/\/[^\s/:]*:([^\s/]{16,})@/.exec(value)?.slice(1) ?? [];
  const plain = [value, ...lines, ...password];
  return [
    ...plain,
    ...plain.map((text) => JSON.stringify(text).slice(1, -1)),
    encodeURIComponent(Buffer.from(value).toString()),
    ...inBase64(value),
  ];
}

const anyOf = (forms: string[]): RegExp =>
  new RegExp(
    forms
      .toSorted((a, b) => b.length - a.length)
      .map(RegExp.escape)
      .join('|') || '(?!)',
    'g',
  );

/** Finds and hides a set of secrets. */
export class Mask {
  readonly forms: { name: string; form: string }[];
  private readonly pattern: RegExp;

  constructor(readonly secrets: Secret[] = []) {
    this.forms = secrets.flatMap(({ name, value }) =>
      [...new Set(formsOf(value))].map((form) => ({ name, form })),
    );
    this.pattern = anyOf(this.forms.map(({ form }) => form));
  }

  text(text: string): string {
    return text.replace(this.pattern, MASKED);
  }

  /** Every string in a JSON value, keys included. */
  deep<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map((each: unknown) => this.deep(each)) as T;
    if (value === null || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [this.text(key), this.deep(each)]),
    ) as T;
  }

  /** Every other byte stays as it is. */
  bytes(content: Buffer): Buffer {
    const found = this.forms
      .filter(({ form }) => content.includes(form))
      .map(({ form }) => Buffer.from(form).toString('latin1'));
    return found.length === 0
      ? content
      : Buffer.from(content.toString('latin1').replace(anyOf(found), MASKED), 'latin1');
  }

  /** Where the end of `text`, at or after `from`, could be the start of a secret. */
  private unfinishedFrom(text: string, from: number): number {
    let earliest = text.length;
    for (const { form } of this.forms) {
      let at = text.indexOf(form.charAt(0), Math.max(from, text.length - form.length + 1));
      while (at !== -1 && !form.startsWith(text.slice(at))) {
        at = text.indexOf(form.charAt(0), at + 1);
      }
      if (at !== -1) earliest = Math.min(earliest, at);
    }
    return earliest;
  }

  /**
   * For text that comes in pieces. It holds back only an end that the next piece could make a
   * secret.
   */
  stream(emit: (text: string) => void): { write: (text: string) => void; end: () => void } {
    let held = '';
    const give = (text: string): void => void (text && emit(this.text(text)));
    return {
      write: (piece) => {
        const text = held + piece;
        let cut = this.unfinishedFrom(text, 0);
        for (const { index, 0: match } of text.matchAll(this.pattern)) {
          if (index < cut && index + match.length > cut) {
            cut = this.unfinishedFrom(text, index + match.length);
          }
        }
        held = text.slice(cut);
        give(text.slice(0, cut));
      },
      end: () => give(held),
    };
  }
}
