import path from 'node:path';
import type { StartServer } from '../system/server-address';
import { type Message, joinMessages, say } from '../text/message';
import { type Session, withSession } from './session';
import { EXIT, answer, words } from './terminal';

type Options = { json?: boolean };

const report = (
  startServer: StartServer,
  options: Options,
  work: (session: Session) => Promise<[object, Message]>,
): Promise<number> =>
  withSession(startServer, { purpose: 'record' }, async (session) => {
    const [data, text] = await work(session);
    answer(options, data, words(text));
    return EXIT.done;
  });

export const backUp = (
  startServer: StartServer,
  given: string | undefined,
  options: Options,
): Promise<number> =>
  report(startServer, options, async ({ api }) => {
    const { folder } = await api.data.backUp.mutate({ folder: given && path.resolve(given) });
    return [
      { folder },
      say(
        `Backed up to ${folder}. It holds your secrets: keep it private.`,
        `已备份到 ${folder}。其中包含你的密钥，请妥善保管。`,
      ),
    ];
  });

const toRestore =
  (startServer: StartServer, folder: string): StartServer =>
  (home, options) =>
    startServer(home, { ...options, restores: path.resolve(folder) });

export const restore = (
  startServer: StartServer,
  folder: string,
  options: Options,
): Promise<number> =>
  report(toRestore(startServer, folder), options, async ({ api, own }) => {
    const result = await api.data.restore.mutate({ folder: path.resolve(folder) });
    const lines = [
      say(
        `Restored. What it replaced is in ${result.previous}.`,
        `已恢复。被替换的数据保存在 ${result.previous}。`,
      ),
      ...result.paused.map((id) =>
        say(
          `Paused until you say: harness resume ${id}`,
          `已暂停，继续请运行：harness resume ${id}`,
        ),
      ),
      ...result.delivered.map((id) =>
        say(
          `Run ${id} has delivered work since this backup. It is closed, so that nothing lands twice.`,
          `运行 ${id} 在此备份之后已有交付。为避免重复合入，已将其关闭。`,
        ),
      ),
      ...(result.needsRestart && !own
        ? [
            say(
              'The backup has other keys than the running server. Restart it before you go on.',
              '备份中的密钥与运行中的服务不同，请先重启服务再继续。',
            ),
          ]
        : []),
    ];
    return [result, joinMessages(lines)];
  });

export const disk = (startServer: StartServer, options: Options): Promise<number> =>
  report(startServer, options, async ({ api }) => {
    const use = await api.data.diskUse.query();
    const line = (name: string, bytes: number): string =>
      `${(bytes / 2 ** 20).toFixed(1).padStart(10)} MB  ${name}`;
    const table = [use.folder, ...use.parts.map(({ name, bytes }) => line(name, bytes))].join('\n');
    return [use, say(`${table}\n${line('free', use.free)}`, `${table}\n${line('可用', use.free)}`)];
  });
