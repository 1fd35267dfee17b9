import module from 'node:module';
import { Semaphore } from 'async-mutex';
import { execaNode } from 'execa';
import { packageFile } from '../system/package-root';
import type { Message } from '../text/message';
import { Refusal } from '../text/refusal';
import { MAX_FILE_BYTES, tooLarge } from './limits';
import { refusalAt } from './location';
import type { GivenFile, Reading } from './reading';

export interface ReadRequest {
  files: GivenFile[];
  split?: boolean;
}
export type ReadAnswer = { reading: Reading } | { refusal: Message };

const LIMITS = { megabytes: 1024, seconds: 60 };
const readers = new Semaphore(2);

/** Reads documents in a process of their own, so that none can stall the server or fill its memory. */
export async function readApart(request: ReadRequest, limits = LIMITS): Promise<Reading> {
  const oversized = request.files.find(({ bytes }) => bytes.length > MAX_FILE_BYTES);
  if (oversized) throw tooLarge(oversized.name);
  const { ipcOutput, timedOut, stderr } = await readers.runExclusive(() =>
    execaNode(packageFile('dist/document-reader.js'), {
      nodeOptions: [`--max-old-space-size=${limits.megabytes}`],
      extendEnv: false,
      env: { NODE_COMPILE_CACHE: module.getCompileCacheDir() },
      ipcInput: request,
      timeout: limits.seconds * 1000,
      killSignal: 'SIGKILL',
      reject: false,
    }),
  );
  const [answer] = ipcOutput as ReadAnswer[];
  if (answer && 'reading' in answer) return answer.reading;
  if (answer) throw new Refusal(answer.refusal);
  if (!timedOut && !stderr.includes('out of memory')) {
    throw new Error(`The document reader failed: ${stderr.slice(-2000)}`);
  }
  const limit = timedOut ? `${limits.seconds} s` : `${limits.megabytes} MB`;
  throw refusalAt(
    request.files.map(({ name }) => name).join(', '),
    `Reading it takes more than the limit of ${limit}. Divide it, or save it as Markdown or CSV.`,
    `读取它超过了 ${limit} 的上限。请将其拆分，或另存为 Markdown 或 CSV。`,
  );
}
