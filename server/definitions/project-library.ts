import { hash } from 'node:crypto';
import path from 'node:path';
import { fetchCommit } from '../git/fetch-revision';
import { isGitUrl } from '../git/origin';
import { Repository } from '../git/repository';
import { configSchema } from '../model/settings/settings';
import type { Home } from '../system/home';
import { type Message, say } from '../text/message';
import { type Layer, Library, readFolderLayer, readLayer } from './library';
import { noting, readYaml } from './yaml-file';

export const FOLDER = '.harness';

/** Reads the definitions in a folder, which is named from the top of a repository. */
export type LayerReader = (folder: string) => Promise<Layer>;

export const onDisk =
  (root: string): LayerReader =>
  (folder) =>
    readFolderLayer(path.resolve(root, folder), folder);

export const inCommit =
  (repository: Repository, commit: string, label = ''): LayerReader =>
  async (folder) => {
    if (/^(?:\/|\.\.(?:\/|$))/.test(folder)) return new Map();
    const prefix = folder === '.' ? '' : `${folder.replace(/\/$/, '')}/`;
    const files = (await repository.listFiles(commit, folder)).map((file) =>
      file.slice(prefix.length),
    );
    return readLayer(files, (file) => repository.readFile(commit, prefix + file), label + folder);
  };

async function readAddOn(home: Home, read: LayerReader, address: string): Promise<Layer | Message> {
  if (!isGitUrl(address)) {
    return read(path.posix.isAbsolute(address) ? address : path.posix.join(FOLDER, address));
  }
  const [, url, commit, folder = '.'] = /^(.+)#([0-9a-f]{40})(?::(.+))?$/.exec(address) ?? [];
  // A branch or a tag can be moved, and its new commands would then run here unseen.
  if (!url || !commit) {
    return say(
      'Pin this add-on: write URL#COMMIT, with all 40 digits.',
      '请固定此扩展的版本：写作 URL#COMMIT，使用完整的 40 位提交号。',
    );
  }
  const repository = await Repository.create(
    path.join(home.root, 'add-ons', `${hash('sha1', url)}.git`),
  );
  const fetched = await fetchCommit(repository, url, commit);
  if (fetched.kind === 'done') return inCommit(repository, commit, `${url}:`)(folder);
  const cause = fetched.reason.replaceAll('\n', ' ');
  return say(`Git cannot fetch this add-on: ${cause}`, `Git 无法获取此扩展：${cause}`);
}

/**
 * The built-ins, then each add-on that `extends` names, then the project's own files. With
 * `faults`, it goes on past a faulty config.
 */
export async function readLibrary(
  home: Home,
  read: LayerReader,
  faults?: Message[],
): Promise<Library> {
  const guarded = <T>(work: () => T): T | undefined => (faults ? noting(faults, work) : work());
  const own = await read(FOLDER);
  const file = own.get('config.yaml') ?? own.get('config.yml');
  const config = file && guarded(() => readYaml(file, configSchema));
  const layers: Layer[] = [];
  for (const [index, address] of [config?.value.extends ?? []].flat().entries()) {
    const addOn = await readAddOn(home, read, address);
    const layer =
      addOn instanceof Map ? new Map([...addOn].filter(([name]) => name.includes('/'))) : new Map();
    const empty = say(
      `${address} holds no tasks/, skills/ or agents/. A folder is named from .harness/.`,
      `${address} 中没有 tasks/、skills/ 或 agents/。文件夹路径相对于 .harness/。`,
    );
    if (layer.size === 0) {
      guarded(() =>
        config?.refuse([{ at: ['extends', index], message: addOn instanceof Map ? empty : addOn }]),
      );
    }
    layers.push(layer);
  }
  return Library.of(...layers, own);
}
