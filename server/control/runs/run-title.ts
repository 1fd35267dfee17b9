import type { Reading } from '../../intake/reading';
import type { Workflow } from '../../model/definitions/workflow';
import type { Origin } from '../../model/protocol/job';
import { ROOT } from '../../model/run/step-path';
import { asTitle } from '../../model/run/title';
import { json } from '../../store/database';
import { type Values, asText } from '../../text/expressions/references';
import { clipped, firstSentence } from '../../text/sentence';
import type { Actor, Control } from '../core/control';

const LONGEST_MADE_UP = 80;

function subjectOf({ title, stories, text }: Reading): string {
  if (title) return title;
  const titles = stories.map((story) => story.title).join(', ');
  return clipped(titles, LONGEST_MADE_UP) || firstSentence(text, LONGEST_MADE_UP);
}

/** For a run that was given none: what its document is about, or else its workflow's parameters. */
export function titleFor(workflow: Workflow, reading: Reading | undefined, params: Values): string {
  const name = workflow.title?.en ?? workflow.name;
  const values = Object.values(params).map(asText).filter(Boolean).join(', ');
  const subject = reading && subjectOf(reading);
  return subject || (values ? `${name}: ${firstSentence(values, LONGEST_MADE_UP)}` : name);
}

/** Steps keep seeing the first title: a change of their inputs would have them done again. */
export async function renameRun(
  control: Control,
  { name: by }: Actor,
  { runId, title: typed }: { runId: string; title: string },
): Promise<void> {
  const title = asTitle(typed);
  await control.writing.runExclusive(() =>
    control.db.$transaction(async (tx) => {
      const where = { id: runId };
      const row = await tx.run.findUniqueOrThrow({ where, select: { title: true, origin: true } });
      const origin = json({ firstTitle: row.title, ...(row.origin as unknown as Origin) });
      const event = { path: ROOT, data: json({ type: 'renamed', path: ROOT, by, text: title }) };
      await tx.run.update({
        where,
        data: { title, origin, revision: { increment: 1 }, events: { create: event } },
        select: { id: true },
      });
    }),
  );
  control.signals.send('runs', `run:${runId}`);
}
