import path from 'node:path';
import { readCommitStyle } from '../../definitions/commit-style';
import type { Library } from '../../definitions/library';
import {
  FOLDER,
  type LayerReader,
  inCommit,
  onDisk,
  readLibrary,
} from '../../definitions/project-library';
import { isBlank, proposeCommands } from '../../definitions/propose-commands';
import { authorAt } from '../../git/origin';
import type { Repository } from '../../git/repository';
import { readUserGit } from '../../git/user-git';
import type { Origin } from '../../model/protocol/job';
import { hasChecks } from '../../model/run/baseline';
import { type Config, type Settings, resolveSettings } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import type { Control } from '../core/control';
import { agreedCommands, withAgreed } from './agreed-commands';
import { noticeOfEnvFile } from './import-env';
import { fromTheTop, withoutCommands } from './project-folder';
import { noticesAbout } from './repository-notices';
import { findStart, requireNoFiles } from './start-commit';

const COMMITS_SEARCHED = 5000;

export interface Survey {
  origin: Origin;
  library: Library;
  settings: Settings;
  /** The names at the top of the project. */
  names: string[];
}

/** The first `.harness/` that there is: in the project's folder, or else at the repository's top. */
async function findDefinitions(
  { folder }: Project,
  sources: LayerReader[],
): Promise<{ read: LayerReader; at: string }> {
  const places = [...new Set([folder, ''])].flatMap((at) =>
    sources.map((source) => ({
      at,
      read: (name: string) => source(path.isAbsolute(name) ? name : path.posix.join(at, name)),
    })),
  );
  for (const place of places.slice(0, -1)) if ((await place.read(FOLDER)).size > 0) return place;
  return places.at(-1) as (typeof places)[number];
}

/** The project's definitions in a commit, less those that are faulty. */
export async function committedLibrary(
  control: Control,
  project: Project,
  commit: string,
): Promise<Library> {
  const { read } = await findDefinitions(project, [
    inCommit(control.repositoryOf(project.id), commit),
  ]);
  return readLibrary(control.home, read, []);
}

async function lastStoryIn(repository: Repository, commit: string): Promise<number | undefined> {
  const subjects = await repository.git(['log', `-${COMMITS_SEARCHED}`, '--format=%s', commit]);
  const numbers = subjects.match(/(?<=\bUS-)\d{1,6}\b/gi)?.map(Number);
  return numbers && Math.max(...numbers);
}

/**
 * What a run that started now would start from. With `committed`, a local folder's own `.harness/`
 * is not read. With `upstream`, what colleagues have pushed is fetched too.
 */
export async function survey(
  control: Control,
  project: Project,
  { committed = false, baseBranch = project.baseBranch, upstream = false } = {},
): Promise<Survey> {
  const { folder } = project;
  const repository = control.repositoryOf(project.id);
  const [author, userGit] = await Promise.all([
    authorAt(project),
    readUserGit(repository, project),
  ]);
  const { startCommit, unborn } = await findStart(control, project, baseBranch, {
    author,
    upstream,
  });
  const read = (file: string): Promise<string | undefined> =>
    repository.readFile(startCommit, file);
  const [files, lastStory] = await Promise.all([
    repository.listFiles(startCommit),
    lastStoryIn(repository, startCommit),
  ]);
  const prefix = folder && `${folder}/`;
  const own = files.filter((file) => file.startsWith(prefix));
  const names = [...new Set(own.map((file) => file.slice(prefix.length).replace(/\/[^]*/, '')))];
  if (unborn || (folder && own.length === 0)) await requireNoFiles(project);
  const notices = [
    ...(await noticesAbout(project, files)),
    ...(await noticeOfEnvFile(control, project, files)),
  ];

  const definitions = await findDefinitions(project, [
    ...(project.kind === 'local' && !committed ? [onDisk(project.location)] : []),
    inCommit(repository, startCommit),
  ]);
  const library = await readLibrary(control.home, definitions.read);
  const written = definitions.at ? fromTheTop(library.config(), folder) : library.config();
  const dashboard = project.config as Config;
  // Whoever names the checks has thought about the commands, so nothing is guessed beside them.
  const isChosen = hasChecks(dashboard) || (definitions.at === folder && hasChecks(written));
  const proposed = isChosen ? {} : await proposeCommands({ files, read }, folder);
  const isOfAnother = definitions.at !== folder && (hasChecks(proposed) || hasChecks(dashboard));
  const named = resolveSettings(
    proposed,
    isOfAnother ? withoutCommands(written) : written,
    dashboard,
  );
  const blank = isBlank(names);
  const agreed =
    !hasChecks(named) && !blank ? await agreedCommands(control, project, baseBranch) : undefined;
  if (agreed) notices.push(agreed.notice);
  const settings = agreed ? withAgreed(named, agreed.commands) : named;
  if (folder) settings.protected = [...(settings.protected ?? []), prefix + FOLDER];

  return {
    origin: {
      author,
      baseBranch,
      startCommit,
      unborn,
      blank,
      commands: { setup: named.setup, checks: named.checks, preview: named.preview },
      notices,
      userGit,
      lastStory,
      commitStyle: await readCommitStyle({ files, read }),
      folder: folder || undefined,
    },
    library,
    names,
    settings,
  };
}
