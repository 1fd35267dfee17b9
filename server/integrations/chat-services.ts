import { createHmac } from 'node:crypto';
import type { Channel } from '../model/settings/channel';

export interface Letter {
  id: string;
  event: string;
  text: string;
  link: string;
}

export interface Posting {
  body: string;
  headers?: Record<string, string>;
  query?: Record<string, string>;
  /** The bytes that the service's limit counts, where that is not the whole body. */
  counted?: string;
}

interface Service {
  maxBytes: number;
  write: (letter: Letter, secret: string | undefined, now: number) => Posting;
  /**
   * For a service that refuses inside a 200: the field with its code, and how long each passing
   * fault lasts.
   */
  codes?: { field: string; waitMs: Record<number, number> };
  /** Says that a refusal is a rate limit, where its code stands for other faults too. */
  tooFast?: RegExp;
}

const hmac = (key: string, text: string) => createHmac('sha256', key).update(text);
const withLink = ({ text, link }: Letter): string => `${text}\n${link}`;

export const SERVICES: Record<Channel['type'], Service> = {
  slack: {
    maxBytes: 4000,
    write(letter) {
      const text = withLink(letter)
        .replaceAll('&', '&amp;')
        .replaceAll('<', '&lt;')
        .replaceAll('>', '&gt;');
      return { body: JSON.stringify({ text, unfurl_links: false }), counted: text };
    },
  },
  feishu: {
    maxBytes: 20_000,
    write(letter, secret, now) {
      const timestamp = String(Math.floor(now / 1000));
      // Feishu takes the text to sign as the key, and signs nothing with it.
      const signature = secret && {
        timestamp,
        sign: hmac(`${timestamp}\n${secret}`, '').digest('base64'),
      };
      return {
        body: JSON.stringify({
          ...signature,
          msg_type: 'text',
          content: { text: withLink(letter) },
        }),
      };
    },
    codes: { field: 'code', waitMs: { 2200: 0, 11232: 60_000 } },
    tooFast: /too many request/i,
  },
  dingtalk: {
    maxBytes: 20_000,
    write: (letter, secret, now) => ({
      body: JSON.stringify({
        msgtype: 'text',
        text: { content: withLink(letter) },
        at: { isAtAll: false },
      }),
      query: secret
        ? { timestamp: String(now), sign: hmac(secret, `${now}\n${secret}`).digest('base64') }
        : undefined,
    }),
    codes: {
      field: 'errcode',
      waitMs: { [-1]: 0, 130101: 600_000, 410100: 600_000, 660026: 600_000 },
    },
  },
  wecom: {
    maxBytes: 2048,
    write: (letter) => ({
      body: JSON.stringify({ msgtype: 'text', text: { content: withLink(letter) } }),
      counted: withLink(letter),
    }),
    codes: { field: 'errcode', waitMs: { [-1]: 0, 45009: 60_000, 45033: 0 } },
  },
  webhook: {
    maxBytes: 100_000,
    write(letter, secret) {
      const body = JSON.stringify(letter);
      return {
        body,
        headers: {
          'idempotency-key': letter.id,
          ...(secret && {
            'x-harness-signature-256': `sha256=${hmac(secret, body).digest('hex')}`,
          }),
        },
      };
    },
  },
};
