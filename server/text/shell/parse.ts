import { REFERENCE } from '../expressions/references';

/** How the shell will take a value: as data, as part of a sum, or as the text of another script. */
export type Use = 'data' | 'number' | 'source';

export interface Span {
  start: number;
  end: number;
}

/** A workflow's `${step.field}` in a script. */
export interface ReferenceSpan extends Span {
  reference: string;
  use: Use;
  inSingleQuotes: boolean;
}

/** A here-document whose delimiter is quoted, so that the shell expands nothing in it. */
export interface LiteralDocument {
  delimiter: Span;
  body: Span;
  /** Its last line, which repeats the delimiter. */
  closer: Span;
}

/** What is written in a shell script. Nothing is expanded. */
export interface Script {
  /** Every simple command as its words, those in `$(…)`, backticks and a shell's input too. */
  commands: string[][];
  references: ReferenceSpan[];
  literalDocuments: LiteralDocument[];
  /** The script's own `&&`, `||`, `;`, parentheses and line ends. */
  separators: Span[];
}

interface PendingDocument {
  delimiter: Span;
  stripsTabs: boolean;
  /** The commands of its pipeline, which are known only at the end of the line. */
  pipeline: string[][];
}

const REFERENCE_HERE = new RegExp(REFERENCE.source, 'uy');
const HERE_DOCUMENT = /<<(-?)[ \t]*((?:'[^']*'|"[^"]*"|\\.|[^\s;&|<>()`'"\\])+)/y;
const REDIRECTION = /\d*[<>]&[\d-]+|(?:\d*|&)(?:<<<|>>|>\||<>|[<>](?!\())/y;
const SEPARATOR = /&&|\|\||\|&|[;&|\n]/y;
const BLANK = /(?:[^\S\n]|\\\n)+/y;
const COMMENT = /#[^\n]*/y;
const ANSI_QUOTED = /\$'((?:[^'\\]|\\[^])*)'/y;
const ENDS_WORD = /[\s;&|()<>]/;

/** Words that stand before a command's own: assignments and the shell's keywords. */
const OPENING = /^(?:\w+=|[{}!]$|(?:if|then|elif|else|fi|while|until|do|done|esac)$)/;
const SHELL = /(?:^|\/)(?:ba|da|k|z)?sh$/;
const SUBSTITUTED = '$(…)';

/** Beyond this depth a script is refused, and not read on until the stack ends. */
const MAX_NESTING = 100;

/** The options after a shell's name, where the command ends in those. */
function shellOptions(words: string[]): string[] | undefined {
  const shell = words.findLastIndex((word) => SHELL.test(word));
  const rest = words.slice(shell + 1);
  const isOptions = rest.includes('-s') || rest.every((word) => word.startsWith('-'));
  return shell >= 0 && isOptions ? rest : undefined;
}

const runsItsInput = (words: string[]): boolean => shellOptions(words) !== undefined;

const takesScriptNext = (words: string[]): boolean =>
  words[0] === 'eval' || /^-\w*c$/.test(shellOptions(words)?.at(-1) ?? '');

class Parser {
  readonly script: Script = { commands: [], references: [], literalDocuments: [], separators: [] };
  private at = 0;
  private documents: PendingDocument[] = [];
  private substitutions = 0;

  constructor(
    private text: string,
    private depth: number,
  ) {}

  private get isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  private sees(start: string): boolean {
    return this.text.startsWith(start, this.at);
  }

  /** Moves past a match of the sticky pattern, if one starts here. */
  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    this.at += match?.[0].length ?? 0;
    return match;
  }

  /** For text that a shell will read as a script of its own. */
  private addCommandsOf(text: string): void {
    this.script.commands.push(...parseScript(text, this.depth + 1).commands);
  }

  private reference(use: Use, inSingleQuotes = false): string | undefined {
    const start = this.at;
    const [written, reference] = this.take(REFERENCE_HERE) ?? [];
    if (reference) {
      this.script.references.push({ start, end: this.at, reference, use, inSingleQuotes });
    }
    return written;
  }

  /** Where `((` is closed by `))`. Otherwise it opens two subshells, and this gives nothing. */
  private endOfArithmetic(open: number): number | undefined {
    let depth = 0;
    for (let at = open + 1; at < this.text.length; at++) {
      depth += Number(this.text[at] === '(') - Number(this.text[at] === ')');
      if (depth === 0) return this.text[at + 1] === ')' ? at + 2 : undefined;
    }
    return undefined;
  }

  private substitution(opening: string, closer: string, use: Use): string {
    this.at += opening.length;
    const start = this.at;
    this.substitutions++;
    this.commands(use === 'number' ? 'data' : use, closer);
    this.substitutions--;
    const inner = this.text.slice(start, this.at++);
    // Within backticks, a further pair is written with backslashes.
    if (closer === '`' && /\\[`$]/.test(inner)) {
      this.addCommandsOf(inner.replace(/\\([`$\\])/g, '$1'));
    }
    return SUBSTITUTED;
  }

  /** One character or one expansion, as its text in the word. */
  private piece(use: Use): string {
    const reference = this.reference(use);
    if (reference) return reference;
    const arithmeticEnd = this.sees('$((') ? this.endOfArithmetic(this.at + 1) : undefined;
    if (arithmeticEnd) {
      this.at += '$(('.length;
      this.expandUntil(arithmeticEnd, 'number');
      return SUBSTITUTED;
    }
    if (this.sees('$(')) return this.substitution('$(', ')', use);
    if (this.sees('`')) return this.substitution('`', '`', use);
    if (this.sees('\\')) this.at++;
    const character = this.text.charAt(this.at++);
    return character === '\n' && this.text[this.at - 2] === '\\' ? '' : character;
  }

  /** Reads text in which only expansions count, and no further than `end`. */
  private expandUntil(end: number, use: Use): void {
    const whole = this.text;
    this.text = whole.slice(0, end);
    while (!this.isAtEnd) this.piece(use);
    this.text = whole;
    this.at = end;
  }

  private quoted(quote: string, use: Use): string {
    let text = '';
    this.at++;
    while (!this.isAtEnd && !this.sees(quote)) {
      text +=
        quote === '"'
          ? this.piece(use)
          : (this.reference(use, true) ?? this.text.charAt(this.at++));
    }
    this.at++;
    return text;
  }

  private word(use: Use, closer?: string): string {
    let word = '';
    while (!this.isAtEnd) {
      const character = this.text.charAt(this.at);
      if (this.sees('<(') || this.sees('>(')) word += this.substitution(`${character}(`, ')', use);
      else if (character === closer || ENDS_WORD.test(character)) break;
      else if (character === '"' || character === "'") word += this.quoted(character, use);
      else word += this.take(ANSI_QUOTED)?.[1] ?? this.piece(use);
    }
    return word;
  }

  private documentBody({ delimiter, stripsTabs, pipeline }: PendingDocument, outer: Use): void {
    const written = this.text.slice(delimiter.start, delimiter.end);
    const name = written.replace(/\\(.)|['"]/g, '$1');
    const start = this.at;
    const lines = this.text.slice(start).split('\n');
    const found = lines.findIndex(
      (line) => (stripsTabs ? line.replace(/^\t+/, '') : line) === name,
    );
    const body =
      found < 0
        ? lines.join('\n')
        : lines.slice(0, found).join('\n') + '\n'.repeat(Math.min(found, 1));
    const end = start + body.length;
    const closer = { start: end, end: end + (lines[found]?.length ?? 0) };

    const isScript = pipeline.some(runsItsInput);
    if (isScript) this.addCommandsOf(body);
    const use = isScript ? 'source' : outer;
    if (written === name) {
      this.expandUntil(end, use);
    } else {
      this.script.literalDocuments.push({ delimiter, body: { start, end }, closer });
      while (this.at < end) if (!this.reference(use)) this.at++;
    }
    this.at = closer.end + 1;
  }

  /** Reads a redirection, if one starts here. Its target is no word of the command. */
  private redirection(pipeline: string[][], use: Use, closer?: string): boolean {
    const [, dash, delimiter] = (this.sees('<<<') ? undefined : this.take(HERE_DOCUMENT)) ?? [];
    if (delimiter) {
      this.documents.push({
        delimiter: { start: this.at - delimiter.length, end: this.at },
        stripsTabs: dash === '-',
        pipeline,
      });
      return true;
    }
    const [operator] = this.take(REDIRECTION) ?? [];
    if (!operator || /[<>]&/.test(operator)) return operator !== undefined;
    this.take(BLANK);
    const isScript = operator.endsWith('<<<') && pipeline.some(runsItsInput);
    const target = this.word(isScript ? 'source' : use, closer);
    if (isScript) this.addCommandsOf(target);
    return true;
  }

  private noteSeparator(start: number, end = start + 1): void {
    if (this.substitutions === 0) this.script.separators.push({ start, end });
  }

  private parenthesis(use: Use): void {
    const start = this.at;
    const arithmeticEnd = this.sees('((') ? this.endOfArithmetic(start) : undefined;
    if (arithmeticEnd) {
      // To a shell without `((`, these are subshells.
      this.addCommandsOf(this.text.slice(start + 2, arithmeticEnd - 2));
      return this.expandUntil(arithmeticEnd, 'number');
    }
    this.noteSeparator(this.at++);
    this.commands(use, ')');
    if (!this.isAtEnd) this.noteSeparator(this.at++);
  }

  /** Reads commands up to `closer`, or to the end. */
  commands(use: Use, closer?: string): void {
    if (++this.depth > MAX_NESTING) {
      throw new Error(`The command is nested more than ${MAX_NESTING} deep`);
    }
    let words: string[] = [];
    let pipeline = [words];
    // In a `case`, a parenthesis ends a pattern and not the substitution around it.
    let openCases = 0;
    const endCommand = (continuesPipeline = false): void => {
      if (words.length > 0 && words[0] !== 'for') this.script.commands.push(words);
      words = [];
      if (continuesPipeline) pipeline.push(words);
      else pipeline = [words];
    };

    while (!this.isAtEnd && (this.text[this.at] !== closer || (closer === ')' && openCases > 0))) {
      if (this.take(BLANK) || this.take(COMMENT) || this.redirection(pipeline, use, closer)) {
        continue;
      }
      const start = this.at;
      const [separator] = this.take(SEPARATOR) ?? [];
      if (separator) {
        const isPipe = separator === '|' || separator === '|&';
        endCommand(isPipe);
        if (!isPipe && separator !== '&') this.noteSeparator(start, this.at);
        if (separator === '\n') {
          for (const document of this.documents.splice(0)) this.documentBody(document, use);
        }
      } else if (this.sees('(')) {
        endCommand();
        this.parenthesis(use);
      } else if (this.sees(')')) {
        endCommand();
        this.at++;
      } else {
        const word = this.word(takesScriptNext(words) ? 'source' : use, closer);
        if (words.length === 0) openCases += Number(word === 'case') - Number(word === 'esac');
        if (word && (words.length > 0 || !OPENING.test(word))) words.push(word);
      }
    }
    endCommand();
    this.depth--;
  }
}

export function parseScript(text: string, depth = 0): Script {
  const parser = new Parser(text, depth);
  parser.commands('data');
  return parser.script;
}

/** A script's commands and its separators by turns, which joined give the script again. */
export function splitAtSeparators(text: string): string[] {
  const edges = [0, ...parseScript(text).separators.flatMap(({ start, end }) => [start, end])];
  return edges.map((edge, index) => text.slice(edge, edges[index + 1]));
}
