import { pluck } from '../text/expressions/references';

/** The `files` of the last of an item's steps that names some, such as the reviewed design, or else of the item itself. */
export const namedFiles = (item: unknown, outputs: unknown[]): unknown[] | undefined =>
  [item, ...outputs].map((source) => pluck(source, ['files'])).findLast(Array.isArray);
