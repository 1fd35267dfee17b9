import type { Definitions } from '../model/definitions/definitions';
import { complete } from './freeze';
import { Library } from './library';
import { withTitlesOf } from './titles';

/** Definitions that were frozen in format 1 have no wiring, no titles and no steps on request. */
export async function upgradeDefinitions(stored: unknown): Promise<Definitions> {
  const old = stored as Omit<Definitions, 'onRequest'>;
  const library = await Library.of();
  const skills = Object.fromEntries(
    Object.entries(old.skills).map(([name, skill]) => [
      name,
      withTitlesOf(library.skill(name), skill),
    ]),
  );
  return { ...old, ...complete(library, old.workflow, skills), skills };
}
