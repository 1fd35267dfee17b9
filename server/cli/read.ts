import { readApart } from '../intake/read-apart';
import { readGivenDocuments } from './documents';
import { plannedLine } from './story-lines';
import { EXIT, answer, tellNotices } from './terminal';

export async function read(
  files: string[],
  options: { json?: boolean; split?: boolean },
): Promise<number> {
  const { format, text, stories, setAside, notices, attachments } = await readApart({
    files: await readGivenDocuments(files),
    split: options.split,
  });
  const lines = stories.map(plannedLine);
  tellNotices(notices);
  const data = {
    format,
    text,
    stories: stories.map(({ citations: _, ...story }) => story),
    setAside,
    notices: notices.map(({ en }) => en),
    attachments: attachments.map(({ name }) => name),
  };
  answer(options, data, [format, ...(lines.length > 0 ? lines : [text])].join('\n'));
  return EXIT.done;
}
