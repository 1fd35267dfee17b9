import { hash as hashOf } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { ifMissing, writeDurably } from '../system/files';

export interface StoredFile {
  name: string;
  hash: string;
  size: number;
}

/** The contents of artifacts and documents, each kept once under its hash. */
export class Blobs {
  constructor(private readonly folder: string) {}

  fileOf(hash: string): string {
    return path.join(this.folder, hash.slice(0, 2), hash);
  }

  async put(name: string, content: Buffer): Promise<StoredFile> {
    const hash = hashOf('sha256', content);
    if (!(await fs.stat(this.fileOf(hash)).catch(ifMissing))) {
      await writeDurably(this.fileOf(hash), content);
    }
    return { name, hash, size: content.length };
  }

  read(hash: string): Promise<Buffer> {
    return fs.readFile(this.fileOf(hash));
  }
}
