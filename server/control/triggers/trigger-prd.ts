import { asText } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Uploads } from '../runs/documents';

/** The PRD that a trigger gives, as an upload. Anything but text is a story list in JSON. */
export function uploadOf(prd: unknown): Uploads['document'] {
  if (!asText(prd).trim()) {
    throw new Refusal(
      say(
        'It needs a PRD. Send one as "prd" in the webhook\'s body, or say where it is with "prd:" in the trigger.',
        '它需要一份 PRD。请在 webhook 正文的“prd”字段中发送，或在触发器中用“prd:”指明其位置。',
      ),
    );
  }
  const isText = typeof prd === 'string';
  const base64 = Buffer.from(isText ? prd : JSON.stringify(prd)).toString('base64');
  return { name: isText ? 'PRD.md' : 'prd.json', base64 };
}
