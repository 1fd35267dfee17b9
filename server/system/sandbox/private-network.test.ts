import { expect, test } from 'vitest';
import { resolverSettings } from './private-network';

test.each([
  ['nameserver 127.0.0.53\nsearch lan\n', 'nameserver 198.51.100.53\n\nsearch lan\n'],
  ['nameserver 169.254.169.254\n', 'nameserver 198.51.100.53\n\n'],
  ['nameserver 10.0.0.2\n', undefined],
])('the resolver settings %j become %j', (hosts, own) => expect(resolverSettings(hosts)).toBe(own));
