import { undoCommits } from '../../git/carry';
import type { Repository } from '../../git/repository';
import type { Author } from '../../model/protocol/job';
import { withDependents } from '../../stories/drops';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { conflict } from '../runs/steering';

export interface StoryCommit {
  id: string;
  commit: string;
}

interface Removal {
  id: string;
  from: string;
  stories: { id: string; dependsOn: string[] }[];
  /** The commits that hold the stories, newest first. */
  commits: StoryCommit[];
  author: Author;
}

async function firstToChange(repository: Repository, commits: StoryCommit[], files: string[]) {
  for (const { id, commit } of commits) {
    const changed = await repository.changedFiles(`${commit}^`, commit);
    if (changed.some((file) => files.includes(file))) return id;
  }
  return undefined;
}

/**
 * The stories that go with one, and the tree that is left. Another needs it by its dependencies, or
 * by having changed its lines since.
 */
export async function takeOut(
  repository: Repository,
  { id, from, stories, commits, author }: Removal,
): Promise<{ ids: Set<string>; tree: string }> {
  let ids = withDependents(stories, [id]);
  for (;;) {
    const going = commits.filter((each) => ids.has(each.id)).map(({ commit }) => commit);
    const undone = await undoCommits(repository, from, going, author);
    if (undone.kind === 'undone') return { ids, tree: undone.tree };
    const position = commits.findIndex(({ commit }) => commit === undone.commit);
    const later = commits.slice(0, position).filter((each) => !ids.has(each.id));
    const inTheWay = await firstToChange(repository, later.toReversed(), undone.files);
    if (!inTheWay) {
      const files = undone.files.join(', ');
      throw conflict(
        say(
          `${id} cannot be taken out: commits from outside the run have changed the same lines, in ${files}. Remove it with a further story.`,
          `无法移除 ${id}：运行之外的提交改动了相同的行：${files}。请用新的故事来移除。`,
        ),
      );
    }
    ids = withDependents(stories, [...ids, inTheWay]);
  }
}

/** `along` are the others that the person has agreed to lose. */
export function requireAgreement(id: string, going: { id: string }[], along: string[]): void {
  const unagreed = going
    .map((story) => story.id)
    .filter((other) => other !== id && !along.includes(other))
    .join(', ');
  if (!unagreed) return;
  throw new Refusal(
    say(
      `With ${id} go the stories that need it: ${unagreed}.`,
      `移除 ${id} 会同时移除需要它的故事：${unagreed}。`,
    ),
    'conflict',
    'needsAgreement',
  );
}
