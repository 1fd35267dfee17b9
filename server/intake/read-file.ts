import { markdownLines } from '../text/markdown';
import { listNote } from '../text/list-note';
import { type Message, say } from '../text/message';
import { attach } from './files/attachment';
import { openFile } from './files/open';
import { readWorkbook } from './lists/backlog';
import { isNamedAsTable, readCsv } from './lists/csv';
import { type DraftList, headingOf } from './lists/draft';
import { readJsonList } from './lists/json';
import { readMarkdownList } from './lists/markdown';
import { at, refusalAt } from './location';
import type { Content, GivenFile } from './reading';

export interface FileReading extends Content {
  name: string;
  title?: string;
  list?: DraftList;
  notices: Message[];
}

const NO_HEADER = say(
  'No header such as "id, title, description" was found, so it goes to the splitter as a document.',
  '未找到“编号、标题、描述”之类的表头，因此将其作为文档交给拆分智能体。',
);

/** A list that came as data, as a document that people and agents can read and cite. */
function asMarkdown({ title, summary, drafts }: DraftList, original: GivenFile): string {
  const stories = drafts.map((draft) => [
    `## ${headingOf(draft)}`,
    draft.description !== draft.title && draft.description.replace(/^(#{1,2}) /gm, '##$1 '),
    draft.criteria.map((criterion) => `- ${criterion.replaceAll('\n', '\n  ')}`).join('\n'),
  ]);
  return `${[title && `# ${title}`, summary, listNote(original.name), ...stories.flat()].filter(Boolean).join('\n\n')}\n`;
}

function readData(
  { name }: GivenFile,
  { kind, text, sheets }: Content,
  isAlone: boolean,
): DraftList | undefined {
  if (sheets) return readWorkbook(name, sheets);
  return kind === 'text' ? (readJsonList(name, text, isAlone) ?? readCsv(name, text)) : undefined;
}

export async function readFile(
  file: GivenFile,
  { split, isAlone }: { split?: boolean; isAlone: boolean },
): Promise<FileReading> {
  const { name } = file;
  const content = await openFile(file);
  const { kind, text, attachments, notices = [] } = content;
  if (kind !== 'image' && text.replace(/^!\[[^\]\n]*\]\([^)\n]*\)/gm, '').trim() === '') {
    throw refusalAt(
      name,
      'It is empty. Describe what is to be built, and try again.',
      '文件是空的。请写明要构建的内容后重试。',
    );
  }

  const data = split ? undefined : readData(file, content, isAlone);
  if (data) {
    const original = attach(kind === 'xlsx' ? `${name}.md` : name, Buffer.from(text));
    return {
      kind,
      name,
      title: data.title,
      text: asMarkdown(data, original),
      attachments: [...attachments, original],
      list: data,
      notices,
    };
  }
  // A PDF's text has lost its columns and its bullets, so a list read from it could not be trusted.
  const list = split || kind === 'pdf' ? undefined : readMarkdownList(name, text);
  const title = markdownLines(text.slice(0, 20_000))
    .find(({ heading }) => heading?.level === 1)
    ?.heading?.title.replaceAll('**', '');
  const isTable = !split && !list && (kind === 'xlsx' || isNamedAsTable(name));
  return {
    kind,
    name,
    title,
    text,
    attachments,
    list,
    notices: isTable ? [...notices, at(name, NO_HEADER)] : notices,
  };
}
