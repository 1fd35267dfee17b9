import { expect, test } from 'vitest';
import { routingRules } from './closed-addresses';
import { resolverSettings } from './private-network';

test.each([
  ['nameserver 127.0.0.53\nsearch lan\n', 'nameserver 198.51.100.53\n\nsearch lan\n'],
  ['nameserver 169.254.169.254\n', 'nameserver 198.51.100.53\n\n'],
  ['nameserver 10.0.0.2\n', undefined],
])('the resolver settings %j become %j', (hosts, own) => expect(resolverSettings(hosts)).toBe(own));

test("the host's own addresses are closed, apart from the port of a proxy there", () => {
  const proxies = ['172.17.0.1', '203.0.113.9'].map((address) => ({ address, port: 3128 }));
  const rules = routingRules(['172.17.0.1'], proxies).split('\n');
  expect(rules.filter((rule) => /172\.17|203\./.test(rule))).toEqual([
    'rule add priority 1 to 172.17.0.1 ipproto tcp dport 3128 lookup main',
    'rule add priority 2 to 172.17.0.1/32 prohibit',
  ]);
});
