import type { RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { loopbackPortsIn } from '../../../model/settings/ports';
import { withLoopbackServer } from '../../../system/loopback';
import { newToken } from '../../../system/tokens';
import { errorText } from '../../../text/message';
import type { Attempt } from '../../attempt/context';
import type { Gatekeeper } from '../../policy/gatekeeper';
import { withHostPorts } from '../../workspace/network';
import type { Assignment } from '../agent';

const callSchema = z.object({ tool_name: z.string(), tool_input: z.unknown() });
const bashSchema = z.object({ command: z.string() });
const writeSchema = z.object({ file_path: z.string(), content: z.string() });
const editSchema = z.object({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().default(false),
});

/** Longer than a project's rule may take. */
const HOOK_SECONDS = 900;

interface Granted {
  tools: string[];
  /** False where the MCP servers are the organisation's, and not those that the skill names. */
  allowsServers: boolean;
  /** Why a result is not taken yet. */
  objection: Assignment['objection'];
}

export interface PermissionHook {
  /** For Claude Code's `hooks` setting. */
  settings: object;
  wasAsked: () => boolean;
}

/** Why a tool call is refused, or nothing. */
async function refusalOf(
  gatekeeper: Gatekeeper,
  { tools, allowsServers, objection }: Granted,
  { tool_name: tool, tool_input: input }: z.infer<typeof callSchema>,
): Promise<string | undefined> {
  if (gatekeeper.parked.aborted) return 'A person is being asked. Stop now.';
  if (tool === 'StructuredOutput') return objection?.(input);
  if (allowsServers && tool.startsWith('mcp__')) return undefined;
  if (!tools.includes(tool)) return `This role has no ${tool} tool.`;
  if (tool === 'Bash') return gatekeeper.command(bashSchema.parse(input).command);
  if (tool === 'Write') {
    const { file_path: file, content } = writeSchema.parse(input);
    return gatekeeper.write(file, () => content);
  }
  if (tool !== 'Edit') return undefined;
  const edit = editSchema.parse(input);
  return gatekeeper.write(edit.file_path, (old) =>
    old[edit.replace_all ? 'replaceAll' : 'replace'](edit.old_string, () => edit.new_string),
  );
}

/**
 * Serves the hook that grants each tool call, and gives the settings that name it. With no answer,
 * nothing is granted.
 */
export function withPermissionHook<T>(
  attempt: Attempt,
  gatekeeper: Gatekeeper,
  granted: Granted,
  work: (hook: PermissionHook) => Promise<T>,
): Promise<T> {
  const route = `/${newToken()}`;
  let wasAsked = false;
  const answer: RequestListener = async (request, response) => {
    if (request.url !== route) return void response.writeHead(404).end();
    wasAsked = true;
    const refusal = await json(request)
      .then((call) => refusalOf(gatekeeper, granted, callSchema.parse(call)))
      .catch(
        (error: unknown) => `The call could not be judged, so it is refused: ${errorText(error)}`,
      );
    const decision = {
      hookEventName: 'PreToolUse',
      permissionDecision: refusal ? 'deny' : 'allow',
      permissionDecisionReason: refusal ?? 'Allowed for this role.',
    };
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ hookSpecificOutput: decision }));
  };
  return withLoopbackServer(answer, (url) => {
    const hook = { type: 'http', url: url + route, timeout: HOOK_SECONDS, onFailure: 'block' };
    const settings = { PreToolUse: [{ matcher: '*', hooks: [hook] }] };
    return withHostPorts(attempt, loopbackPortsIn(url), () =>
      work({ settings, wasAsked: () => wasAsked }),
    );
  });
}
