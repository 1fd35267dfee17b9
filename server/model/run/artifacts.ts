import * as z from 'zod/mini';
import { type Locale, say } from '../../text/message';

const testResultSchema = z.object({
  check: z.string(),
  name: z.string(),
  /** `known`: it fails on the base branch too. */
  status: z.enum(['failed', 'flaky', 'known', 'skipped', 'passed']),
  milliseconds: z.number(),
  message: z.optional(z.string()),
});
export type TestResult = z.infer<typeof testResultSchema>;

/** Gives nothing for a file that only has the same name. */
export function readTestResults(text: string): TestResult[] | undefined {
  try {
    return z.array(testResultSchema).parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The artifact in which the harness keeps the exact prompt that an agent got. */
export const PROMPT_ARTIFACT = 'prompt.md';

/** The artifact in which a step that ran checks lists every test. */
export const TEST_RESULTS = 'test-results.json';

/** A validator's acceptance tests are under this folder, each at its path in the repository. */
export const ACCEPTANCE_FOLDER = 'tests/';

/** What a person reads at the delivery gate, and the body of a pull request. */
export const RUN_REPORT = 'report.md';

export const AUDIT_REPORT = 'audit.md';

/** The name of a document's version in another language, such as `report.zh.md`. */
export const translationOf = (name: string, locale: Locale): string =>
  name.replace(/\.md$/, `.${locale}.md`);

const TRANSLATIONS = [
  translationOf(RUN_REPORT, 'en'),
  translationOf(RUN_REPORT, 'zh'),
  translationOf(AUDIT_REPORT, 'zh'),
];

/** It is shown in place of its report, and not beside it. No agent is given it. */
export const isTranslation = (name: string): boolean => TRANSLATIONS.includes(name);

/** The artifacts that any step which runs checks may leave. */
export const CHECK_ARTIFACT_TITLES = {
  [TEST_RESULTS]: say('Test results', '测试结果'),
  'check-output.txt': say('Output of the failed checks', '未通过检查的输出'),
};
