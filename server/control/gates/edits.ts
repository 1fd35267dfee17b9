import { z } from 'zod';
import { type Change, Draft, type RunState } from '../../engine/state';
import type { StepState } from '../../engine/step-state';
import { PROMPT_ARTIFACT } from '../../model/run/artifacts';
import type { Request, Transaction } from '../../store/database';
import { scopeFieldOf } from '../../stories/wired';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';

export const editSchema = z.object({
  artifactId: z.int(),
  text: z.string().max(2_000_000),
  files: z.array(z.string().trim().min(1)).max(5000).optional(),
});

/**
 * Keeps a reviewer's text as the newest version of a document under review, which is the one that
 * later steps read.
 */
export async function keepEdit(
  { blobs }: Control,
  tx: Transaction,
  gate: Request,
  { artifactId, text }: z.infer<typeof editSchema>,
  editedBy: string,
): Promise<string> {
  const original = await tx.artifact.findFirst({
    where: { id: artifactId, runId: gate.runId, attemptId: gate.version, usable: true },
    omit: { id: true },
  });
  if (!original?.name.endsWith('.md') || original.name === PROMPT_ARTIFACT) {
    throw new Refusal(
      say(
        'Only a Markdown document of the version under review can be edited.',
        '只能编辑待审版本中的 Markdown 文档。',
      ),
    );
  }
  if (text.trim() === '') {
    throw new Refusal(
      say(
        `${original.name} would be empty. Write it out, or send it back instead.`,
        `${original.name} 不能为空。请补全内容，或改为驳回。`,
      ),
    );
  }
  await tx.artifact.create({
    data: { ...original, ...(await blobs.put(original.name, Buffer.from(text))), editedBy },
  });
  return original.name;
}

/** Keeps an edit that goes back with a rejection, and gives the words that tell the agent of it. */
export async function sendBackEdit(
  control: Control,
  tx: Transaction,
  gate: Request,
  edit: z.infer<typeof editSchema>,
  editedBy: string,
): Promise<string> {
  const name = await keepEdit(control, tx, gate, edit, editedBy);
  const scope = edit.files?.length
    ? ` The files that the story may change: ${edit.files.join(', ')}.`
    : '';
  return `${editedBy} edited ${name}. The copy in the input folder is their version: start from it, and keep their changes.${scope}`;
}

/**
 * Puts a reviewer's list of files in place of the step's own, which is what the coder is told and
 * held to.
 */
export function withScope(
  state: RunState,
  approval: Change | undefined,
  { path, step }: StepState,
  files: string[],
): Change {
  const draft = approval ? Draft.after(state, approval) : new Draft(state);
  const { result } = draft.leaf(path);
  const field = scopeFieldOf(step);
  if (result?.verdict.kind !== 'passed' || !field) {
    throw new Refusal(
      say('This step gives no list of files to change.', '此步骤没有可修改的文件列表。'),
    );
  }
  if (files.length === 0) {
    throw new Refusal(
      say(
        'List at least one file that the story may change.',
        '请至少列出一个此故事可以改动的文件。',
      ),
    );
  }
  draft.update(path, {
    result: {
      ...result,
      verdict: { ...result.verdict, outputs: { ...result.verdict.outputs, [field]: files } },
    },
  });
  return draft;
}
