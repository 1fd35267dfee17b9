import { type Person, projectsOf } from '../../model/people/access';
import type { Transaction } from '../../store/database';
import { mentionedIn } from '../../text/mention';
import type { Actor, Control } from '../core/control';

/**
 * The fields of a new remark, with a mention of each colleague in the run's project whom it names.
 */
export async function remarkBy(tx: Transaction, actor: Actor, runId: string, text: string) {
  const inProject = {
    OR: [
      { isOwner: true },
      { memberships: { some: { project: { runs: { some: { id: runId } } } } } },
    ],
  };
  const people = await tx.user.findMany({
    where: inProject,
    select: { id: true, name: true, email: true },
  });
  const named = mentionedIn(text, people).filter(({ id }) => id !== actor.id);
  return {
    author: actor.name,
    text,
    mentions: { create: named.map(({ id }) => ({ userId: id })) },
  };
}

export async function listMentions({ db }: Control, person: Person) {
  const open = { where: { status: 'open' as const }, select: { path: true } };
  const remarks = await db.remark.findMany({
    where: {
      mentions: { some: { userId: person.id } },
      thread: { run: { projectId: { in: projectsOf(person) } } },
    },
    select: {
      id: true,
      author: true,
      text: true,
      thread: {
        select: { runId: true, path: true, run: { select: { title: true, requests: open } } },
      },
    },
    orderBy: { id: 'desc' },
    take: 50,
  });
  return remarks.map(({ id, author, text, thread: { runId, path, run } }) => ({
    remarkId: id,
    author,
    text,
    runId,
    path,
    runTitle: run.title,
    isAtGate: run.requests.some((request) => request.path === path),
  }));
}

export async function dismissMention(
  { db }: Control,
  userId: string,
  remarkId: number,
): Promise<void> {
  await db.mention.deleteMany({ where: { userId, remarkId } });
}
