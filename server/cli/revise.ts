import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { asUploads, readGivenDocuments } from './documents';
import { withSession } from './session';
import { EXIT, answer, tellNotices, words } from './terminal';

export async function revise(
  startServer: StartServer,
  runId: string,
  files: string[],
  options: { json?: boolean; split?: boolean },
): Promise<number> {
  const documents = asUploads(await readGivenDocuments(files));
  return withSession(startServer, { purpose: 'record' }, async ({ api }) => {
    tellNotices((await api.plan.revise.mutate({ runId, documents, split: options.split })).notices);
    const { status, change, conflicts } = await api.plan.get.query({ runId });
    const lines = Object.entries(change ?? {}).flatMap(([kind, ids]) =>
      ids.length > 0 ? [`${kind}: ${ids.join(', ')}`] : [],
    );
    const next =
      status === 'gate'
        ? say(
            `Put it in force with "harness approve ${runId} --gate plan".`,
            `用“harness approve ${runId} --gate plan”使其生效。`,
          )
        : say(
            `The splitter will propose a change. Follow it with "harness resume ${runId}".`,
            `拆分智能体将提出变更。可用“harness resume ${runId}”跟进。`,
          );
    answer(
      options,
      { run: runId, change, conflicts: conflicts.map(({ text }) => text.en) },
      [...lines, ...conflicts.map(({ text }) => words(text)), words(next)].join('\n'),
    );
    return EXIT.done;
  });
}
