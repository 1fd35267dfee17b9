import path from 'node:path';
import { readIfThere } from '../../system/files';
import type { Message } from '../../text/message';
import { readGivenFile } from '../files';
import { approve, watch } from '../follow';
import type { Session } from '../session';
import type { Case } from './cases';
import { type Measures, unmet } from './judge';

/** Approves every review gate, and stops where a person would be needed. */
async function runToEnd(session: Session, runId: string): Promise<void> {
  for await (const { status, requests } of watch(session, runId)) {
    const gates = requests.filter(({ kind, failure }) => kind === 'gate' && failure === undefined);
    const refusals = await Promise.all(gates.map(({ id }) => approve(session, runId, id)));
    if (status !== 'running' && !refusals.includes(undefined)) return;
  }
}

/** `definitions` are the team's own files, under those of the case. */
export async function playCase(
  session: Session,
  one: Case,
  definitions: Record<string, string>,
  agent?: string,
): Promise<Measures & { faults: Message[]; reason: string }> {
  const { api } = session;
  const { name, repository, commit, config, workflow, params } = one;
  const project = await api.pipelines.evalProject.mutate({
    name,
    repository,
    commit,
    config,
    files: { ...definitions, ...one.files },
  });
  const document = one.document
    ? {
        name: path.basename(one.document),
        base64: (await readGivenFile(one.document)).toString('base64'),
      }
    : undefined;
  const { id: runId } = await api.runs.start.mutate({
    projectId: project.id,
    workflow,
    params,
    agent,
    document,
  });
  await runToEnd(session, runId);

  const [run, { attempts, ...measures }] = await Promise.all([
    api.runs.summary.query({ runId }),
    api.insights.run.query({ runId }),
  ]);
  const expectations = [
    { ...one.expect, status: one.expect.status ?? 'done' },
    ...(one.expect_scripted && !agent ? [one.expect_scripted] : []),
  ];
  const files = await Promise.all(
    expectations
      .flatMap((each) => Object.keys(each.files))
      .map(async (file) => [file, await readIfThere(path.join(project.location, file))]),
  );
  const reason = [
    run.reason?.en,
    ...run.requests.map(({ failure, question }) => failure ?? question),
  ]
    .filter(Boolean)
    .join('\n');
  const stories = Object.fromEntries(run.stories.map(({ id, status }) => [id, status]));
  const seen = {
    status: run.status,
    reason,
    stories,
    attempts,
    outputs: run.outputs,
    files: Object.fromEntries(files),
  };
  return { ...measures, reason, faults: expectations.flatMap((each) => unmet(each, seen)) };
}
