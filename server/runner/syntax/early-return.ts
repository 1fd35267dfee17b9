import { type Language, type SyntaxNode, childrenOf } from './parse';

export interface Insertion {
  at: number;
  text: string;
}

/** The body stays, so that imports and variables are still used and the file still compiles. */
type EarlyReturn = (fn: SyntaxNode, body: SyntaxNode) => Insertion | undefined;

function atStartOf(block: SyntaxNode, statement: string): Insertion | undefined {
  const isEmpty = childrenOf(block).length === 0;
  return isEmpty ? undefined : { at: block.startIndex + 1, text: ` ${statement} ` };
}

/** TypeScript stops narrowing types after a return that has no condition. */
const inScript =
  (nothing: string): EarlyReturn =>
  (fn, body) => {
    if (fn.childForFieldName('name')?.text === 'constructor') return undefined;
    if (body.type !== 'statement_block') {
      return { at: body.startIndex, text: `Boolean(1) ? ${nothing} : ` };
    }
    const isSetter = fn.children.some((child) => child?.type === 'set');
    return atStartOf(body, `if (Boolean(1)) return${isSetter ? '' : ` ${nothing}`};`);
  };

const PYTHON_CONSTRUCTOR = /^__(?:init|new|post_init|init_subclass)__$/;
const PYTHON_FILLER = /^(?:pass|\.\.\.|[rRuU]?['"][^]*['"]|raise NotImplementedError[^]*)$/;

/** It goes after the docstring, which may hold tests. */
const inPython: EarlyReturn = (fn, body) => {
  const first = childrenOf(body).find(({ text }) => !PYTHON_FILLER.test(text));
  if (!first || PYTHON_CONSTRUCTOR.test(fn.childForFieldName('name')?.text ?? '')) return undefined;
  const before = fn.text.slice(0, first.startIndex - fn.startIndex);
  const indent = /\n[ \t]*$/.exec(before)?.[0];
  return { at: first.startIndex, text: `return${indent ?? '; '}` };
};

function goZeroValues(result: SyntaxNode | null): string {
  if (!result) return '';
  if (result.type !== 'parameter_list') return `*new(${result.text})`;
  const results = childrenOf(result);
  if (results.some((each) => each.childForFieldName('name'))) return '';
  return results.map(({ text }) => `*new(${text})`).join(', ');
}

const inGo: EarlyReturn = (fn, body) =>
  atStartOf(body, `if true { return ${goZeroValues(fn.childForFieldName('result'))} };`);

const RUST_HAS_DEFAULT =
  /^(?:\(\)|bool|char|[iu](?:\d+|size)|f\d+|String|&(?:'\w+ )?str|(?:Vec|VecDeque|Option)<[^]*>)$/;

/** Where no empty value is known to compile, the function panics. */
function rustReturn(type: SyntaxNode | null): string {
  if (!type || RUST_HAS_DEFAULT.test(type.text)) return 'return Default::default();';
  const [success] = childrenOf(type.childForFieldName('type_arguments'));
  const isResult = /^(?:\w+::)*Result\b/.test(type.text);
  const hasDefault = success ? RUST_HAS_DEFAULT.test(success.text) : /fmt::Result$/.test(type.text);
  return isResult && hasDefault ? 'return Ok(Default::default());' : 'unimplemented!();';
}

const inRust: EarlyReturn = (fn, body) => {
  const modifiers = childrenOf(fn).find(({ type }) => type === 'function_modifiers');
  if (modifiers?.text.includes('const')) return undefined;
  return atStartOf(body, `if true { ${rustReturn(fn.childForFieldName('return_type'))} }`);
};

const JAVA_EMPTY: Record<string, string> = {
  void_type: '',
  boolean_type: 'false',
  integral_type: '0',
  floating_point_type: '0',
};

const inJava: EarlyReturn = (fn, body) => {
  const value = JAVA_EMPTY[fn.childForFieldName('type')?.type ?? ''] ?? 'null';
  return atStartOf(body, `if (true) return ${value};`);
};

/** How to make a function do nothing. Constructors and bodies that are empty already give none. */
export const EARLY_RETURN: Record<Language, EarlyReturn> = {
  javascript: inScript('undefined'),
  typescript: inScript('undefined as never'),
  tsx: inScript('undefined as never'),
  python: inPython,
  go: inGo,
  rust: inRust,
  java: inJava,
};

export function withInsertions(text: string, insertions: Insertion[]): string {
  const sorted = insertions.toSorted((a, b) => a.at - b.at);
  const pieces = sorted.map(
    (insertion, index) => text.slice(sorted[index - 1]?.at ?? 0, insertion.at) + insertion.text,
  );
  return pieces.join('') + text.slice(sorted.at(-1)?.at ?? 0);
}
