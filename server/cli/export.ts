import fs from 'node:fs/promises';
import path from 'node:path';
import readline from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { fileSchema } from '../model/protocol/job';
import { writeWithFolders } from '../system/files';
import type { StartServer } from '../system/server-address';
import { errorText, say, verbatim } from '../text/message';
import { Refusal } from '../text/refusal';
import { withSession } from './session';
import { EXIT, answer, words } from './terminal';

async function refuseIfUsed(folder: string): Promise<void> {
  const isUsed = await fs.readdir(folder).then(
    (names) => names.length > 0,
    ({ code }: NodeJS.ErrnoException) => code !== 'ENOENT',
  );
  if (isUsed) {
    throw new Refusal(
      say(
        `${folder} is not an empty folder. Name a new one, so that nothing is overwritten.`,
        `${folder} 不是空文件夹。请指定新的文件夹，以免覆盖任何内容。`,
      ),
    );
  }
}

export async function exportTo(
  startServer: StartServer,
  runId: string,
  folder: string,
  options: { json?: boolean },
): Promise<number> {
  await refuseIfUsed(folder);
  return withSession(startServer, { purpose: 'record' }, async ({ address }) => {
    const response = await fetch(
      `${address.url}/api/runs/${encodeURIComponent(runId)}/files/export.jsonl`,
      {
        headers: { authorization: `Bearer ${address.token}` },
      },
    );
    if (!response.ok) throw new Refusal(verbatim(await response.text()));
    let files = 0;
    try {
      for await (const line of readline.createInterface({
        input: Readable.fromWeb(response.body as ReadableStream),
      })) {
        const { name, base64 } = fileSchema.parse(JSON.parse(line));
        await writeWithFolders(path.join(folder, name), Buffer.from(base64, 'base64'));
        files++;
      }
    } catch (error) {
      throw new Refusal(
        say(
          `The export in ${folder} is incomplete: ${errorText(error)}`,
          `${folder} 中的导出不完整：${errorText(error)}`,
        ),
        'conflict',
      );
    }
    answer(
      options,
      { run: runId, folder: path.resolve(folder), files },
      words(say(`${files} files are in ${folder}.`, `已将 ${files} 个文件写入 ${folder}。`)),
    );
    return EXIT.done;
  });
}
