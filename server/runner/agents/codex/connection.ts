import readline from 'node:readline';
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0';
import { isRecord } from '../../../text/expressions/references';
import { jsonIn } from '../proxy/reply-events';
import type { Pipes } from '../rpc/process';

const GONE = 'Codex ended in mid-conversation.';

export interface Connection {
  rpc: JSONRPCServerAndClient;
  /** Rejects once Codex has gone. */
  closed: Promise<never>;
}

/** Codex speaks JSON-RPC, one message a line, and leaves out the `jsonrpc` field. */
export function connect({ toAgent, fromAgent }: Pipes): Connection {
  const quiet = { errorListener: () => undefined };
  const client = new JSONRPCClient((message) => {
    if (fromAgent.readableEnded) throw new Error(GONE);
    toAgent.write(`${JSON.stringify(message)}\n`);
  });
  const rpc = new JSONRPCServerAndClient(new JSONRPCServer(quiet), client, quiet);
  const { promise: closed, reject } = Promise.withResolvers<never>();
  closed.catch(() => rpc.rejectAllPendingRequests(GONE));
  readline
    .createInterface({ input: fromAgent })
    .on('line', (line) => {
      const message = jsonIn(line);
      if (!isRecord(message)) return;
      // It fails only for a line that is no message, or an answer to an agent that has gone.
      rpc.receiveAndSend({ ...message, jsonrpc: '2.0' }).catch(() => undefined);
    })
    .on('close', () => reject(new Error(GONE)));
  return { rpc, closed };
}
