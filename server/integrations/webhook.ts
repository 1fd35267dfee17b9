import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { TriggerEvent } from '../model/definitions/trigger';
import { asText, pluck } from '../text/expressions/references';
import { TOO_DEEP, isNestedTooDeeply } from '../text/nesting';

export interface Delivery {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

const same = (given: unknown, wanted: string): boolean =>
  timingSafeEqual(hash('sha256', String(given), 'buffer'), hash('sha256', wanted, 'buffer'));

/** The key that a repeat of this delivery would share; nothing if it does not prove the secret. */
export function verify({ headers, body }: Delivery, secret: string): string | undefined {
  const digest = hash('sha256', body);
  // A signature covers no header, so no header may make a signed body new again.
  if (
    same(
      headers['x-hub-signature-256'],
      `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    )
  ) {
    return digest;
  }
  return same(headers.authorization, `Bearer ${secret}`)
    ? hash('sha256', `${digest} ${headers['idempotency-key'] ?? ''}`)
    : undefined;
}

/** Throws if the body is not JSON. GitHub's default is JSON inside a form. */
export function readEvent({ headers, body }: Delivery): TriggerEvent {
  const text = body.toString();
  const payload: unknown = JSON.parse(
    text.startsWith('payload=') ? (new URLSearchParams(text).get('payload') ?? '') : text,
  );
  if (isNestedTooDeeply(payload)) throw new RangeError(TOO_DEEP.en);
  const name = headers['x-github-event'];
  if (!name) return { type: 'webhook', payload };

  const field = (path: string): string => asText(pluck(payload, path.split('.')));
  const commit = (path: string): string | undefined =>
    /^(?!0+$)[0-9a-f]{40,64}$/.test(field(path)) ? field(path) : undefined;
  const event: TriggerEvent = {
    type: 'webhook',
    event: [name, field('action')].filter(Boolean).join('.'),
    payload,
  };
  if (field('pull_request.number')) {
    const source = field('pull_request.head.repo.full_name');
    const change = {
      commit: commit('pull_request.head.sha'),
      base_commit: commit('pull_request.base.sha'),
      branch: field('pull_request.head.ref'),
    };
    return {
      ...event,
      ...change,
      pull_request: Number(field('pull_request.number')),
      fork: !source || source !== field('pull_request.base.repo.full_name'),
    };
  }
  if (name === 'push') {
    return {
      ...event,
      commit: commit('after'),
      base_commit: commit('before'),
      branch: /^refs\/heads\/(.+)/.exec(field('ref'))?.[1],
    };
  }
  return field('issue.pull_request')
    ? { ...event, pull_request: Number(field('issue.number')) }
    : event;
}
