/**
 * A step instance is named by a path such as `stories/US-3/code`. The run itself is the empty path.
 */
export const ROOT = '';

export const childPath = (parent: string, segment: string): string =>
  parent === ROOT ? segment : `${parent}/${segment}`;

/** An id as one segment of a step's path or of a file's. */
export const idSegment = (id: string): string =>
  id.replace(
    /[%/\\\0]|^\./g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );

export const parentPath = (path: string): string =>
  path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const lastSegment = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isWithin = (path: string, ancestor: string): boolean =>
  ancestor === ROOT || path === ancestor || path.startsWith(`${ancestor}/`);

/** The path and everything above it, up to the run. */
export const pathAndAncestors = (path: string): string[] =>
  path === ROOT ? [ROOT] : [path, ...pathAndAncestors(parentPath(path))];

/** The step that delivers what has landed so far. No workflow can give a step this id. */
export const EARLY_DELIVERY = '(delivery)';
