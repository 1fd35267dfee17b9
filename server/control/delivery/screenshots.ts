import path from 'node:path';
import type { ForgeClient } from '../../forges/forge';
import { isWithin } from '../../model/run/step-path';
import { criteriaOf, storyStates, storyView } from '../../stories/progress';
import { languageOf, plainLine } from '../../stories/report';
import { errorText, say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

const MOST_PICTURES = 20;

/** The screenshots that are the evidence of a landed story's criteria. */
async function evidenceOf({ db }: Control, { id: runId, decision }: LiveRun) {
  const pictures = await db.artifact.findMany({
    where: { runId, usable: true, name: { startsWith: 'screenshots/' } },
    orderBy: { id: 'desc' },
    select: { name: true, path: true, hash: true },
  });
  const landed = storyStates(decision.steps).filter(({ status }) => status === 'passed');
  return landed.flatMap((story) =>
    criteriaOf(story).flatMap(({ text, verdict }) => {
      const picture = pictures.find(
        (each) => each.name === verdict?.screenshot && isWithin(each.path, story.path),
      );
      return picture ? [{ ...picture, caption: plainLine(`${story.item?.id}: ${text}`) }] : [];
    }),
  );
}

/**
 * A section for a pull request's description, or nothing for a run with no screenshots. A picture
 * that the forge does not store is a link to the dashboard, and holds no delivery up.
 */
export async function screenshotSection(
  control: Control,
  run: LiveRun,
  client: ForgeClient,
  number: number,
): Promise<string> {
  const parts: string[] = [];
  for (const [index, { name, hash, caption, path: step }] of (
    await evidenceOf(control, run)
  ).entries()) {
    const file = new File(
      [new Uint8Array(await control.blobs.read(hash))],
      hash.slice(0, 16) + path.extname(name),
    );
    const stored =
      index < MOST_PICTURES &&
      (await client.attach?.(number, file).catch((error: unknown) => {
        console.error(`A screenshot of run ${run.id} was not attached: ${errorText(error)}`);
      }));
    const page = `${control.runUrl(run.id)}/steps/${step.split('/').map(encodeURIComponent).join('/')}`;
    parts.push(stored ? `${caption}\n\n![](<${stored}>)` : `[${caption}](<${page}>)`);
  }
  if (parts.length === 0) return '';
  const stories = storyStates(run.decision.steps).map((each) =>
    storyView(each, run.snapshot.state),
  );
  return [say('## Screenshots', '## 截图')[languageOf(stories)], ...parts].join('\n\n');
}
