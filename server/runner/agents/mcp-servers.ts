import path from 'node:path';
import type { Attempt } from '../attempt/context';
import { writeSkillFolder } from '../attempt/skill-folder';
import { resolveVariables } from '../workspace/environment';
import type { Workspace } from '../workspace/workspace';

export type McpServer =
  | { type: 'http'; url: string; headers: Record<string, string> }
  | { command: string; args: string[]; env?: Record<string, string> };

/** The MCP servers that the skill names, with its files and the project's variables filled in. */
export async function skillServers(
  { job }: Attempt,
  workspace: Workspace,
): Promise<Record<string, McpServer>> {
  const servers = Object.entries(job.skill.mcp_servers ?? {});
  const folder = servers.length > 0 ? await writeSkillFolder(job.skill, workspace) : '';
  const locate = (word: string): string => (word.startsWith('./') ? path.join(folder, word) : word);
  return Object.fromEntries(
    servers.map(([name, server]): [string, McpServer] => [
      name,
      'url' in server
        ? { type: 'http', url: server.url, headers: resolveVariables(job, server.headers) }
        : {
            command: locate(server.command),
            args: server.args.map(locate),
            env: resolveVariables(job, server.env),
          },
    ]),
  );
}
