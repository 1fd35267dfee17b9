import { type Message, say } from '../text/message';
import { Refusal } from '../text/refusal';
import { baseName, isImage } from './files/attachment';
import { MAX_UNPACKED_BYTES, tooLargeUnpacked } from './limits';
import { finishDrafts } from './lists/finish-drafts';
import { at } from './location';
import { type FileReading, readFile } from './read-file';
import type { GivenFile, Reading } from './reading';

const MAX_NOTICES = 20;

/**
 * Of two lists of the same work, such as a PRD and the prd.json made from it, the later form is the
 * plan.
 */
const MOST_EXACT_FIRST = [
  'ralph',
  'taskmaster',
  'beads',
  'feature-list',
  'backlog-xlsx',
  'backlog-csv',
  'speckit-tasks',
  'md-stories',
  'bmad',
  'speckit-spec',
  'kiro',
  'openspec-tasks',
];

function joinTexts(files: FileReading[]): string {
  const documents = files.filter(({ kind }) => kind !== 'image');
  const pictures = files.flatMap(({ kind, name, attachments }) =>
    kind === 'image' ? attachments.map((image) => `![${baseName(name)}](${image.name})`) : [],
  );
  return [
    ...documents.map(({ name, text }) =>
      documents.length > 1 ? `<!-- ${baseName(name)} -->\n\n${text}` : text,
    ),
    ...pictures,
  ].join('\n\n');
}

function firstFew(notices: Message[]): Message[] {
  const more = notices.length - MAX_NOTICES;
  return more > 0
    ? [
        ...notices.slice(0, MAX_NOTICES),
        say(`And ${more} more like these.`, `另有 ${more} 条类似提示。`),
      ]
    : notices;
}

/**
 * What the files of one run say. With `split`, no list is looked for, and everything goes to the
 * splitter.
 */
export async function readDocuments(
  given: GivenFile[],
  options: { split?: boolean } = {},
): Promise<Reading> {
  const files: FileReading[] = [];
  const isAlone = given.filter(({ bytes }) => !isImage(bytes)).length === 1;
  let size = 0;
  for (const file of given) {
    const read = await readFile(file, { ...options, isAlone });
    size += read.attachments.reduce((sum, { bytes }) => sum + bytes.length, read.text.length);
    if (size > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(given.map(({ name }) => name).join(', '));
    files.push(read);
  }
  if (files.every(({ kind }) => kind === 'image')) {
    throw new Refusal(
      say(
        'Pictures alone are no PRD. Add a document that says what to build.',
        '只有图片不能作为 PRD。请添加一份说明要构建什么的文档。',
      ),
    );
  }

  const format = MOST_EXACT_FIRST.find((each) => files.some(({ list }) => list?.format === each));
  const lists = files.flatMap(({ list }) => (list && list.format === format ? [list] : []));
  const drafts = lists.flatMap((list) => list.drafts);
  const { stories, setAside, notices, namesStories } = finishDrafts(drafts);
  const background = say(
    "The stories come from another file; this one is the agents' background.",
    '故事取自另一个文件；此文件作为智能体的背景资料。',
  );
  const fileNotices = files.flatMap(({ name, kind, list, notices: own }) => {
    if (list && list.format === format) return [...own, ...list.notices];
    return format && kind !== 'image' ? [...own, at(name, background)] : own;
  });
  return {
    format: format ?? 'prose',
    title: files.find(({ title }) => title)?.title,
    text: joinTexts(files),
    attachments: [
      ...new Map(
        files.flatMap(({ attachments }) => attachments).map((file) => [file.name, file]),
      ).values(),
    ],
    stories,
    setAside,
    unnamed: drafts.filter(({ isUnnamed }) => isUnnamed).map(({ id }) => id),
    declaresDependencies:
      namesStories &&
      lists.length > 0 &&
      lists.every(({ declaresDependencies }) => declaresDependencies),
    notices: firstFew([...notices, ...fileNotices]),
  };
}
