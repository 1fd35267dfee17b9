import { REFERENCE } from '../expressions/references';

/** How the shell will take a value: as data, as part of a sum, or as the text of another script. */
export type Use = 'data' | 'number' | 'source';

export interface Binding {
  reference: string;
  use: Use;
}

const REFERENCE_HERE = new RegExp(REFERENCE.source, 'uy');
const HERE_DOCUMENT = /<<(-?)[ \t]*((?:'[^']*'|"[^"]*"|\\.|[^\s;&|<>()`'"\\])+)/y;
const SHELL = String.raw`(?:^|[\s/])(?:ba|da|k|z)?sh\s+(?:-\w+\s+)*`;
const TAKES_SOURCE = new RegExp(
  String.raw`${SHELL}-\w*c\s+$|^\s*(?:(?:if|then|do|else|[{!])\s+)*eval\s`,
);
const READS_SOURCE = new RegExp(String.raw`${SHELL}$`);

export const valueVariable = (index: number): string => `harness_value_${index}`;

/** Copies shell text, with a variable in place of each reference. It follows quoting, and never sees a value. */
class Binder {
  script = '';
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly bindings: Binding[],
  ) {}

  private copy(length = 1): void {
    this.script += this.text.slice(this.at, (this.at += length));
  }

  private sees(start: string): boolean {
    return this.text.startsWith(start, this.at);
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private reference(use: Use, quote = ''): boolean {
    const [whole, reference] = this.match(REFERENCE_HERE) ?? [];
    if (!whole || !reference) return false;
    const name = valueVariable(this.bindings.push({ reference, use }) - 1);
    // This form is one unsplit word both inside and outside double quotes.
    this.script += use === 'number' ? `\${${name}}` : `${quote}\${${name}+"$${name}"}${quote}`;
    this.at += whole.length;
    return true;
  }

  /** One character, or one expansion that starts here. */
  private step(use: Use): void {
    if (this.reference(use)) return;
    const inner = use === 'number' ? 'data' : use;
    if (this.sees('$((')) return this.arithmetic();
    if (this.sees('$(')) return this.within(2, () => this.commands(inner, ')'));
    if (this.sees('`')) return this.within(1, () => this.commands(inner, '`'));
    this.copy(this.sees('\\') ? 2 : 1);
  }

  private within(opening: number, read: () => void): void {
    this.copy(opening);
    read();
    this.copy();
  }

  private arithmetic(): void {
    this.copy(this.sees('$') ? 3 : 2);
    for (let depth = 2; depth > 0 && this.at < this.text.length; this.step('number')) {
      depth += Number(this.sees('(')) - Number(this.sees(')'));
    }
  }

  expanding(use: Use, closer?: string): void {
    while (this.at < this.text.length && this.text[this.at] !== closer) this.step(use);
  }

  private singleQuoted(use: Use): void {
    while (this.at < this.text.length && !this.sees("'")) {
      if (!this.reference(use, "'")) this.copy();
    }
  }

  /** Gives the reader of the body, which begins on the next line. A quoted body becomes an escaped, unquoted one. */
  private hereDocument([operator, dash, word = '']: RegExpExecArray, use: Use): () => void {
    const delimiter = word.replace(/\\(.)|['"]/g, '$1');
    const end = `HARNESS_END_${this.at}`;
    this.script += `<<${dash}${end}`;
    this.at += operator.length;
    return () => {
      const lines = this.text.slice(this.at).split('\n');
      const found = lines.findIndex(
        (line) => (dash ? line.replace(/^\t+/, '') : line) === delimiter,
      );
      const length = found < 0 ? lines.length : found;
      const body = lines
        .slice(0, length)
        .map((line) => `${line}\n`)
        .join('');
      const literal = (): string =>
        body.replace(new RegExp(`${REFERENCE.source}|[\\\\$\`]`, 'gu'), (text, reference) =>
          reference ? text : `\\${text}`,
        );
      const binder = new Binder(word === delimiter ? body : literal(), this.bindings);
      binder.expanding(use);
      this.script += `${binder.script}${end}\n`;
      this.at += body.length + (lines[length]?.length ?? 0) + 1;
    };
  }

  commands(outer: Use, closer?: string): void {
    const bodies: (() => void)[] = [];
    let commandStart = this.at;
    let wordStart = this.at;
    let use = outer;
    while (this.at < this.text.length && this.text[this.at] !== closer) {
      const character = this.text[this.at] ?? '';
      const before = this.text.slice(commandStart, this.at);
      if (this.at === wordStart) use = TAKES_SOURCE.test(before) ? 'source' : outer;
      const hereDocument = this.match(HERE_DOCUMENT);
      if (this.sees('<<<')) this.copy(3);
      else if (hereDocument) {
        bodies.push(this.hereDocument(hereDocument, READS_SOURCE.test(before) ? 'source' : outer));
      } else if (character === '#' && this.at === wordStart) {
        this.copy(this.match(/[^\n]*/y)?.[0].length);
      } else if (character === "'") this.within(1, () => this.singleQuoted(use));
      else if (character === '"') this.within(1, () => this.expanding(use, '"'));
      else if (this.sees('((')) this.arithmetic();
      else if (character === '(') this.within(1, () => this.commands(use, ')'));
      else this.step(use);

      if (character === '\n') bodies.splice(0).forEach((read) => read());
      if (/[\n;&|)]/.test(character)) commandStart = this.at;
      if (/[\s;&|)]/.test(character)) wordStart = this.at;
    }
  }
}

/** A command in which each `${step.field}` has become the variable `valueVariable(n)` for binding n. */
export function bindReferences(command: string): { script: string; bindings: Binding[] } {
  const bindings: Binding[] = [];
  const binder = new Binder(command, bindings);
  binder.commands('data');
  return { script: bindings.length > 0 ? binder.script : command, bindings };
}
