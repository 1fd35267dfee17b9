import { type Reception, receiveWebhook } from '../control/triggers/webhooks';
import type { RouteCall } from './routes';

export const WEBHOOK_ROUTE = /^\/api\/hooks\/(\w+)(?:\/([^/]+))?\/?$/;

const MAX_BYTES = 5 * 1024 * 1024;

const ANSWERS: Record<Reception | 'tooLarge' | 'notPost', [number, string]> = {
  accepted: [202, 'Accepted. A repeat starts nothing.'],
  ignored: [
    200,
    'Ignored: it is about another repository, a deleted branch, or a comment by the harness.',
  ],
  notJson: [400, 'The body is not JSON, or is nested deeper than the limit of 64 levels.'],
  unproven: [
    401,
    "Sign the body with the project's WEBHOOK_SECRET in X-Hub-Signature-256, or send that secret as a bearer token.",
  ],
  notPost: [405, 'Use POST.'],
  tooLarge: [413, 'The body is larger than the limit of 5 MB.'],
};

async function receive({
  control,
  request,
  parts: [projectId = '', workflow = ''],
}: RouteCall): Promise<keyof typeof ANSWERS> {
  if (request.method !== 'POST') return 'notPost';
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) return 'tooLarge';
  return receiveWebhook(
    control,
    { projectId, workflow },
    { headers: request.headers, body: Buffer.concat(chunks) },
  );
}

/** Needs no sign-in: the delivery itself proves the project's secret. */
export async function answerWebhook(call: RouteCall): Promise<void> {
  const [status, text] = ANSWERS[await receive(call)];
  call.response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text);
}
