import { type SyntaxNode, childrenOf, readSyntax } from './parse';

/** A title that reporters give back just as it was written. */
const PLAIN_TITLE = /^['"`]([^\\'"`&<>#$\n]+)['"`]$/;

function titlesIn(block: SyntaxNode | null | undefined): string[] {
  return childrenOf(block).flatMap((statement) => {
    const [call] = statement.type === 'expression_statement' ? childrenOf(statement) : [];
    if (call?.type !== 'call_expression') return [];
    const [title, callback, ...more] = childrenOf(call.childForFieldName('arguments'));
    const body = more.length === 0 && callback?.childForFieldName('body');
    const callee = call.childForFieldName('function')?.text;
    if (!body) return [];
    if (callee === 'describe' || callee === 'suite') return titlesIn(body);
    const isTest = /^(?:test|it|require\(.node:test.\))$/.test(callee ?? '');
    return (isTest && PLAIN_TITLE.exec(title?.text ?? '')?.[1]) || [];
  });
}

/** The titles of the tests that a JavaScript or TypeScript file declares, whatever happens. */
export const declaredTests = async (file: string, source: string): Promise<string[]> =>
  (await readSyntax(file, source, titlesIn)) ?? [];
