import { z } from 'zod';
import {
  type Finding,
  blocks,
  findingSchema,
  mergeFindings,
  placeSchema,
} from '../../model/definitions/finding';
import { textFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { readParameters, texts } from '../../stories/parameters';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { currentCode } from '../workspace/advance';

const describe = ({ severity, file, line, summary, fix }: Finding): string =>
  `- **${severity}** \`${file}${line ? `:${line}` : ''}\`: ${summary}${fix ? ` Fix: ${fix}` : ''}`;

/** The verdict follows from the grades, whatever status the reviewers gave. */
export async function judgeFindings({ job, produced }: Attempt): Promise<Outcome> {
  const given = readParameters(job, {
    findings: z.array(findingSchema).default([]),
    out_of_scope: texts.default([]),
    report: z.string(),
  });
  const unasked = given.out_of_scope.map((file): Finding => ({
    severity: 'major',
    file,
    summary: 'It holds a change that nobody asked for.',
    fix: 'Undo that change.',
  }));
  const findings = mergeFindings([...given.findings, ...unasked]);
  produced.artifacts.push(
    textFile(given.report, `# Findings\n\n${findings.map(describe).join('\n') || 'None.'}\n`),
  );
  const open = findings.filter(blocks);
  const verdict = { outputs: { findings }, code: currentCode(job) };
  if (open.length === 0) return { kind: 'passed', ...verdict };
  const gravest = `${open[0]?.file}: ${open[0]?.summary}`;
  return {
    kind: 'failed',
    ...verdict,
    detail: open.map(describe).join('\n'),
    reason: say(
      `Findings to mend: ${open.length}. ${gravest}`,
      `有 ${open.length} 个问题需要修复。${gravest}`,
    ),
  };
}

/**
 * An answer stands only on lines that exist. Each is quoted from the repository, not from the
 * agent.
 */
export async function cite({ job, repository, produced }: Attempt): Promise<Outcome> {
  const { text, places } = readParameters(job, { text: z.string(), places: z.array(placeSchema) });
  const { head } = currentCode(job);
  const inText = [
    ...text.matchAll(/(?<![\w@/.:-])((?:[\w.@-]+\/)+[\w.@-]+\.[a-z]\w*):(\d+)/gi),
  ].map(([, file = '', line]) => ({ file, line: Number(line) }));
  const cited = new Map(
    [...places, ...inText]
      .map(({ file, line }) => ({ file: file.replace(/^\.\//, ''), line }))
      .map((place) => [`${place.file}:${place.line}`, place]),
  );
  const sources = await Promise.all(
    [...cited.values()].map(async (place) => {
      const lines = (await repository.readFile(head, place.file))?.split('\n');
      return { ...place, text: lines?.[place.line - 1]?.trim().slice(0, 200) };
    }),
  );
  const invented = sources
    .filter((source) => source.text === undefined)
    .map(({ file, line }) => `${file}:${line}`)
    .join(', ');
  if (invented) {
    const reason = say(
      `The answer cites lines that do not exist: ${invented}`,
      `回答引用了不存在的行：${invented}`,
    );
    return {
      kind: 'failed',
      outputs: {},
      reason,
      detail: `${reason.en}. Give each path from the repository's root, and only lines that you read.`,
    };
  }
  const quotes = sources
    .map(({ file, line, text: quote }) => `    ${file}:${line}  ${quote}`)
    .join('\n');
  const answer = `${text}\n\n${quotes || '(No line of the code was cited.)'}\n`;
  produced.artifacts.push(textFile('answer.md', answer));
  return { kind: 'passed', outputs: { answer, sources } };
}
