import path from 'node:path';
import { z } from 'zod';
import { type Agent, agentSchema } from '../model/definitions/agent';
import { type Skill, skillFileSchema } from '../model/definitions/skill';
import { type Config, configSchema } from '../model/settings/settings';
import { listFiles, readIfThere } from '../system/files';
import { packageFile } from '../system/package-root';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { checkSkill } from './check-skill';
import { withSuggestion } from './suggest';
import { type SourceFile, noting, readYaml } from './yaml-file';

/** The files of a `.harness/` folder, by their path within it. */
export type Layer = Map<string, SourceFile>;

const DEFINITION = /^(?:config\.ya?ml$|(?:tasks|skills|rules|agents)\/)/;

export async function readLayer(
  files: string[],
  read: (file: string) => Promise<string | undefined>,
  label: string,
): Promise<Layer> {
  const entries = files
    .filter((file) => DEFINITION.test(file))
    .map(
      async (file) => [file, { name: `${label}/${file}`, text: (await read(file)) ?? '' }] as const,
    );
  return new Map(await Promise.all(entries));
}

export async function readFolderLayer(folder: string, label: string): Promise<Layer> {
  return readLayer(await listFiles(folder), (file) => readIfThere(path.join(folder, file)), label);
}

let presets: Promise<Layer> | undefined;

/** The built-in definitions with a project's own on top: a file of the same name overrides. */
export class Library {
  private constructor(
    private readonly files: Layer,
    /** The files of the project and its add-ons. */
    readonly own: Layer,
    readonly builtIn: Layer,
  ) {}

  static async of(...layers: Layer[]): Promise<Library> {
    presets ??= readFolderLayer(packageFile('server/presets'), 'presets');
    const entries = layers.flatMap((layer) => [...layer]);
    const own = new Map(
      entries.map(([file, source]) => [
        file.replace(/^(config|(?:tasks|agents)\/[^/]+|skills\/[^/]+\/skill)\.yml$/, '$1.yaml'),
        source,
      ]),
    );
    return new Library(new Map([...(await presets), ...own]), own, await presets);
  }

  /** The files of the workflow, skill or agent of that name. */
  filesOf(name: string): [string, SourceFile][] {
    return [...this.files].filter(
      ([file]) =>
        file === `tasks/${name}.yaml` ||
        file === `agents/${name}.yaml` ||
        file.startsWith(`skills/${name}/`),
    );
  }

  names(kind: 'tasks' | 'skills' | 'agents'): string[] {
    const pattern =
      kind === 'skills' ? /^skills\/([^/]+)\/skill\.yaml$/ : new RegExp(`^${kind}/([^/]+)\\.yaml$`);
    return [...this.files.keys()].flatMap((file) => pattern.exec(file)?.[1] ?? []).sort();
  }

  config(): Config {
    const file = this.files.get('config.yaml');
    return file ? readYaml(file, configSchema).value : {};
  }

  task(name: string): SourceFile {
    const file = this.files.get(`tasks/${name}.yaml`);
    if (!file) {
      throw new Refusal(
        withSuggestion(
          say(`There is no workflow "${name}".`, `没有名为“${name}”的工作流。`),
          name,
          this.names('tasks'),
        ),
      );
    }
    return file;
  }

  /**
   * What the runs of a workflow file are recorded under: its `name`, unless another file has that
   * too, as after a copy. Each then goes by its file's name.
   */
  runName(file: string): string {
    const nameIn = (each: string): string | undefined =>
      noting([], () => readYaml(this.task(each), z.object({ name: z.string() })).value.name);
    const name = nameIn(file) ?? file;
    if (name === file) return name;
    const isTaken = this.names('tasks').some(
      (other) => other !== file && (other === name || nameIn(other) === name),
    );
    return isTaken ? file : name;
  }

  skill(name: string): Skill | undefined {
    const file = this.files.get(`skills/${name}/skill.yaml`);
    if (!file) return undefined;
    const { value, refuse } = readYaml(file, skillFileSchema);
    const prompt = this.files.get(`skills/${name}/prompt.md`)?.text;
    if (!value.builtin && prompt === undefined) {
      refuse([
        {
          at: [],
          message: say('The skill has no prompt.md beside it.', '该技能旁缺少 prompt.md。'),
        },
      ]);
    }
    const folder = `skills/${name}/`;
    const others = [...this.files].filter(
      ([key]) =>
        key.startsWith(folder) && !/^(?:skill\.yaml|prompt\.md)$/.test(key.slice(folder.length)),
    );
    // The built-in roles that do not write are meant to try things in their checkouts.
    const isOwn = !this.builtIn.has(`skills/${name}/skill.yaml`);
    const readOnly = isOwn && !value.builtin && !value.effect && !value.scratch;
    const skill = {
      ...value,
      ...(readOnly && { readOnly }),
      name,
      prompt: prompt ?? '',
      files: Object.fromEntries(others.map(([key, { text }]) => [key.slice(folder.length), text])),
    };
    refuse([...checkSkill(skill)]);
    return skill;
  }

  /** The scripts in `rules/`, by path. */
  ruleFiles(): Record<string, string> {
    return Object.fromEntries(
      [...this.files].flatMap(([key, { text }]) =>
        key.startsWith('rules/') ? [[key.slice('rules/'.length), text]] : [],
      ),
    );
  }

  agent(name: string): Agent | undefined {
    const file = this.files.get(`agents/${name}.yaml`);
    return file && { ...readYaml(file, agentSchema).value, name };
  }
}
