import { bypassingLoopback } from '../../../system/outbound';
import {
  NOT_SIGNED_IN,
  type SignIn,
  proxiedVariables,
  resolveSignIn,
} from '../../../system/sign-in/resolve';
import { machineVariables } from '../../../system/sign-in/status';
import type { Attempt } from '../../attempt/context';
import type { AgentEnding } from '../agent';
import { type KeyProxy, type Upstream, withKeyProxy } from '../proxy/key-proxy';
import { anthropicUpstream } from '../proxy/upstream';

type Environment = Record<string, string>;

/**
 * What Claude Code must know about a gateway or a cloud: the names of its models, and the features
 * that it takes.
 */
const MODEL_SETTINGS = [
  /^ANTHROPIC_(?:MODEL|SMALL_FAST_MODEL|DEFAULT_\w+|CUSTOM_MODEL_OPTION\w*|BETAS|BEDROCK_(?:REGION_PREFIX|SERVICE_TIER))$/,
  /^CLAUDE_CODE_(?:SUBAGENT_MODEL|EFFORT_LEVEL|EXTRA_BODY|ATTRIBUTION_HEADER|MAX_(?:OUTPUT|CONTEXT)_TOKENS)$/,
  /^CLAUDE_CODE_DISABLE_(?:EXPERIMENTAL_BETAS|1M_CONTEXT|(?:ADAPTIVE_)?THINKING|LEGACY_MODEL_REMAP|BEDROCK_\w+)$/,
  /^(?:(?:DIS|EN)ABLE_PROMPT_CACHING\w*|DISABLE_INTERLEAVED_THINKING|ENABLE_TOOL_SEARCH|MAX_THINKING_TOKENS|API_TIMEOUT_MS)$/,
  /^(?:CLOUD_ML_REGION|VERTEX_REGION_\w+)$/,
];

function modelSettings({ variables }: SignIn): Environment {
  const isSetting = (name: string): boolean => MODEL_SETTINGS.some((pattern) => pattern.test(name));
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) =>
      value && isSetting(name) ? [[name, value]] : [],
    ),
  );
}

interface Route {
  upstream: Upstream;
  /** Makes Claude Code speak this provider's protocol to the proxy. */
  environment: (proxy: KeyProxy) => Environment;
}

/** The clouds' libraries are large, so they are loaded only where they are used. */
async function routeFor(signIn: SignIn): Promise<Route> {
  switch (signIn.kind) {
    case 'key':
    case 'gateway':
      return {
        upstream: anthropicUpstream(signIn),
        environment: ({ url, key }) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key }),
      };
    case 'subscription':
      return {
        upstream: anthropicUpstream(signIn),
        environment: ({ url, key }) => ({ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_OAUTH_TOKEN: key }),
      };
    case 'bedrock': {
      const { upstream, region } = await (await import('../proxy/bedrock')).bedrockUpstream(signIn);
      const cloud = {
        CLAUDE_CODE_USE_BEDROCK: '1',
        CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
        AWS_REGION: region,
      };
      return {
        upstream,
        environment: ({ url, key }) => ({
          ...cloud,
          ANTHROPIC_BEDROCK_BASE_URL: url,
          ANTHROPIC_AUTH_TOKEN: key,
        }),
      };
    }
    case 'vertex': {
      const { upstream, project } = (await import('../proxy/vertex')).vertexUpstream(signIn);
      const cloud = {
        CLAUDE_CODE_USE_VERTEX: '1',
        CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
        ANTHROPIC_VERTEX_PROJECT_ID: project,
      };
      return {
        upstream,
        environment: ({ url, key }) => ({
          ...cloud,
          ANTHROPIC_VERTEX_BASE_URL: url,
          ANTHROPIC_AUTH_TOKEN: key,
        }),
      };
    }
  }
}

/**
 * Runs `work` with the agent's variables, in which the key proxy stands in for every credential.
 */
export async function withClaudeSignIn(
  attempt: Attempt,
  own: Environment,
  work: (env: Environment, proxy: Pick<KeyProxy, 'lastFailure'>) => Promise<AgentEnding>,
): Promise<AgentEnding> {
  const signIn = resolveSignIn(own, await machineVariables(attempt.machine.home));
  // It is started all the same: that it is missing or too old is the first thing to know.
  if (!signIn) {
    return work(own, {
      lastFailure: () => ({ kind: 'error', error: 'credentials', reason: NOT_SIGNED_IN }),
    });
  }
  const { upstream, environment } = await routeFor(signIn);
  const proxied = proxiedVariables(signIn);
  const harmless = Object.fromEntries(
    Object.entries(own).filter(([name]) => !proxied.includes(name)),
  );
  const env = {
    NO_PROXY: bypassingLoopback(),
    no_proxy: bypassingLoopback(),
    ...modelSettings(signIn),
    ...harmless,
  };
  return withKeyProxy(upstream, attempt, (proxy) => work({ ...env, ...environment(proxy) }, proxy));
}
