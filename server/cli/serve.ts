import { once } from 'node:events';
import { findHome } from '../system/home';
import type { StartServer } from '../system/server-address';
import { errorText, say } from '../text/message';
import { Refusal } from '../text/refusal';
import { withSession } from './session';
import { EXIT, tell, words } from './terminal';

export function serve(startServer: StartServer): Promise<number> {
  return withSession(
    startServer,
    { purpose: 'serve' },
    async ({ api, address, own, interrupted }) => {
      const { root } = findHome();
      if (!own) {
        throw new Refusal(
          say(
            `A server is already running on ${root}, at ${address.url}. Use that one, stop it, or set HARNESS_HOME to another folder.`,
            `已有服务在使用 ${root}，地址为 ${address.url}。请直接使用它、停止它，或将 HARNESS_HOME 设为其他文件夹。`,
          ),
        );
      }
      // The folder that it was started in may be removed while it runs.
      process.chdir(root);
      // Loading the pages stalls the server for a moment, so the link comes after it.
      await own
        .warmUp()
        .catch((error: unknown) =>
          tell(
            say(
              `The dashboard did not load: ${errorText(error)}`,
              `控制台未能加载：${errorText(error)}`,
            ),
          ),
        );
      const link = await api.system.signInLink.mutate({ next: '/' });
      console.log(
        words(
          say(
            `Story Harness is running. This link signs you in, once:\n\n  ${link}\n\nData: ${root}`,
            `Story Harness 已启动。用此链接登录（仅限一次）：\n\n  ${link}\n\n数据目录：${root}`,
          ),
        ),
      );
      if (!interrupted.aborted) await once(interrupted, 'abort');
      return EXIT.done;
    },
  );
}
