import { createParser } from 'eventsource-parser';
import { pluck } from '../../../text/expressions/references';

/** Takes a reply's bytes as they arrive. */
export interface ReplyReader {
  take: (chunk: Buffer) => void;
  end?: () => void;
}

type OnEvent = (event: unknown) => void;

/** A stream may also hold text that is no event, such as `[DONE]`. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function serverSentEvents(onEvent: OnEvent): ReplyReader {
  const parser = createParser({ onEvent: ({ data }) => onEvent(jsonIn(data)) });
  const decoder = new TextDecoder();
  return {
    take: (chunk) => parser.feed(decoder.decode(chunk, { stream: true })),
    end: () => parser.feed('\n\n'),
  };
}

/** A frame has its own length, that of its headers and a checksum; then headers, data, a checksum. */
const FRAME = { prelude: 12, checksum: 4 };

function bedrockFrames(onEvent: OnEvent): ReplyReader {
  let unread = Buffer.alloc(0);
  function take(chunk: Buffer): void {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= FRAME.prelude) {
      const length = Math.max(unread.readUInt32BE(0), FRAME.prelude);
      if (unread.length < length) return;
      const data = unread.subarray(FRAME.prelude + unread.readUInt32BE(4), length - FRAME.checksum);
      const bytes = pluck(jsonIn(data.toString()), ['bytes']);
      if (typeof bytes === 'string') onEvent(jsonIn(Buffer.from(bytes, 'base64').toString()));
      unread = unread.subarray(length);
    }
  }
  return { take };
}

function oneDocument(onEvent: OnEvent): ReplyReader {
  const chunks: Buffer[] = [];
  return {
    take: (chunk) => void chunks.push(chunk),
    end: () => onEvent(jsonIn(Buffer.concat(chunks).toString())),
  };
}

/** Finds the JSON events in a model's reply, however they are framed. */
export function replyReader(contentType: string, onEvent: OnEvent): ReplyReader {
  if (contentType.includes('text/event-stream')) return serverSentEvents(onEvent);
  return contentType.includes('amazon.eventstream') ? bedrockFrames(onEvent) : oneDocument(onEvent);
}
