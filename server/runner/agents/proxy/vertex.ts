import { GoogleAuth } from 'google-auth-library';
import type { SignIn } from '../../../system/sign-in/resolve';
import type { Upstream } from './key-proxy';
import { below, requireName } from './upstream';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';

function hostOf(region: string): string {
  if (region === 'global') return 'aiplatform.googleapis.com';
  return region === 'us' || region === 'eu'
    ? `aiplatform.${region}.rep.googleapis.com`
    : `${region}-aiplatform.googleapis.com`;
}

/**
 * Google's credential opens far more than a model, so only Claude's models in the one project are
 * reached.
 */
export function vertexUpstream({ url, variables, headers, cloudCredentials }: SignIn): {
  upstream: Upstream;
  project: string;
} {
  const project = requireName(
    'ANTHROPIC_VERTEX_PROJECT_ID',
    variables.ANTHROPIC_VERTEX_PROJECT_ID ||
      variables.GOOGLE_CLOUD_PROJECT ||
      variables.GCLOUD_PROJECT,
  );
  const modelCall = new RegExp(
    `^/projects/${project}/locations/([a-z\\d-]+)/publishers/anthropic/models/[\\w.@%-]+:(?:streamRawPredict|rawPredict)$`,
  );
  const atGateway = url ? below(url, modelCall) : undefined;
  // Claude Code chooses a region for each model.
  const atGoogle: Upstream['locate'] = (path) => {
    const region = modelCall.exec(path)?.[1];
    return region && `https://${hostOf(region)}/v1${path}`;
  };

  const auth = new GoogleAuth({ scopes: SCOPE, projectId: project });
  const authorize: Upstream['authorize'] = async () => {
    if (!cloudCredentials) return headers;
    if (cloudCredentials === 'variables') {
      throw new Error(
        "an agent's file cannot use the machine's Google credentials unless the runner is set to use Vertex",
      );
    }
    return { ...headers, ...Object.fromEntries(await auth.getRequestHeaders()) };
  };
  return { project, upstream: { locate: atGateway ?? atGoogle, authorize } };
}
