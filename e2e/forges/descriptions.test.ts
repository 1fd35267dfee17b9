import { expect, test } from 'vitest';
import { faultsAgainst } from './descriptions';

function faultsOf({ method = 'POST', path = 'v3/repos/a/b/pulls', sent, status = 201, body = {} }) {
  const url = new URL(`http://127.0.0.1/api/${path}`);
  const headers = { 'content-type': 'application/json' };
  return faultsAgainst('GitHub', [
    { method, url, headers, raw: JSON.stringify(sent), status, body },
  ]);
}

const sent = { head: 'work', base: 'main' };

test('what is described passes', () => {
  expect(faultsOf({ sent, body: { number: 1, head: { sha: 'abc' } } })).toEqual([]);
});

test.each([
  [{ path: 'v3/repos/a/b/pullz' }, 'no such operation'],
  [{ sent, path: 'v3/repos/a/b/pulls?colour=red' }, 'colour is not described'],
  [{ sent: { head: 'work' } }, "required property 'base'"],
  [{ sent: { ...sent, wip: true } }, 'wip'],
  [{ sent, status: 200 }, 'status 200'],
  [{ sent, body: { number: 'one' } }, 'must be integer'],
  [{ sent, body: { head: { hash: 'abc' } } }, 'hash'],
  [{ path: 'graphql', sent: { query: '{ viewer { colour } }' } }, 'colour'],
])('%j is refused', (exchange, fault) => {
  expect(faultsOf(exchange).join()).toContain(fault);
});
