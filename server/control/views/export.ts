import type { LogEntry } from '../../model/protocol/log';
import { isWithin } from '../../model/run/step-path';
import { Quotable, needsStory, passagesOf } from '../../stories/passages';
import { describeStory } from '../../stories/story';
import { fileNameFor } from '../../system/file-name';
import { asText } from '../../text/expressions/references';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { traceView } from './plan';
import { runView } from './run';
import { stepDetail } from './step';

export interface ExportedFile {
  name: string;
  content: string | Buffer;
}

type Detail = Awaited<ReturnType<typeof stepDetail>>;

const jsonFile = (name: string, value: unknown): ExportedFile => ({
  name,
  content: `${JSON.stringify(value, undefined, 2)}\n`,
});
const time = (at: number | undefined): string | undefined =>
  at === undefined ? undefined : new Date(at).toISOString();

function logLine(entry: LogEntry): string {
  const said = 'text' in entry ? entry.text : asText(entry);
  const text = entry.kind === 'tool' ? `> ${entry.name} ${JSON.stringify(entry.input)}` : said;
  return entry.kind === 'output' ? text : `[${time(entry.at)}] ${text}\n`;
}

function logText({ logs }: Control, attemptId: string): string {
  let text = '';
  for (
    let page = logs.read(attemptId, 0);
    page.entries.length > 0;
    page = logs.read(attemptId, page.end)
  ) {
    text += page.entries.map(logLine).join('');
  }
  return text;
}

/**
 * The newest version of each artifact lies in the folder itself, and every attempt's own under
 * `attempts/`.
 */
async function* stepFiles(
  control: Control,
  folder: string,
  detail: Detail,
  more: object,
): AsyncGenerator<ExportedFile> {
  const { path, status, reason, story, attempts, history } = detail;
  const newest = new Map<string, string>();
  const listed = [];
  for (const [
    index,
    { id, path: step, skill, round, outcome, startedAt, endedAt, artifacts },
  ] of attempts.entries()) {
    const label = `${String(index + 1).padStart(3, '0')}-${fileNameFor(step.slice(step.lastIndexOf('/') + 1))}`;
    listed.push({
      step,
      skill,
      round,
      outcome,
      startedAt: time(startedAt),
      endedAt: time(endedAt),
      log: `logs/${label}.log`,
    });
    yield { name: `${folder}/logs/${label}.log`, content: logText(control, id) };
    for (const artifact of await control.db.artifact.findMany({
      where: { id: { in: artifacts.map((each) => each.id) } },
      orderBy: { id: 'asc' },
    })) {
      const name = artifact.name.split('/').map(fileNameFor).join('/');
      if (
        artifact.usable &&
        !/^(?:prompt\.md|story\.md|status\.json|logs|attempts)(?:\/|$)/i.test(name)
      ) {
        newest.set(name, artifact.hash);
      }
      yield {
        name: `${folder}/attempts/${label}/${name}`,
        content: await control.blobs.read(artifact.hash),
      };
    }
  }
  for (const [name, hash] of newest) {
    yield { name: `${folder}/${name}`, content: await control.blobs.read(hash) };
  }
  const retries = story ? Math.max(0, story.rounds - 1) : Math.max(0, attempts.length - 1);
  const events = history.map(({ id: _, at, ...event }) => ({ at: time(at), ...event }));
  yield jsonFile(`${folder}/status.json`, {
    id: story?.id ?? path,
    status: story?.status ?? status,
    phase: story?.step ?? story?.status ?? status,
    reason: reason?.en,
    retryCount: retries,
    ...more,
    attempts: listed,
    history: events,
  });
}

/** A run as plain files, one at a time, so that a large run is never in memory whole. */
export async function* exportRun(control: Control, runId: string): AsyncGenerator<ExportedFile> {
  const [run, view] = await Promise.all([loadRun(control, runId), runView(control, runId, [])]);
  const { title, workflow, status, branch, baseBranch, head, usage, stories, steps } = view;
  yield jsonFile('run.json', {
    id: runId,
    title,
    workflow,
    status,
    branch,
    baseBranch,
    head,
    createdAt: time(view.createdAt),
    endedAt: time(view.endedAt),
    usage,
    stories,
  });
  for (const { name, hash } of run.documents) {
    yield { name, content: await control.blobs.read(hash) };
  }

  const trace = await traceView(control, run);
  const prd = new Quotable(
    passagesOf(trace.prd ? (await control.blobs.read(trace.prd)).toString() : ''),
  );
  const cited = prd.coverage(trace.stories.map(({ story }) => story));
  if (trace.prd) {
    yield jsonFile(
      'trace.json',
      prd.passages.flatMap((passage, index) =>
        needsStory(passage) || cited[index]?.length
          ? [{ line: passage.line, text: passage.text, stories: cited[index] }]
          : [],
      ),
    );
  }

  const traced = new Map(trace.stories.map((each) => [each.path, each]));
  for (const { path, commit } of stories) {
    const folder = path.split('/').map(fileNameFor).join('/');
    const detail = await stepDetail(control, runId, path, []);
    const each = traced.get(path);
    yield {
      name: `${folder}/story.md`,
      content: each ? describeStory(each.story) : `${asText(detail.item)}\n`,
    };
    yield* stepFiles(control, folder, detail, {
      commit,
      criteria: each?.checked.map(({ text, verdict }) => ({
        text,
        met: verdict?.met,
        evidence: verdict?.evidence,
      })),
    });
  }
  for (const { path } of steps) {
    if (!stories.some((story) => isWithin(story.path, path))) {
      yield* stepFiles(
        control,
        `steps/${fileNameFor(path)}`,
        await stepDetail(control, runId, path, []),
        {},
      );
    }
  }
}
