import { matcherOf } from '../../text/file-patterns';

/**
 * Without patterns, every path matches. A list that only takes paths out starts from all of them.
 */
export function pathMatcher(patterns: string[] | undefined): (file: string) => boolean {
  if (!patterns) return () => true;
  const negated = patterns
    .filter((pattern) => pattern.startsWith('!'))
    .map((pattern) => pattern.slice(1));
  const isIn = matcherOf(
    negated.length > 0 && negated.length === patterns.length ? ['**'] : patterns,
  );
  const isOut = matcherOf(negated, { nocase: true });
  return (file) => isIn(file) && !isOut(file);
}

/** Which files a change may touch. Each list holds paths, folders and globs. */
export interface PathPolicy {
  /**
   * No file may match one of these, in any letter case. Where this is given, `.harness/` is among
   * them.
   */
  protect?: string[];
  /** A file must match every one of these lists that is given. */
  within?: (string[] | undefined)[];
  /** Files that are allowed whatever the lists say, such as those with a conflict to mend. */
  exempt?: string[];
}

export type PathRuling =
  { kind: 'allowed' } | { kind: 'protected' } | { kind: 'outside'; patterns: string[] };

/** Compiles a policy once, to rule on many files. */
export function pathJudge({
  protect,
  within = [],
  exempt = [],
}: PathPolicy): (file: string) => PathRuling {
  const isProtected = matcherOf(protect ? ['.harness', ...protect] : [], { nocase: true });
  const bounds = within.flatMap((patterns) =>
    patterns ? [{ patterns, holds: pathMatcher(patterns) }] : [],
  );
  return (file) => {
    if (exempt.includes(file)) return { kind: 'allowed' };
    if (isProtected(file)) return { kind: 'protected' };
    const broken = bounds.find(({ holds }) => !holds(file));
    return broken ? { kind: 'outside', patterns: broken.patterns } : { kind: 'allowed' };
  };
}

export function refusedAmong(files: string[], policy: PathPolicy): string[] {
  const judge = pathJudge(policy);
  return files.filter((file) => judge(file).kind !== 'allowed');
}
