import { expect, test } from 'vitest';
import { portsTriedIn } from './closed-ports';

test.each([
  ['Error: connect ECONNREFUSED 127.0.0.1:5432', [5432]],
  ['connection to server at "localhost" (::1), port 5432 failed: Connection refused', [5432]],
  ['dial tcp [::1]:6379: connect: connection refused', [6379]],
  ["HTTPConnectionPool(host='localhost', port=9200): Connection refused", [9200]],
  ['Listening on localhost:3000', []],
])('%s', (output, ports) => expect(portsTriedIn(output)).toEqual(ports));
