import { createReadStream } from 'node:fs';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import mime from 'mime';
import type { Control } from '../control/core/control';
import { findRunFile } from '../control/views/step';
import { isExport, sendExport } from './export';

export const FILE_ROUTE = /^\/api\/runs\/([^/]+)\/files\/(.+)$/;

const SHOWN_AS_THEY_ARE = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/**
 * An agent wrote the file, so the browser gets it as an image or as plain text, never as something
 * that runs.
 */
export async function sendRunFile(
  control: Control,
  runId: string,
  key: string,
  response: ServerResponse,
): Promise<void> {
  if (isExport(key)) return sendExport(control, runId, key, response);
  const { name, file } = await findRunFile(control, runId, key);
  response.writeHead(200, {
    'content-type':
      SHOWN_AS_THEY_ARE.find((type) => type === mime.getType(name)) ?? 'text/plain; charset=utf-8',
    'content-disposition': `inline; filename*=UTF-8''${encodeURIComponent(path.basename(name)).replaceAll("'", '%27')}`,
    'content-security-policy': "default-src 'none'; sandbox",
    'cache-control': 'private, no-cache',
  });
  await pipeline(createReadStream(file), response);
}
