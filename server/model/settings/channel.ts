import { z } from 'zod';
import type { Message } from '../../text/message';
import { worded } from '../../text/schema-issues';

const NOTICE_EVENTS = ['gate', 'question', 'blocked', 'finished'] as const;

/** A chat address lets anyone post, so settings hold only the name of the secret that has it. */
const secretReference = z
  .string()
  .regex(
    /^\$\{\w+\}$/,
    worded(
      "Store the value among the project's secrets, and write ${ITS_NAME} here.",
      '请把该值存入项目的密钥，并在此处填写 ${ITS_NAME}。',
    ),
  );

export const channelSchema = z.strictObject({
  type: z.enum(['slack', 'feishu', 'dingtalk', 'wecom', 'webhook']),
  url: secretReference,
  secret: secretReference
    .optional()
    .describe('The signing key, for Feishu, DingTalk and a plain webhook.'),
  events: z.array(z.enum(NOTICE_EVENTS)).optional().describe('By default, all of them.'),
  language: z.enum(['en', 'zh']).optional(),
});
export type Channel = z.infer<typeof channelSchema>;

export interface Notice {
  event: (typeof NOTICE_EVENTS)[number] | 'message';
  text: Message;
  link: string;
}
