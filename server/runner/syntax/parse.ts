import { createRequire } from 'node:module';
import path from 'node:path';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';

export type SyntaxNode = Node;
export type Language = 'javascript' | 'typescript' | 'tsx' | 'python' | 'go' | 'rust' | 'java';

const LANGUAGES: [RegExp, Language][] = [
  [/\.(?:[cm]?js|jsx)$/, 'javascript'],
  [/\.[cm]?ts$/, 'typescript'],
  [/\.tsx$/, 'tsx'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];

/** Longer files are generated, and parsing one would hold up the runner. */
const MAX_CHARACTERS = 500_000;

export const languageOf = (file: string): Language | undefined =>
  LANGUAGES.find(([name]) => name.test(file))?.[1];

type TreeSitter = typeof import('@vscode/tree-sitter-wasm');

const load = createRequire(import.meta.url);
const parsers = new Map<Language, Promise<Parser>>();
let runtime: Promise<void> | undefined;

async function createParser(language: Language): Promise<Parser> {
  const main = load.resolve('@vscode/tree-sitter-wasm');
  const treeSitter = load(main) as TreeSitter;
  runtime ??= treeSitter.Parser.init();
  await runtime;
  const grammar = path.join(path.dirname(main), `tree-sitter-${language}.wasm`);
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(grammar));
}

/**
 * Gives what `read` makes of a file's syntax tree, or nothing for a file that cannot be parsed. The
 * tree is freed afterwards, so the result must hold no node.
 */
export async function readSyntax<T>(
  file: string,
  text: string,
  read: (root: SyntaxNode, language: Language) => T,
): Promise<T | undefined> {
  const language = languageOf(file);
  if (!language || text.length > MAX_CHARACTERS) return undefined;
  const tree = (await parsers.getOrInsertComputed(language, createParser)).parse(text);
  try {
    return tree ? read(tree.rootNode, language) : undefined;
  } finally {
    tree?.delete();
  }
}

export const nodesOfType = (root: SyntaxNode, ...types: string[]): SyntaxNode[] =>
  root.descendantsOfType(types).filter((node) => node !== null);

/** The text between the quotes, if the node is a string. */
export const stringIn = (node: SyntaxNode | null | undefined): string | undefined =>
  node?.type.includes('string') ? /^\w*["'`]([^]*)["'`]$/.exec(node.text)?.[1] : undefined;

export const childrenOf = (node: SyntaxNode | null | undefined): SyntaxNode[] =>
  (node?.namedChildren ?? []).filter(
    (child): child is SyntaxNode => child !== null && !child.type.endsWith('comment'),
  );

type Reader<T> = (root: SyntaxNode) => T;

/** One reader for `readSyntax`, from one for each language. TypeScript is read as JavaScript is. */
export const byLanguage =
  <T>(readers: Partial<Record<Exclude<Language, 'typescript' | 'tsx'>, Reader<T>>>) =>
  (root: SyntaxNode, language: Language): T | undefined =>
    readers[language === 'typescript' || language === 'tsx' ? 'javascript' : language]?.(root);
