import { createHmac } from 'node:crypto';
import { startStandIn } from './stand-in';

export const SIGNING_KEY = 'SEC-made-up-signing-key';

const sign = (key, text, encoding) => createHmac('sha256', key).update(text).digest(encoding);
const isRecent = (milliseconds) => Math.abs(Date.now() - milliseconds) < 3_600_000;

/**
 * Each service's rules for a bot's webhook. Gives `{text}` for a message that it takes, and its
 * answer.
 */
const SERVICES = {
  slack: ({ body }) =>
    body.text ? { text: body.text, answer: [200, 'ok'] } : { answer: [400, 'no_text'] },
  feishu({ body, raw }) {
    if (Buffer.byteLength(raw) > 20 * 1024 || body.msg_type !== 'text') {
      return { answer: [400, { code: 9499, msg: 'Bad Request' }] };
    }
    if (
      !isRecent(body.timestamp * 1000) ||
      body.sign !== sign(`${body.timestamp}\n${SIGNING_KEY}`, '', 'base64')
    ) {
      return { answer: [200, { code: 19021, msg: 'sign match fail' }] };
    }
    return { text: body.content.text, answer: [200, { code: 0, msg: 'success', data: {} }] };
  },
  dingtalk({ body, raw, url: { searchParams } }) {
    const timestamp = searchParams.get('timestamp');
    if (!searchParams.has('access_token')) {
      return { answer: [200, { errcode: 300001, errmsg: 'token is not exist' }] };
    }
    if (
      !isRecent(Number(timestamp)) ||
      searchParams.get('sign') !== sign(SIGNING_KEY, `${timestamp}\n${SIGNING_KEY}`, 'base64')
    ) {
      return { answer: [200, { errcode: 310000, errmsg: 'sign not match' }] };
    }
    if (Buffer.byteLength(raw) > 20_000) {
      return { answer: [200, { errcode: 460101, errmsg: 'message too long' }] };
    }
    return { text: body.text.content, answer: [200, { errcode: 0, errmsg: 'ok' }] };
  },
  wecom({ body }) {
    if (Buffer.byteLength(body.text.content) > 2048) {
      return { answer: [200, { errcode: 40058, errmsg: 'text.content exceed max length' }] };
    }
    return { text: body.text.content, answer: [200, { errcode: 0, errmsg: 'ok' }] };
  },
  webhook: ({ body, raw, headers }) =>
    headers['x-harness-signature-256'] === `sha256=${sign(SIGNING_KEY, raw, 'hex')}`
      ? { text: `${body.text}\n${body.link}`, answer: [204, ''] }
      : { answer: [401, ''] },
};

/** Stands in for all five services. While `outage` holds an answer, every request gets that. */
export async function startChat() {
  const types = Object.keys(SERVICES);
  const chat = {
    received: Object.fromEntries(types.map((type) => [type, []])),
    outage: undefined,
    refused: 0,
  };
  const address = await startStandIn((request) => {
    if (chat.outage) {
      chat.refused++;
      return chat.outage;
    }
    const type = request.url.pathname.slice(1);
    const { text, answer } = SERVICES[type]({ ...request, body: JSON.parse(request.raw) });
    if (text) chat.received[type].push(text);
    return answer;
  });
  return Object.assign(chat, {
    secrets: {
      SIGNING_KEY,
      ...Object.fromEntries(
        types.map((type) => [type.toUpperCase(), `${address}/${type}?access_token=made-up`]),
      ),
    },
    channels: Object.fromEntries(
      types.map((type) => [
        type,
        { type, url: `\${${type.toUpperCase()}}`, secret: '${SIGNING_KEY}' },
      ]),
    ),
  });
}
