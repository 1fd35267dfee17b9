import type { StartServer } from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { withSession } from './session';
import { EXIT } from './terminal';

export function link(startServer: StartServer, { json }: { json?: boolean }): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api, own }) => {
    if (own) {
      throw new Refusal(
        say(
          'No server is running on this data folder. "harness serve" starts one, and prints a link.',
          '此数据目录上没有运行中的服务。“harness serve”会启动服务并打印链接。',
        ),
      );
    }
    const url = await api.system.signInLink.mutate({ next: '/' });
    console.log(json ? JSON.stringify({ url }) : url);
    return EXIT.done;
  });
}
