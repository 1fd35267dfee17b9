import type { TestSummary } from '../model/run/baseline';
import { type Values, asText, isRecord } from '../text/expressions/references';

const FAULTS_KEPT = 50;

/**
 * How TAP, Jest, Vitest, Node, pytest, unittest, Go and Cargo start the line that names a failed
 * test.
 */
const FAILED_TEST =
  /^(?:not ok \d+ -?|[✗✕✖×] (?!failing tests)|FAILED |FAIL: |--- FAIL: |FAIL .* > |test .* \.\.\. FAILED$)/;

// eslint-disable-next-line no-control-regex
const COLOURS = /\u001b\[[\d;]*m/g;

const withoutCounters = (line: string): string =>
  line.replace(/^not ok \d+/, 'not ok').replace(/\s*\(?\b\d+(?:\.\d+)? ?m?s\)?$/, '');

/** Paths of workspaces, times and addresses differ between two runs of the same failure. */
const withoutNoise = (text: string): string =>
  text.replace(/(?<![\w./-])\/\S+/g, '').replace(/\d+/g, '0');

const recordsIn = (outputs: Values): Values[] =>
  Object.values(outputs).filter(Array.isArray).flat().filter(isRecord);

/**
 * Names each unmet criterion and failed test of a verdict, the same way in every round. A check
 * that names no test counts as one. A built-in step may name its own `faults`.
 */
export function faultsOf(outputs: Values, detail: string): string[] {
  if (Array.isArray(outputs.faults)) return outputs.faults.slice(0, FAULTS_KEPT).map(asText);
  const records = recordsIn(outputs);
  const criteria = records
    .filter(({ met }) => met === false)
    .map(({ index }) => `criterion ${String(index)}`);
  const checks = records
    .filter(({ passed, command }) => passed === false && command !== undefined)
    .map(({ name }) => String(name));
  if (checks.length === 0) return criteria;

  // The output also names tests that were failing before the run, and those never go away.
  const reported = records.flatMap(({ passed, tests }) =>
    passed === false && isRecord(tests) ? [tests as unknown as TestSummary] : [],
  );
  const named = reported.flatMap(({ failed }) => failed).slice(0, FAULTS_KEPT);
  if (named.length > 0) return [...criteria, ...named];

  const lines = detail
    .replace(COLOURS, '')
    .split('\n')
    .map((line) => line.trim().slice(0, 300));
  const tests = [
    ...new Set(lines.filter((line) => FAILED_TEST.test(line)).map(withoutCounters)),
  ].slice(0, FAULTS_KEPT);
  return [
    ...criteria,
    ...(tests.length > 0
      ? tests
      : [`${checks.join(', ')}\n${withoutNoise(lines.join('\n')).slice(-4000)}`]),
  ];
}
