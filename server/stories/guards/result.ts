import { z } from 'zod';
import { schemaOfType } from '../../model/definitions/fields';
import type { Skill } from '../../model/definitions/skill';
import type { Job, NamedFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { type Values, asText, isRecord } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { TOO_DEEP, isNestedTooDeeply } from '../../text/nesting';
import { requireAcceptance } from './acceptance';
import { missingArtifact } from './artifacts';
import { judgeCriteria } from './criteria';
import { guardPlan } from './plan';
import { guardTasks, keepBestPlaces } from './tasks';

const COMMON = {
  status: z.enum(['PASS', 'FAIL', 'PARTIAL', 'BLOCKED']),
  notes: z.string().optional().describe('What a colleague should know, in a few sentences.'),
  tests: z.unknown().optional().describe('What you ran, and what came of it.'),
  followup: z
    .array(z.string())
    .optional()
    .describe('Work that you noticed and rightly left alone.'),
  blockers: z
    .array(z.string())
    .optional()
    .describe('With BLOCKED: the questions that only a person can answer.'),
};

function outputShape({ outputs }: Skill): Record<string, z.ZodType> {
  return Object.fromEntries(
    outputs.map(({ name, type, required = true, description }) => {
      const plain = schemaOfType(type) ?? z.unknown();
      const schema = description ? plain.describe(description) : plain;
      return [name, required ? schema : schema.optional()];
    }),
  );
}

/** Claude Code refuses the newer drafts. */
export const resultJsonSchema = (skill: Skill): object =>
  z.toJSONSchema(z.object({ ...COMMON, ...outputShape(skill) }), { target: 'draft-7' });

export const unusable = (reason: Message): Outcome => ({
  kind: 'error',
  error: 'unusable',
  reason,
});

const MAX_RESULT_BYTES = 10 * 1024 * 1024;

function findExcess(result: unknown): Message | undefined {
  if (isNestedTooDeeply(result)) {
    return say(`The result cannot be used. ${TOO_DEEP.en}`, `结果无法使用。${TOO_DEEP.zh}`);
  }
  if (Buffer.byteLength(JSON.stringify(result ?? null)) <= MAX_RESULT_BYTES) return undefined;
  return say(
    'The result is larger than the limit of 10 MB. Put long text in a file in the output folder.',
    '结果超过了 10 MB 的上限。请将长文本写入输出文件夹中的文件。',
  );
}

/** A null means "none", and one remark need not be in a list. */
function tidy(result: unknown): unknown {
  if (!isRecord(result)) return result;
  const entries = Object.entries(result).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([key, value]) => [
      key,
      key === 'followup' || key === 'blockers' ? [value].flat().map(asText).filter(Boolean) : value,
    ]),
  );
}

/** A guard gives the outputs that stand, or the outcome that replaces the agent's claim. */
export type Guard = (job: Job, outputs: Values) => { kind: 'stands'; outputs: Values } | Outcome;

const GUARDS: Guard[] = [guardPlan, guardTasks, keepBestPlaces, judgeCriteria, requireAcceptance];

/** What an agent says is a claim. This is what the harness makes of it. */
export function judgeResult(job: Job, claimed: unknown, artifacts: NamedFile[]): Outcome {
  const excess = findExcess(claimed);
  if (excess) return unusable(excess);
  const result = tidy(claimed);
  const fields = z.object(outputShape(job.skill));
  const isPass = isRecord(result) && result.status === 'PASS';
  const parsed = (isPass ? fields : fields.partial()).extend(COMMON).safeParse(result);
  if (!parsed.success) {
    const faults = z.prettifyError(parsed.error);
    return unusable(
      say(
        `The result does not fit result.schema.json:\n${faults}`,
        `结果不符合 result.schema.json：\n${faults}`,
      ),
    );
  }
  const outputs = parsed.data as z.infer<z.ZodObject<typeof COMMON>>;
  const { status, notes = '', blockers = [] } = outputs;
  if (status === 'BLOCKED') {
    const question = blockers.join('\n') || notes;
    return question
      ? { kind: 'asked', outputs, question }
      : unusable(
          say('BLOCKED needs a question in "blockers".', 'BLOCKED 必须在“blockers”中写明问题。'),
        );
  }
  if (status === 'PARTIAL') {
    return {
      kind: 'failed',
      outputs,
      detail: `The work is partly done, and saved. Go on from it.\n\n${notes}`,
      reason: say(`Partly done. ${notes}`, `部分完成。${notes}`),
    };
  }
  if (status === 'FAIL') {
    const judged = judgeCriteria(job, outputs);
    const detail = judged.kind === 'failed' ? `${notes}\n\n${judged.detail}` : notes;
    return {
      kind: 'failed',
      outputs,
      detail,
      reason: notes
        ? say(notes, notes)
        : say(`${job.skill.name} reported a failure.`, `${job.skill.name} 报告失败。`),
    };
  }

  const missing = missingArtifact(job.skill, artifacts);
  if (missing) return unusable(missing);
  let accepted: Values = outputs;
  for (const guard of GUARDS) {
    const judged = guard(job, accepted);
    if (judged.kind !== 'stands') return judged;
    accepted = judged.outputs;
  }
  return { kind: 'passed', outputs: accepted };
}
