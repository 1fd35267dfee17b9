import { defaultProvider } from '@aws-sdk/credential-provider-node';
import {
  NODE_REGION_CONFIG_FILE_OPTIONS,
  NODE_REGION_CONFIG_OPTIONS,
  loadConfig,
} from '@smithy/core/config';
import { Hash } from '@smithy/core/serde';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { SignatureV4 } from '@smithy/signature-v4';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { httpsProxy, withScheme } from '../../../system/outbound';
import type { SignIn } from '../../../system/sign-in/resolve';
import type { Upstream } from './key-proxy';
import { below, requireName } from './upstream';

const MODEL_CALL = /^\/model\/[^/]+\/(?:invoke|invoke-with-response-stream|count-tokens)$/;

const profileRegion = (): Promise<string> =>
  loadConfig(
    { ...NODE_REGION_CONFIG_OPTIONS, default: 'us-east-1' },
    NODE_REGION_CONFIG_FILE_OPTIONS,
  )();

/** The SDK's usual chain: variables, profiles, SSO, and the role of a container or an instance. */
function machineCredentials(region: string) {
  const proxy = httpsProxy();
  const requestHandler = new NodeHttpHandler(
    proxy ? { httpsAgent: new HttpsProxyAgent(withScheme(proxy)) } : {},
  );
  // Without the cache, a profile that its owner has renewed is seen by the next attempt.
  return defaultProvider({
    ignoreCache: true,
    clientConfig: { requestHandler },
    parentClientConfig: { region },
  });
}

const credentialsIn =
  ({ variables }: SignIn) =>
  async () => {
    const {
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
      AWS_SESSION_TOKEN: sessionToken,
    } = variables;
    if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken };
    throw new Error("an agent's file that chooses Bedrock must also name its own AWS keys");
  };

export async function bedrockUpstream(
  signIn: SignIn,
): Promise<{ upstream: Upstream; region: string }> {
  const { variables, headers, cloudCredentials } = signIn;
  const region = requireName(
    'AWS_REGION',
    variables.AWS_REGION || variables.AWS_DEFAULT_REGION || (await profileRegion()),
  );
  const locate = below(signIn.url ?? `https://bedrock-runtime.${region}.amazonaws.com`, MODEL_CALL);
  if (!cloudCredentials) return { region, upstream: { locate, authorize: async () => headers } };

  const credentials =
    cloudCredentials === 'machine' ? machineCredentials(region) : credentialsIn(signIn);
  const signer = new SignatureV4({
    service: 'bedrock',
    region,
    credentials,
    sha256: Hash.bind(null, 'sha256'),
  });
  const authorize: Upstream['authorize'] = async ({ url, method, body }) => {
    const { protocol, hostname, host, pathname: path } = url;
    const query = Object.fromEntries(url.searchParams);
    const signed = await signer.sign({
      method,
      protocol,
      hostname,
      path,
      query,
      body,
      headers: { ...headers, host },
    });
    return signed.headers;
  };
  return { region, upstream: { locate, authorize } };
}
