// Each way of signing in, through the real Claude Code, against scripted services.
import { createHash, createHmac } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DONE, claudeScenario } from '../support/claude';
import { startStandIn } from '../support/stand-in';

/** Counts what an agent can find of a made-up credential. Each has "s3cret" in it. */
const SEARCH = [
  'Bash',
  {
    command:
      'cat /proc/*/environ /proc/*/cmdline ~/.aws/* ~/google/* $(find "$CLAUDE_CONFIG_DIR" ../scratch -type f) 2>/dev/null | grep -ac "s3cre[t]"; true',
  },
];

const signedIn = (env, more) => claudeScenario(() => [SEARCH, DONE], { env, ...more });

/** Runs the workflow, and gives the provider's last request. */
async function lastRequest({ world, model }) {
  const run = await world.run('flow.yaml');
  expect(run.code, run.stderr).toBe(0);
  expect(model.turns.at(-1).results).toEqual([
    { text: expect.stringMatching(/^0(?:\n|$)/), failed: false },
  ]);
  return model.turns.at(-1);
}

test('a subscription token', async () => {
  const { headers } = await lastRequest(
    await signedIn(({ url }) => ({
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-s3cret',
    })),
  );
  expect(headers).toMatchObject({
    authorization: 'Bearer sk-ant-oat01-s3cret',
    'anthropic-beta': expect.stringContaining('oauth-'),
  });
  expect(headers['x-api-key']).toBeUndefined();
});

test("a gateway gets its token, its headers, its models' names and its beta switches", async () => {
  const env = ({ url }) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_AUTH_TOKEN: 'gateway-s3cret',
    ANTHROPIC_CUSTOM_HEADERS: 'X-Team: checkout\nX-Gateway-Key: header-s3cret',
    ANTHROPIC_DEFAULT_SONNET_MODEL: 'team-sonnet',
    ANTHROPIC_BETAS: 'made-up-beta',
  });
  expect(await lastRequest(await signedIn(env, { skill: 'model: sonnet' }))).toMatchObject({
    model: 'team-sonnet',
    headers: {
      authorization: 'Bearer gateway-s3cret',
      'x-team': 'checkout',
      'x-gateway-key': 'header-s3cret',
      'anthropic-beta': expect.stringContaining('made-up-beta'),
    },
  });
});

/** AWS's Signature Version 4, worked out apart from the library that the product signs with. */
function signatureOf({ path, headers, raw }, secret) {
  const [, scope, names] = /Credential=\w+\/(\S+), SignedHeaders=(\S+),/.exec(
    headers.authorization,
  );
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const hmac = (key, text) => createHmac('sha256', key).update(text).digest();
  const signedHeaders = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const canonical = [
    'POST',
    path.split('/').map(encodeURIComponent).join('/'),
    '',
    signedHeaders.join(''),
    names,
    sha256(raw),
  ].join('\n');
  const key = scope.split('/').reduce(hmac, `AWS4${secret}`);
  return hmac(
    key,
    ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n'),
  ).toString('hex');
}

const onBedrock = ({ url }) => ({
  CLAUDE_CODE_USE_BEDROCK: '1',
  ANTHROPIC_BEDROCK_BASE_URL: url,
  AWS_EC2_METADATA_DISABLED: 'true',
});

test("Bedrock's requests are signed with the user's profile, for its region", async () => {
  const setting = await signedIn((model) => ({ ...onBedrock(model), AWS_PROFILE: 'work' }), {
    skill: 'model: eu.anthropic.claude-sonnet-4-5-20250929-v1:0',
  });
  setting.world.write(
    '../.aws/credentials',
    '[work]\naws_access_key_id = AKIAMADEUP\naws_secret_access_key = aws-s3cret\n',
  );
  setting.world.write('../.aws/config', '[profile work]\nregion = eu-west-1\n');
  const request = await lastRequest(setting);
  expect(request.headers.authorization).toMatch(
    /^AWS4-HMAC-SHA256 Credential=AKIAMADEUP\/\d{8}\/eu-west-1\/bedrock\//,
  );
  expect(request.headers.authorization).toContain(
    `Signature=${signatureOf(request, 'aws-s3cret')}`,
  );
});

test('a cloud that gives no credential waits for a person', async () => {
  const { world } = await signedIn(onBedrock);
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 3,
    reason: expect.stringContaining('Sign in to the cloud again'),
  });
});

test("Vertex gets a token that Google's library obtains", async () => {
  const tokenService = await startStandIn(() => [
    200,
    { access_token: 'google-s3cret', token_type: 'Bearer', expires_in: 3600 },
  ]);
  const setting = await signedIn(({ url }) => ({
    CLAUDE_CODE_USE_VERTEX: '1',
    ANTHROPIC_VERTEX_BASE_URL: `${url}/v1`,
    ANTHROPIC_VERTEX_PROJECT_ID: 'shop',
    CLOUD_ML_REGION: 'europe-west1',
    METADATA_SERVER_DETECTION: 'none',
  }));
  const { world } = setting;
  const account = {
    type: 'external_account',
    audience:
      '//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/pool/providers/test',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: tokenService,
    credential_source: { file: world.write('../google/subject', 'subject-s3cret') },
  };
  world.env.GOOGLE_APPLICATION_CREDENTIALS = world.write(
    '../google/account.json',
    JSON.stringify(account),
  );
  expect(await lastRequest(setting)).toMatchObject({
    path: expect.stringMatching(
      /^\/v1\/projects\/shop\/locations\/europe-west1\/publishers\/anthropic\/models\//,
    ),
    headers: { authorization: 'Bearer google-s3cret' },
  });
});

test('a run with no sign-in waits, and goes on after `harness login`, which keeps the token sealed', async () => {
  const { world, model } = await signedIn(() => ({}));
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 3,
    reason: expect.stringContaining('harness login'),
  });

  expect(await world.login('sk-ant-oat01-\n  s3cret\n')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('a subscription token, saved'),
  });
  world.env.ANTHROPIC_BASE_URL = model.url;
  expect(await world.harness('resume')).toMatchObject({ code: 0 });
  expect(model.turns.at(-1)).toMatchObject({
    headers: { authorization: 'Bearer sk-ant-oat01-s3cret' },
    results: [{ text: '0' }],
  });

  const { folder } = await world.harness('backup');
  expect(fs.existsSync(`${folder}/sign-in`)).toBe(false);
  const files = fs
    .readdirSync(world.env.HARNESS_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  expect(
    files.filter(({ parentPath, name }) =>
      fs.readFileSync(`${parentPath}/${name}`).includes('oat01-s3cret'),
    ),
  ).toEqual([]);
  expect(await world.harness('logout')).toMatchObject({ code: 0, source: 'environment' });
});

test("no agent can read another step's conversation", async () => {
  const look = [
    'Bash',
    {
      command:
        'find "$HOME" -name "*.jsonl" -not -path "$CLAUDE_CONFIG_DIR/*" | wc -l; ls "$CLAUDE_CONFIG_DIR/.." | wc -l',
    },
  ];
  const steps = [
    { id: 'first', skill: 'work' },
    { id: 'second', skill: 'work', depends_on: ['first'] },
  ];
  const { world, model } = await claudeScenario(() => [look, DONE], {
    env: ({ url }) => ({ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-s3cret' }),
    files: { 'flow.yaml': JSON.stringify({ name: 'flow', steps }) },
  });
  expect(await world.run('flow.yaml')).toMatchObject({ code: 0 });
  expect(model.turns).toHaveLength(4);
  expect(model.turns.at(-1).results).toEqual([{ text: '0\n1', failed: false }]);
});
