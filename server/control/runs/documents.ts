import { z } from 'zod';
import { readApart } from '../../intake/read-apart';
import type { Reading } from '../../intake/reading';
import type { Story } from '../../model/definitions/story';
import type { StoredFile } from '../../store/blobs';
import { afterScaffold } from '../../stories/story';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';

const uploadSchema = z.object({ name: z.string().max(1000), base64: z.string() });

export const uploadsSchema = z.object({
  document: uploadSchema.optional(),
  /** Further documents and pictures. */
  documents: z.array(uploadSchema).max(200).optional(),
  /** Gives the documents to the splitter even where they hold a list. */
  split: z.boolean().optional(),
});
export type Uploads = z.infer<typeof uploadsSchema>;

export async function readUploads({
  document,
  documents = [],
  split,
}: Uploads): Promise<Reading | undefined> {
  const files = [...(document ? [document] : []), ...documents].map(({ name, base64 }) => ({
    name,
    bytes: Buffer.from(base64, 'base64'),
  }));
  return files.length > 0 ? readApart({ files, split }) : undefined;
}

export async function requireUploads(uploads: Uploads): Promise<Reading> {
  const reading = await readUploads(uploads);
  if (!reading) throw new Refusal(say('Give at least one document.', '请至少提供一份文档。'));
  return reading;
}

/**
 * What a list gives the plan: `stories` as they stand, or `listed` for the splitter to put in
 * order.
 */
export function documentInput(
  reading: Reading | undefined,
  blank: boolean,
): { stories?: Story[]; listed?: Story[] } {
  if (!reading?.stories.length) return {};
  const setAside = new Set(reading.setAside);
  const wanted = reading.stories
    .filter(({ id }) => !setAside.has(id))
    .map((story) => ({ ...story, dependsOn: story.dependsOn.filter((id) => !setAside.has(id)) }));
  if (wanted.length === 0) {
    throw new Refusal(
      say(
        'Every story is marked as cancelled, deferred or skipped.',
        '所有故事都已标记为取消、暂缓或跳过。',
      ),
    );
  }
  if (!reading.declaresDependencies) return { listed: wanted };
  return { stories: blank ? afterScaffold(wanted) : wanted };
}

export const storeAttachments = (
  { blobs }: Control,
  reading: Reading | undefined,
): Promise<StoredFile[]> =>
  Promise.all(
    (reading?.attachments ?? []).map(({ name, bytes }) => blobs.put(name, Buffer.from(bytes))),
  );

/** What was recognised, for a person to see before a run starts. */
export async function previewUploads(uploads: Uploads) {
  const { format, title, stories, declaresDependencies, notices, attachments } =
    await requireUploads(uploads);
  return {
    format,
    title,
    declaresDependencies,
    notices,
    attachments: attachments.length,
    stories: stories.map(({ id, title: own, done }) => ({ id, title: own, done })),
  };
}
