import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { Zip, ZipDeflate } from 'fflate';
import type { Control } from '../control/core/control';
import { loadRun } from '../control/core/live-run';
import { type ExportedFile, exportRun } from '../control/views/export';

async function* asZip(files: AsyncIterable<ExportedFile>): AsyncGenerator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for await (const { name, content } of files) {
    const entry = new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    entry.push(Buffer.from(content), true);
    yield* chunks.splice(0);
  }
  zip.end();
  yield* chunks;
}

async function* asLines(files: AsyncIterable<ExportedFile>): AsyncGenerator<string> {
  for await (const { name, content } of files) {
    yield `${JSON.stringify({ name, base64: Buffer.from(content).toString('base64') })}\n`;
  }
}

/**
 * A zip for a person, and a file a line for the command line, which has no limit on their number.
 */
const FORMS = new Map<
  string,
  { type: string; encode(files: AsyncIterable<ExportedFile>): AsyncIterable<string | Uint8Array> }
>([
  ['export.zip', { type: 'application/zip', encode: asZip }],
  ['export.jsonl', { type: 'application/jsonl', encode: asLines }],
]);

export const isExport = (key: string): boolean => FORMS.has(key);

export async function sendExport(
  control: Control,
  runId: string,
  key: string,
  response: ServerResponse,
): Promise<void> {
  const { id } = await loadRun(control, runId);
  const form = FORMS.get(key);
  if (!form) return;
  response.writeHead(200, {
    'content-type': form.type,
    'content-disposition': `attachment; filename="run-${id}-${key}"`,
    'cache-control': 'no-store',
  });
  await pipeline(form.encode(exportRun(control, id)), response);
}
