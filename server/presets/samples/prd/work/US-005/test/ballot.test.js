import assert from 'node:assert/strict';
import test from 'node:test';
import ballot from '../public/panels/1-ballot.js';
import { serve } from './serve.js';

test('the page is given the ballot', async (t) => {
  const call = await serve(t);
  assert.ok((await (await call('/api/assets')).json()).includes('panels/1-ballot.js'));
});

test('the ballot offers a vote for each place', async () => {
  globalThis.sessionStorage = {};
  const element = (tag, properties, ...children) => ({ tag, children });
  const panel = await ballot({ element, api: async () => [{ id: 1, name: 'Tacos' }] });
  assert.deepEqual(panel.children.find(({ tag }) => tag === 'button').children, ['Vote for Tacos']);
});
