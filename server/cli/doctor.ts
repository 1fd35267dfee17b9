import { diagnose, selfTest } from '../system/doctor';
import { findHome } from '../system/home';
import { EXIT, answer, words } from './terminal';

export async function doctor(options: { json?: boolean }): Promise<number> {
  const home = findHome();
  const found = await Promise.all([diagnose(home), selfTest(home)]);
  const findings = found.flat().map((finding) => ({ ...finding, text: words(finding.text) }));
  answer(
    options,
    { findings },
    findings.map(({ ok, text }) => `${ok ? '✓' : '✗'} ${text}`).join('\n'),
  );
  return findings.every(({ ok }) => ok) ? EXIT.done : EXIT.failed;
}
