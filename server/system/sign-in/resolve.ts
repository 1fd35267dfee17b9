import { type Message, say } from '../../text/message';
import { isSubscriptionToken } from './saved';

export type Variables = Record<string, string | undefined>;

type Cloud = 'bedrock' | 'vertex';

/**
 * How requests reach a Claude model. The variables are Claude Code's own, with the same meaning.
 */
export interface SignIn {
  kind: 'key' | 'subscription' | 'gateway' | Cloud;
  /** Absent for the provider's usual address. */
  url?: string;
  /** Added to every request: the credential, and a gateway's own headers. */
  headers: Record<string, string>;
  /** Whether the cloud's library must add a credential, and where it may look for one. */
  cloudCredentials?: 'machine' | 'variables';
  /** The variables that this was read from. */
  variables: Variables;
}

const ADDRESS = {
  anthropic: 'ANTHROPIC_BASE_URL',
  bedrock: 'ANTHROPIC_BEDROCK_BASE_URL',
  vertex: 'ANTHROPIC_VERTEX_BASE_URL',
};
const ANTHROPIC_CREDENTIALS = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
];
const AWS_CREDENTIALS = [
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_ACCESS_KEY_ID',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
];
export const CREDENTIAL_VARIABLES = [...ANTHROPIC_CREDENTIALS, ...AWS_CREDENTIALS];

const SWITCHES = [
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_SKIP_BEDROCK_AUTH',
  'CLAUDE_CODE_SKIP_VERTEX_AUTH',
];

/** The variables that the key proxy acts on, so that the agent needs none of them. */
export function proxiedVariables({ kind }: SignIn): string[] {
  const credentials = kind === 'bedrock' ? CREDENTIAL_VARIABLES : ANTHROPIC_CREDENTIALS;
  return [...credentials, ...SWITCHES, ...Object.values(ADDRESS), 'ANTHROPIC_CUSTOM_HEADERS'];
}

const isOn = (value = ''): boolean => /^(?:1|true|yes|on)$/i.test(value.trim());

const hasAny = (variables: Variables, names: string[]): boolean =>
  names.some((name) => variables[name]);

function cloudOf(variables: Variables): Cloud | undefined {
  if (isOn(variables.CLAUDE_CODE_USE_BEDROCK)) return 'bedrock';
  return isOn(variables.CLAUDE_CODE_USE_VERTEX) ? 'vertex' : undefined;
}

/** ANTHROPIC_CUSTOM_HEADERS holds one `Name: value` a line. */
export function customHeaders({
  ANTHROPIC_CUSTOM_HEADERS: text = '',
}: Variables): Record<string, string> {
  const lines = [...text.matchAll(/^[ \t]*([\w-]+)[ \t]*:(.*)$/gm)];
  return Object.fromEntries(
    lines.map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()]),
  );
}

const bearer = (token: string | undefined): Record<string, string> =>
  token ? { authorization: `Bearer ${token.trim()}` } : {};

function cloudSignIn(
  kind: Cloud,
  variables: Variables,
  lookIn: SignIn['cloudCredentials'],
): SignIn {
  const url = variables[ADDRESS[kind]] || undefined;
  const custom = customHeaders(variables);
  // A gateway in front of the cloud holds the cloud's credential itself.
  if (isOn(variables[`CLAUDE_CODE_SKIP_${kind.toUpperCase()}_AUTH`])) {
    return {
      kind,
      url,
      variables,
      headers: { ...bearer(variables.ANTHROPIC_AUTH_TOKEN), ...custom },
    };
  }
  const token = kind === 'bedrock' ? variables.AWS_BEARER_TOKEN_BEDROCK : undefined;
  return {
    kind,
    url,
    variables,
    headers: { ...bearer(token), ...custom },
    cloudCredentials: token ? undefined : lookIn,
  };
}

function anthropicSignIn(variables: Variables): SignIn | undefined {
  const {
    ANTHROPIC_API_KEY: key,
    ANTHROPIC_AUTH_TOKEN: token,
    CLAUDE_CODE_OAUTH_TOKEN: subscription,
  } = variables;
  const url = variables.ANTHROPIC_BASE_URL || undefined;
  const custom = customHeaders(variables);
  if (!key && !token && subscription) {
    return {
      kind: 'subscription',
      url,
      variables,
      headers: { ...bearer(subscription), ...custom },
    };
  }
  if (!key && !token && !url) return undefined;
  const headers = { ...(key && { 'x-api-key': key.trim() }), ...bearer(token), ...custom };
  return { kind: url ? 'gateway' : 'key', url, variables, headers };
}

function signInOf(variables: Variables, lookIn: SignIn['cloudCredentials']): SignIn | undefined {
  const cloud = cloudOf(variables);
  return cloud ? cloudSignIn(cloud, variables, lookIn) : anthropicSignIn(variables);
}

export const overridesSaved = (variables: Variables): boolean =>
  cloudOf(variables) !== undefined || hasAny(variables, ANTHROPIC_CREDENTIALS);

/** The runner's variables, with the saved credential where they hold none. */
export function withSaved(variables: Variables, saved: string | undefined): Variables {
  if (!saved || overridesSaved(variables)) return variables;
  return {
    ...variables,
    [isSubscriptionToken(saved) ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY']: saved,
  };
}

/**
 * The sign-in of an agent whose file sets the variables `own`. That file is in the repository, so
 * an address or a provider that it names never gets a credential or a header of the runner's.
 */
export function resolveSignIn(own: Variables, runner: Variables): SignIn | undefined {
  const ownCloud = cloudOf(own);
  const cloud = ownCloud ?? cloudOf(runner);
  const namesAddress = hasAny(own, Object.values(ADDRESS));
  if (
    namesAddress ||
    cloud !== cloudOf(runner) ||
    (ownCloud === 'bedrock' && hasAny(own, AWS_CREDENTIALS))
  ) {
    return signInOf(own, 'variables');
  }

  const headers = [runner, own].map((each) => each.ANTHROPIC_CUSTOM_HEADERS ?? '').join('\n');
  const merged = {
    ...runner,
    ...Object.fromEntries(Object.entries(own).filter(([, value]) => value)),
    ANTHROPIC_CUSTOM_HEADERS: headers,
  };
  if (!hasAny(own, ANTHROPIC_CREDENTIALS)) return signInOf(merged, 'machine');
  if (cloud) return signInOf(own, 'variables');
  return signInOf(
    { ...merged, ...Object.fromEntries(ANTHROPIC_CREDENTIALS.map((name) => [name, own[name]])) },
    'variables',
  );
}

export const NOT_SIGNED_IN: Message = say(
  'No model is signed in. Give an API key or a subscription token to "harness login", or on the New project page of the dashboard. For a gateway, Bedrock or Vertex, see docs/guides/sign-in.md.',
  '尚未登录模型。请通过“harness login”或控制台的“新建项目”页面提供 API 密钥或订阅令牌。网关、Bedrock 和 Vertex 的用法见 docs/guides/sign-in.md。',
);
