import {
  type SyntaxNode,
  byLanguage,
  childrenOf,
  nodesOfType,
  readSyntax,
  stringIn,
} from './parse';

function inJavaScript(root: SyntaxNode): string[] {
  const statements = nodesOfType(
    root,
    'import_statement',
    'export_statement',
    'import_require_clause',
  ).map((node) => node.childForFieldName('source'));
  const calls = nodesOfType(root, 'call_expression')
    .filter((call) => /^(?:require|import)$/.test(call.childForFieldName('function')?.text ?? ''))
    .map((call) => childrenOf(call.childForFieldName('arguments'))[0]);
  return [...statements, ...calls].flatMap((node) => stringIn(node) ?? []);
}

/** `from a import b` gives `a.b`, since `b` may be a module. */
const inPython = (root: SyntaxNode): string[] =>
  nodesOfType(root, 'import_statement', 'import_from_statement').flatMap((statement) => {
    const from = statement.childForFieldName('module_name')?.text;
    const names = statement
      .childrenForFieldName('name')
      .map((name) => (name?.childForFieldName('name') ?? name)?.text ?? '');
    if (from === undefined) return names;
    const prefix = from.endsWith('.') ? from : `${from}.`;
    return names.length > 0 ? names.map((name) => prefix + name) : from;
  });

const inGo = (root: SyntaxNode): string[] =>
  nodesOfType(root, 'import_spec').flatMap(
    (spec) => stringIn(spec.childForFieldName('path')) ?? [],
  );

/** A class can be used by its full name, with no import. */
const inJava = (root: SyntaxNode): string[] =>
  nodesOfType(root, 'scoped_identifier', 'scoped_type_identifier', 'field_access')
    .filter(({ type, parent }) => parent?.type !== type && parent?.type !== 'package_declaration')
    .filter(({ type, text }) => type !== 'field_access' || /^(?:[a-z]\w*\.){2,}[A-Z]/.test(text))
    .map(({ text }) => text);

const readImports = byLanguage({
  javascript: inJavaScript,
  python: inPython,
  go: inGo,
  java: inJava,
});

/** What a file imports, as it is written there. Nothing if the file cannot be read. */
export function importsIn(file: string, text: string): Promise<string[] | undefined> {
  if (!/\.(?:vue|svelte)$/.test(file)) {
    return readSyntax(file, text, readImports);
  }
  const scripts = [...text.matchAll(/<script\b[^>]*>([^]*?)<\/script>/g)];
  return importsIn('script.ts', scripts.map(([, script]) => script).join('\n'));
}
