import { Parser } from 'htmlparser2';

export interface TestCase {
  name: string;
  /** The file or the class that the report gives for it. */
  origin: string;
  /**
   * Where it ran, with a final slash, when that is known. Two packages may have test files of the
   * same name.
   */
  folder?: string;
  status: 'passed' | 'failed' | 'skipped';
  milliseconds: number;
  message?: string;
}

export const MESSAGE_CHARACTERS = 2000;
const WHOLE_REPORT =
  /(?:<\/testsuites?>|<testsuites?\b[^<>]*\/>)\s*(?:<!--(?:(?!-->)[^])*-->\s*)*$/;

export const isReport = (xml: string): boolean =>
  /^[^<]*(?:<[?!][^>]*>\s*)*<testsuites?[\s>/]/.test(xml.slice(0, 4000));

/**
 * The tests in a JUnit report, or nothing if it was cut short. `root` is taken out of names, since
 * it differs between workspaces. The parser is a lenient one: test runners put raw terminal output
 * in their reports.
 */
export function parseJunit(xml: string, root: string): TestCase[] | undefined {
  if (!WHOLE_REPORT.test(xml.slice(-4000))) return undefined;
  const local = (text = ''): string => text.replaceAll(`${root}/`, '').trim();
  const tests: TestCase[] = [];
  const suites: Record<string, string>[] = [];
  let open: TestCase | undefined;
  let inFailure = false;
  const explain = (text: string): void =>
    void (open && (open.message = `${open.message ?? ''}${text}`.slice(0, MESSAGE_CHARACTERS)));

  function begin({ name, classname, file, time }: Record<string, string>): TestCase {
    // Node's runner calls every class "test", and nests suites instead.
    const groups =
      classname && classname !== 'test' ? [classname] : suites.map((suite) => suite.name);
    const parts = new Set([...groups, name].map(local).filter(Boolean));
    return {
      name: [...parts].join(' › '),
      origin: local(file ?? suites.at(-1)?.file ?? classname),
      status: 'passed',
      milliseconds: Math.round(Number(time) * 1000) || 0,
    };
  }

  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (tag === 'testsuite') suites.push(attributes);
        if (tag === 'testcase') tests.push((open = begin(attributes)));
        if (open && tag === 'skipped') open.status = 'skipped';
        if (!open || open.status === 'skipped' || (tag !== 'failure' && tag !== 'error')) return;
        open.status = 'failed';
        inFailure = true;
        explain(`${attributes.message ?? ''}\n`);
      },
      ontext: (text) => inFailure && explain(text),
      onclosetag(tag) {
        if (tag === 'testsuite') suites.pop();
        if (tag === 'testcase') open = undefined;
        if (tag === 'testcase' || tag === 'failure' || tag === 'error') inFailure = false;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return tests;
}
