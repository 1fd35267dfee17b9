import fs from 'node:fs/promises';
import path from 'node:path';
import { Library } from '../definitions/library';
import { FOLDER, onDisk, readLibrary } from '../definitions/project-library';
import { jsonSchemaOf } from '../definitions/schema-mistakes';
import { withSuggestion } from '../definitions/suggest';
import { FILE_SCHEMAS, findMistakes } from '../definitions/validate';
import { ifMissing, listFiles, writeWithFolders } from '../system/files';
import { findHome } from '../system/home';
import { packageFile } from '../system/package-root';
import { type Message, say } from '../text/message';
import { Refusal } from '../text/refusal';
import { EXIT, answer, tell, words } from './terminal';

export interface AuthoringOptions {
  repo: string;
  json?: boolean;
}

const isThere = async (file: string): Promise<boolean> =>
  Boolean(await fs.lstat(file).catch(ifMissing));

/** The top of the repository that holds the folder. */
export async function repositoryTop(given: string, folder = path.resolve(given)): Promise<string> {
  if (await isThere(path.join(folder, '.git'))) return folder;
  if (folder !== path.dirname(folder)) return repositoryTop(given, path.dirname(folder));
  throw new Refusal(
    say(
      `${path.resolve(given)} is not in a git repository. Run "git init" there, or name one with --repo.`,
      `${path.resolve(given)} 不在 git 仓库中。请在其中运行“git init”，或用 --repo 指定仓库。`,
    ),
  );
}

/** The first line points an editor at the file's schema. */
function withSchemaLine(file: string, text: string): string {
  const kind = /^(config)\.yaml$|^(task|agent)s\/[^/]+\.yaml$|\/(skill)\.yaml$/
    .exec(file)
    ?.slice(1)
    .join('');
  return kind
    ? `# yaml-language-server: $schema=${path.posix.relative(path.posix.dirname(file), 'schemas')}/${kind}.json\n${text}`
    : text;
}

/** Writes the files that are not there yet, and the schemas afresh. */
async function writeDefinitions(
  folder: string,
  files: [string, string][],
  options: AuthoringOptions,
  next: Message,
): Promise<number> {
  const written: string[] = [];
  for (const [file, text] of files) {
    if (await isThere(path.join(folder, file))) continue;
    await writeWithFolders(path.join(folder, file), withSchemaLine(file, text));
    written.push(`${FOLDER}/${file}`);
  }
  for (const [kind, schema] of Object.entries(FILE_SCHEMAS)) {
    await writeWithFolders(
      path.join(folder, 'schemas', `${kind}.json`),
      `${JSON.stringify(jsonSchemaOf(schema), null, 2)}\n`,
    );
  }
  answer(options, { written }, [...written, `${FOLDER}/schemas/`, '', words(next)].join('\n'));
  return EXIT.done;
}

export async function init(options: AuthoringOptions): Promise<number> {
  const folder = path.join(await repositoryTop(options.repo), FOLDER);
  const starter = packageFile('server/presets/starter');
  const isNew = (await listFiles(folder)).length === 0;
  const files = await Promise.all(
    (isNew ? await listFiles(starter) : []).map(async (file): Promise<[string, string]> => [
      file,
      await fs.readFile(path.join(starter, file), 'utf8'),
    ]),
  );
  const next = isNew
    ? say('Try it: harness start explain', '试一试：harness start explain')
    : say('Your files were left as they are.', '现有文件保持不变。');
  return writeDefinitions(folder, files, options, next);
}

export async function eject(name: string, options: AuthoringOptions): Promise<number> {
  const folder = path.join(await repositoryTop(options.repo), FOLDER);
  const builtIn = await Library.of();
  const files = builtIn.filesOf(name).map(([file, { text }]): [string, string] => [file, text]);
  const known = (['tasks', 'skills', 'agents'] as const).flatMap((kind) => builtIn.names(kind));
  if (files.length === 0) {
    throw new Refusal(
      withSuggestion(
        say(`There is no built-in "${name}".`, `没有名为“${name}”的内置项。`),
        name,
        known,
      ),
    );
  }
  for (const [file] of files) {
    if (await isThere(path.join(folder, file))) {
      throw new Refusal(
        say(
          `${FOLDER}/${file} is there already. Delete it to start afresh.`,
          `${FOLDER}/${file} 已存在。如需重新开始，请先删除它。`,
        ),
      );
    }
  }
  return writeDefinitions(
    folder,
    files,
    options,
    say(
      'Your copy now overrides the built-in. Triggers listen once it is committed on the base branch.',
      '你的副本现在会覆盖内置版本。提交到基础分支后，触发器才会生效。',
    ),
  );
}

export async function validate(options: AuthoringOptions): Promise<number> {
  const faults: Message[] = [];
  const library = await readLibrary(findHome(), onDisk(await repositoryTop(options.repo)), faults);
  const mistakes = [
    ...new Set([...faults, ...findMistakes(library)].flatMap((fault) => words(fault).split('\n'))),
  ];
  for (const line of mistakes) console.error(line);
  if (library.own.size === 0) {
    tell(
      say(
        `There is nothing in ${FOLDER}/ yet. Start with: harness init`,
        `${FOLDER}/ 中还没有内容。请先运行：harness init`,
      ),
    );
  }
  answer(
    options,
    { mistakes },
    words(
      mistakes.length > 0
        ? say(`Mistakes: ${mistakes.length}`, `错误数：${mistakes.length}`)
        : say('No mistakes.', '没有错误。'),
    ),
  );
  return mistakes.length > 0 ? EXIT.badInput : EXIT.done;
}
