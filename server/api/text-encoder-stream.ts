/**
 * The build puts this in place of the global that tRPC encodes its streams with. Node's own goes
 * character by character, which took a second for 16 MB of log. tRPC's chunks are whole JSON texts,
 * so no character spans two.
 */
export class TextEncoderStream extends TransformStream<string, Uint8Array> {
  constructor() {
    super({ transform: (text, controller) => controller.enqueue(Buffer.from(text)) });
  }
}
