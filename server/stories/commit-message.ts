import type { Story } from '../model/definitions/story';
import type { Writer } from '../model/protocol/job';
import type { CommitStyle } from '../model/settings/commit-style';
import { subjectForFeedback } from './feedback-story';

/** The subject of a merge that puts a run on its base branch, or that a person made. */
export const MERGE_OF_A_BRANCH = /^Merge (?:remote-tracking )?branch '/;

const USUAL_SUBJECT = '{type}: [{id}] - {title}';
/** The id of a story for feedback is only a forge's number. */
const FEEDBACK_SUBJECT = '{type}: {title}';

/** The limit of commitlint's conventional rules. */
const LONGEST_SUBJECT = 100;
const BODY_WIDTH = 72;
const LONGEST_BODY = 1500;
const FIXES =
  /^(?:(?:bug ?)?fix|repair|mend|correct)(?:es|s)?\b|^bug\b|^Make the ".*" check pass$|^(?:修复|修正)/i;
const REFACTORS = /^(?:refactor\b|重构)/i;

function typeOf(story: Story): string {
  const { title, bug, preserves } = story;
  if (bug || FIXES.test(title) || subjectForFeedback(story)) return 'fix';
  return preserves || REFACTORS.test(title) ? 'refactor' : 'feat';
}

const shortened = (text: string, length: number): string =>
  text.length > length
    ? `${text
        .slice(0, length - 1)
        .toWellFormed()
        .trimEnd()}…`
    : text;

function inStyle(subject: string, story: Story | undefined, style: CommitStyle): string {
  const [, type, scope, text] = /^(\w+)(\([^)]*\))?: (.*)$/.exec(subject) ?? [];
  const { types, scopes, needsScope, lowerCase, longestSubject = LONGEST_SUBJECT } = style;
  if (!type || !text) return shortened(subject, longestSubject);
  const allowed =
    !types || types.includes(type)
      ? type
      : (['feat', 'chore'].find((each) => types.includes(each)) ?? types[0]);
  const named = scopes?.find((each) =>
    `${story?.title} ${story?.description}`.toLowerCase().includes(each),
  );
  const own = needsScope ? `(${named ?? scopes?.[0] ?? story?.id.toLowerCase() ?? 'run'})` : '';
  // The conventional rules refuse a capital at the start, and a full stop at the end.
  const cased = lowerCase
    ? text.toLowerCase()
    : text.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());
  const words = cased.replace(/\.+$/, '');
  return shortened(`${allowed}${scope ?? own}: ${words}`, longestSubject);
}

/** The first paragraph alone: what follows may be long, or quoted from others. */
function bodyOf(description: string): string {
  const paragraph = (description.trim().split(/\n\s*\n/)[0] ?? '').trim().replace(/\s+/g, ' ');
  const line = new RegExp(
    `\\S.{0,${BODY_WIDTH - 1}}(?= |$)|https?:\\S+|\\S{1,${LONGEST_SUBJECT}}`,
    'gu',
  );
  return shortened(paragraph, LONGEST_BODY).match(line)?.join('\n') ?? '';
}

interface Landed {
  /** The subject that the change landed under. */
  subject: string;
  stories: Story[];
  runId: string;
  writers?: Writer[];
  template?: string;
  style?: CommitStyle;
}

export const runTrailer = (runId: string): string => `Harness-Run: ${runId}`;

/** The message of the commit that delivers one landing. */
export function commitMessage({
  subject,
  stories,
  runId,
  writers = [],
  template,
  style = {},
}: Landed): string {
  const [, type, rest = ''] = /^(\w+): (\[.*)$/.exec(subject) ?? [];
  const story = stories.find(({ id }) => rest.startsWith(`[${id}] - `));
  const forFeedback = story && subjectForFeedback(story);
  const pattern = template ?? (forFeedback ? FEEDBACK_SUBJECT : USUAL_SUBJECT);
  const fields: Record<string, string | undefined> = {
    // Any other type was chosen by the workflow.
    type: story && type === 'feat' ? typeOf(story) : type,
    id: story?.id,
    title: (forFeedback ?? story?.title)?.replace(/\s+/g, ' '),
  };
  const filled = story
    ? pattern.replace(/\{(type|id|title)\}/g, (_, name: string) => fields[name] ?? '')
    : subject;
  const agents = writers.filter(({ storyId }) => !story || storyId === story.id);
  const trailers = [
    runTrailer(runId),
    ...new Set(agents.map(({ name }) => `Harness-Agent: ${name}`)),
    ...(story ? [`Harness-Story: ${story.id}`] : []),
  ];
  return [inStyle(filled, story, style), bodyOf(story?.description ?? ''), trailers.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}

/** The id of the story that a delivered commit holds. */
export const storyNamedIn = (message: string): string | undefined =>
  /\nHarness-Story: (.*)$/.exec(message)?.[1];
