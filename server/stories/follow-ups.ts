import type { Story } from '../model/definitions/story';
import { MAX_ID_LENGTH } from '../model/definitions/story-limits';
import { mergeStory } from './merge-story';
import { type PlannedStory, byId, sameWording, withoutLooseEnds } from './plan-change';

const leadOf = (id: string): string =>
  `${id} has landed, and has since been changed. Change what it built so that it meets this:`;

/** One that the harness made for a change to landed work. A splitter's own are plain stories. */
export const isFollowUp = ({ id, follows }: Story): boolean =>
  follows !== undefined && /-r\d+$/.test(id);

const rootOf = (story: Story): string => (isFollowUp(story) && story.follows) || story.id;

/** `story`, asking for what `version` asks for. */
export function worded(story: Story, version: Story): Story {
  const asked = version.description.replace(leadOf(rootOf(version)), '').trim();
  const description = isFollowUp(story) ? `${leadOf(rootOf(story))}\n\n${asked}` : asked;
  return { ...story, title: version.title, description, criteria: version.criteria };
}

/** The story, or the last follow-up that changes it. */
export const latestVersion = (stories: Story[], story: Story): Story =>
  stories.findLast((each) => isFollowUp(each) && each.follows === rootOf(story)) ?? story;

function freeId(root: string, taken: Set<string>): string {
  const idOf = (number: number): string => `${root.slice(0, MAX_ID_LENGTH - 8)}-r${number}`;
  let number = 2;
  while (taken.has(idOf(number))) number++;
  return idOf(number);
}

interface Known {
  /** Landed stories, then those that are still to be built. */
  stories: Story[];
  landed: Map<string, Story>;
  taken: Set<string>;
}

/** The change from `built` to `changed`, on top of every earlier change to that story. */
function followUp(built: Story, changed: Story, known: Known): Story | undefined {
  const root = rootOf(built);
  const latest = latestVersion(known.stories, built);
  const plain = (version: Story): Story => worded({ ...changed, follows: undefined }, version);
  const wanted = mergeStory(plain(built), plain(latest), plain(changed)).value;
  if (!known.landed.has(latest.id)) return worded(latest, wanted);
  if (sameWording(wanted, plain(latest))) return undefined;
  const { done: _, ...fields } = changed;
  const id = freeId(root, known.taken);
  known.taken.add(id);
  const dependsOn = [...new Set([root, latest.id, ...changed.dependsOn])];
  return worded({ ...fields, id, dependsOn, follows: root }, wanted);
}

/** Landed work stays in a plan as it was built, and a change to it becomes a follow-up story. */
export function keepLanded(proposed: Story[], inForce: PlannedStory[]): Story[] {
  const landed = byId(inForce.filter((each) => each.landed).map(({ story }) => story));
  const all = [...inForce.map(({ story }) => story), ...proposed];
  const known = {
    stories: [...landed.values(), ...all.filter(({ id }) => !landed.has(id))],
    landed,
    taken: new Set(all.map(({ id }) => id)),
  };
  const followUps = new Map<string, Story>();
  const kept = proposed.map((story) => {
    const built = landed.get(story.id);
    if (!built) return story;
    const next =
      sameWording(story, built) || story.done ? undefined : followUp(built, story, known);
    if (next) {
      followUps.set(next.id, next);
      known.stories.push(next);
    }
    return { ...built, citations: story.citations ?? built.citations };
  });
  const ids = byId(kept);
  const stories = [
    ...[...landed.values()].filter(({ id }) => !ids.has(id)),
    ...kept.filter(({ id }) => !followUps.has(id)),
    ...followUps.values(),
  ];
  return withoutLooseEnds(stories, ({ id }) => landed.has(id));
}
