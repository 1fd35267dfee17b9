import { expect, test } from 'vitest';
import { bedrockUpstream } from './bedrock';
import { vertexUpstream } from './vertex';

const vertex = vertexUpstream({
  kind: 'vertex',
  headers: {},
  variables: { ANTHROPIC_VERTEX_PROJECT_ID: 'shop' },
}).upstream;
const call = (project, region, publisher = 'anthropic') =>
  `/projects/${project}/locations/${region}/publishers/${publisher}/models/claude@1:streamRawPredict`;

test.each([
  ['global', 'aiplatform.googleapis.com'],
  ['eu', 'aiplatform.eu.rep.googleapis.com'],
  ['us-east5', 'us-east5-aiplatform.googleapis.com'],
])('Vertex in %s is at %s', (region, host) => {
  expect(vertex.locate(call('shop', region))).toBe(`https://${host}/v1${call('shop', region)}`);
});

test.each([
  call('other', 'global'),
  call('shop', 'global', 'google'),
  call('shop', 'example.com'),
  '/projects/shop/locations/global/datasets',
])("Google's token is not sent for %s", (path) => {
  expect(vertex.locate(path)).toBeUndefined();
});

test("a region cannot move Bedrock's address", async () => {
  const inRegion = (AWS_REGION) =>
    bedrockUpstream({ kind: 'bedrock', headers: {}, variables: { AWS_REGION } });
  expect((await inRegion('eu-west-1')).upstream.locate('/model/m/invoke')).toBe(
    'https://bedrock-runtime.eu-west-1.amazonaws.com/model/m/invoke',
  );
  await expect(inRegion('example.com/')).rejects.toThrow('AWS_REGION');
});
