import type { Library } from '../../definitions/library';
import { FOLDER, inCommit, onDisk, readLibrary } from '../../definitions/project-library';
import { isBlank, proposeCommands } from '../../definitions/propose-commands';
import { authorAt } from '../../git/origin';
import type { Repository } from '../../git/repository';
import type { Author, Origin } from '../../model/protocol/job';
import { hasChecks } from '../../model/run/baseline';
import { type Config, type Settings, resolveSettings } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import type { Control } from '../core/control';
import { noticeOfEnvFile } from './import-env';
import { fetchTip } from './origin-tip';
import { noticesAbout } from './repository-notices';

export interface Survey {
  origin: Origin;
  library: Library;
  settings: Settings;
  /** The names at the top of the repository. */
  names: string[];
}

async function firstCommit(repository: Repository, author: Author): Promise<string> {
  const commit = await repository.commit({
    tree: await repository.git(['mktree'], { input: '' }),
    parents: [],
    message: 'Start',
    author,
  });
  await repository.setRef(`refs/starts/${commit}`, commit);
  return commit;
}

/**
 * What a run that started now would start from. With `committed`, a local folder's own `.harness/`
 * is not read.
 */
export async function survey(
  control: Control,
  project: Project,
  { committed = false } = {},
): Promise<Survey> {
  const repository = control.repositoryOf(project.id);
  const [tip, author] = await Promise.all([
    fetchTip(control, project, project.baseBranch),
    authorAt(project),
  ]);
  const startCommit = tip ?? (await firstCommit(repository, author));
  const read = (file: string): Promise<string | undefined> =>
    repository.readFile(startCommit, file);
  const files = await repository.listFiles(startCommit);
  const names = [...new Set(files.map((file) => file.replace(/\/[^]*/, '')))];
  const notices = [
    ...(await noticesAbout(repository, project, startCommit, files)),
    ...(await noticeOfEnvFile(control, project, files)),
  ];

  const inFolder =
    project.kind === 'local' && !committed && (await onDisk(project.location)(FOLDER)).size > 0;
  const library = await readLibrary(
    control.home,
    inFolder ? onDisk(project.location) : inCommit(repository, startCommit),
  );

  const chosen = [library.config(), project.config as Config];
  // Whoever names the checks has thought about the commands, so nothing is guessed beside them.
  const proposed = chosen.some(hasChecks) ? {} : await proposeCommands({ files, read });
  return {
    origin: { author, baseBranch: project.baseBranch, startCommit, blank: isBlank(names), notices },
    library,
    names,
    settings: resolveSettings(proposed, ...chosen),
  };
}
