import { type Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Holder, receiveCommit, serveFetch } from '../control/dispatch/remote-git';
import type { Route, RouteCall } from './routes';

const holderIn = ({ caller, parts: [attemptId = ''] }: RouteCall): Holder => ({
  attemptId,
  runnerId: caller.kind === 'runner' ? caller.runnerId : '',
});

/** git compresses its longer requests. */
const bodyOf = ({ request }: RouteCall): Readable =>
  request.headers['content-encoding'] === 'gzip'
    ? pipeline(request, createGunzip(), () => undefined)
    : request;

/** A runner fetches with git's own protocol, and sends back one commit at a time as a pack. */
export const GIT_ROUTES: Route[] = [
  {
    pattern: /^\/api\/git\/(\w+)\/info\/refs$/,
    example: '/api/git/attempt/info/refs',
    rule: { who: 'runner' },
    handle: (call) =>
      serveFetch(
        call.control,
        holderIn(call),
        undefined,
        call.response.setHeader('content-type', 'application/x-git-upload-pack-advertisement'),
      ),
  },
  {
    pattern: /^\/api\/git\/(\w+)\/git-upload-pack$/,
    example: '/api/git/attempt/git-upload-pack',
    rule: { who: 'runner' },
    handle: (call) =>
      serveFetch(
        call.control,
        holderIn(call),
        bodyOf(call),
        call.response.setHeader('content-type', 'application/x-git-upload-pack-result'),
      ),
  },
  {
    pattern: /^\/api\/git\/(\w+)\/commits\/([0-9a-f]{40,64})$/,
    example: `/api/git/attempt/commits/${'0'.repeat(40)}`,
    rule: { who: 'runner' },
    async handle(call) {
      await receiveCommit(call.control, holderIn(call), call.parts[1] ?? '', call.request);
      call.response.end();
    },
  },
];
