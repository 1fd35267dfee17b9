import { installHooks, uninstallHooks } from '../git/hooks';
import { findHome } from '../system/home';
import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { type AuthoringOptions, repositoryTop } from './authoring';
import { withSession } from './session';
import { EXIT, answer, words } from './terminal';

export async function install(
  startServer: StartServer,
  options: AuthoringOptions,
): Promise<number> {
  const location = await repositoryTop(options.repo);
  return withSession(startServer, { purpose: 'record' }, async ({ api }) => {
    const { id, baseBranch } = await api.projects.add.mutate({ source: 'existing', location });
    const hooks = await installHooks(location, findHome().commits, id);
    const next = say(
      `While "harness serve" runs, commits start the workflows on ${baseBranch} that have a git trigger.`,
      `“harness serve”运行期间，提交会启动 ${baseBranch} 上带有 git 触发器的工作流。`,
    );
    answer(options, { hooks }, [...hooks, words(next)].join('\n'));
    return EXIT.done;
  });
}

export async function uninstall(options: AuthoringOptions): Promise<number> {
  await uninstallHooks(await repositoryTop(options.repo));
  answer(
    options,
    { hooks: [] },
    words(say('The hooks are as they were before.', '钩子已恢复原状。')),
  );
  return EXIT.done;
}
