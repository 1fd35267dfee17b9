import fs from 'node:fs/promises';
import { MAX_FILE_BYTES, tooLarge } from '../intake/limits';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';

export async function readGivenFile(file: string): Promise<Buffer> {
  const refuse = ({ code }: NodeJS.ErrnoException): never => {
    throw new Refusal(
      code === 'ENOENT'
        ? say(`There is no file ${file}.`, `文件 ${file} 不存在。`)
        : say(`${file} cannot be read (${code}).`, `无法读取 ${file}（${code}）。`),
    );
  };
  if ((await fs.stat(file).catch(refuse)).size > MAX_FILE_BYTES) throw tooLarge(file);
  return fs.readFile(file).catch(refuse);
}
