import { EARLY_RETURN, type Insertion } from './early-return';
import { type SyntaxNode, readSyntax } from './parse';

export interface SourceFunction {
  /** Empty for a callback that stands in no other function. */
  name: string;
  line: number;
  /** Its text without the named functions inside it, so that it changes only when it does itself. */
  ownText: string;
  /** What makes it return at once, where that can be done. */
  earlyReturn?: Insertion;
}

const FUNCTIONS = [
  'function_declaration',
  'generator_function_declaration',
  'function_expression',
  'generator_function',
  'arrow_function',
  'method_definition',
  'function_definition',
  'method_declaration',
  'func_literal',
  'function_item',
];

/** The field that names a function when it is the value of one of these. */
const NAMED_BY: Record<string, string> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};

function nameOf(fn: SyntaxNode): string {
  const field = NAMED_BY[fn.parent?.type ?? ''];
  const name = fn.childForFieldName('name') ?? (field ? fn.parent?.childForFieldName(field) : null);
  return name?.text ?? '';
}

function hasTestAttribute(item: SyntaxNode): boolean {
  let before = item.previousNamedSibling;
  for (; before?.type === 'attribute_item'; before = before.previousNamedSibling) {
    if (/\btest\b/.test(before.text)) return true;
  }
  return false;
}

/** Rust and Vitest keep tests beside the code. */
function isTestCode(node: SyntaxNode | null): boolean {
  if (!node) return false;
  const condition = node.type === 'if_statement' && node.childForFieldName('condition')?.text;
  if (condition === '(import.meta.vitest)') return true;
  return (node.type.endsWith('_item') && hasTestAttribute(node)) || isTestCode(node.parent);
}

const contains = (outer: SyntaxNode, inner: SyntaxNode): boolean =>
  outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

/** Each function with those directly inside it. A nameless one is part of the one around it. */
function nest(root: SyntaxNode): Map<SyntaxNode, SyntaxNode[]> {
  const nested = new Map<SyntaxNode, SyntaxNode[]>();
  let around: SyntaxNode[] = [];
  for (const fn of root.descendantsOfType(FUNCTIONS)) {
    if (!fn || isTestCode(fn)) continue;
    around = around.filter((outer) => contains(outer, fn));
    const parent = around.at(-1);
    if (parent && !nameOf(fn)) continue;
    if (parent) nested.get(parent)?.push(fn);
    nested.set(fn, []);
    around.push(fn);
  }
  return nested;
}

function textWithout(source: string, fn: SyntaxNode, inner: SyntaxNode[]): string {
  const starts = [fn.startIndex, ...inner.map(({ endIndex }) => endIndex)];
  return starts
    .map((start, index) => source.slice(start, inner[index]?.startIndex ?? fn.endIndex))
    .join('')
    .replace(/\s+/g, '');
}

/** The functions of a source file, other than its tests. */
export async function functionsIn(file: string, source: string): Promise<SourceFunction[]> {
  const found = await readSyntax(file, source, (root, language) =>
    [...nest(root)].map(([fn, inner]) => {
      const body = fn.childForFieldName('body');
      return {
        name: nameOf(fn),
        line: fn.startPosition.row + 1,
        ownText: textWithout(source, fn, inner),
        earlyReturn: body ? EARLY_RETURN[language](fn, body) : undefined,
      };
    }),
  );
  return found ?? [];
}
