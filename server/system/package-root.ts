import { createRequire } from 'node:module';
import path from 'node:path';

const manifest = createRequire(import.meta.url).resolve('story-harness/package.json');

/** A file that ships with the package, whether this code runs from source or from the bundle. */
export const packageFile = (...segments: string[]): string =>
  path.join(path.dirname(manifest), ...segments);

export const packageVersion = (): string =>
  (createRequire(import.meta.url)(manifest) as { version: string }).version;
