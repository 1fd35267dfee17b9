import path from 'node:path';
import { execa } from 'execa';
import { type Api, connect, refusalIn } from '../system/api-client';
import type { ServerAddress, ServerOptions } from '../system/server-address';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { withoutUrlCredentials } from '../text/url-credentials';

export function addressOf(server: string): { url: string; token: string } {
  const token = process.env.HARNESS_TOKEN?.trim();
  if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw new Refusal(
      say(
        `"${server}" is no server address, such as https://harness.example.com.`,
        `“${server}”不是服务器地址，例如 https://harness.example.com。`,
      ),
    );
  }
  if (!token) {
    throw new Refusal(
      say(
        `Put a token for ${server} in HARNESS_TOKEN.`,
        `请将 ${server} 的令牌放入 HARNESS_TOKEN。`,
      ),
    );
  }
  return { url: new URL(server).origin, token };
}

/** The server that HARNESS_SERVER names, once it has accepted the token. */
export async function remoteServer({ purpose }: ServerOptions): Promise<ServerAddress | undefined> {
  if (!process.env.HARNESS_SERVER) return undefined;
  const address = { ...addressOf(process.env.HARNESS_SERVER), purpose };
  const { url } = address;
  await connect(address)
    .system.me.query()
    .catch((error: Error) => {
      if (refusalIn(error)) {
        throw new Refusal(
          say(
            `${url} does not accept HARNESS_TOKEN. Make a new one under Account.`,
            `${url} 不接受 HARNESS_TOKEN，请在“账户”页重新创建。`,
          ),
        );
      }
      throw new Refusal(
        say(`${url} does not answer: ${error.message}`, `${url} 没有响应：${error.message}`),
        'conflict',
      );
    });
  return address;
}

/**
 * The project that `--repo` means: by its id, name or location, or by the `origin` of a checkout.
 */
export async function remoteProject(api: Api, repo: string): Promise<{ id: string }> {
  const projects = await api.projects.list.query();
  const { stdout: origin } = await execa('git', ['-C', repo, 'remote', 'get-url', 'origin'], {
    reject: false,
  });
  const [project, another] = projects.filter(
    ({ id, name, location }) =>
      [id, name].includes(repo) ||
      [repo, path.resolve(repo), origin].map(withoutUrlCredentials).includes(location),
  );
  if (project && !another) return project;
  const choices = projects.map(({ id, name }) => `  ${id}  ${name}`).join('\n');
  throw new Refusal(
    say(
      `Name one of your projects on the server with --repo:\n${choices}`,
      `请用 --repo 指定你在服务器上的项目之一：\n${choices}`,
    ),
  );
}
