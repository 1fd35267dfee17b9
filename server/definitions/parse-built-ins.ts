import { DEFAULT_WORKFLOW } from '../model/definitions/workflow';
import { resolveSettings } from '../model/settings/settings';
import { freeze } from './freeze';
import { Library } from './library';

/** Parsed files and compiled schemas are kept, so the first run then starts as fast as any other. */
export async function parseBuiltIns(): Promise<void> {
  const library = await Library.of();
  freeze(library, library.task(DEFAULT_WORKFLOW), resolveSettings());
}
