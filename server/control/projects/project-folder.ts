import type { Config } from '../../model/settings/settings';
import { inFolder, testFilesIn } from '../../text/shell/in-folder';

const COMMAND_KEYS = ['setup', 'checks', 'preview', 'preview_seed', 'test_files', 'must_fix'];

/** A folder's own settings name commands and paths from that folder. The harness works from the top. */
export function fromTheTop(config: Config, folder: string): Config {
  const command = (text?: string) => text && inFolder(folder, text);
  const paths = (globs?: string[]) => globs?.map((glob) => `${folder}/${glob}`);
  const { checks, test_files } = config;
  const named = Object.entries(checks ?? {}).map(([name, text]) => [name, command(text)]);
  return {
    ...config,
    setup: command(config.setup),
    checks: checks && Object.fromEntries(named),
    preview: command(config.preview),
    preview_seed: command(config.preview_seed),
    test_files: test_files && testFilesIn(folder, test_files),
    protected: paths(config.protected),
    exclusive: paths(config.exclusive),
    sensitive: paths(config.sensitive),
    setup_inputs: paths(config.setup_inputs),
  };
}

/** The repository's settings, for a folder that has commands of its own. */
export const withoutCommands = (config: Config): Config =>
  Object.fromEntries(Object.entries(config).filter(([key]) => !COMMAND_KEYS.includes(key)));
