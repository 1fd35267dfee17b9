import type { styleText } from 'node:util';
import type { Story } from '../model/definitions/story';
import type { StoryView } from '../stories/progress';
import type { StoryStatus } from '../stories/story-status';
import { plain, words } from './terminal';

export const MARKS: Record<StoryStatus, [string, Parameters<typeof styleText>[0]]> = {
  running: ['●', 'cyan'],
  gate: ['?', 'yellow'],
  question: ['?', 'yellow'],
  blocked: ['✗', 'red'],
  waiting: ['·', 'dim'],
  skipped: ['-', 'dim'],
  cancelled: ['-', 'dim'],
  done: ['✓', 'green'],
};

export const oneLine = (text: string): string => plain(text).replace(/\s+/g, ' ');

export function storyLine({ id, title, status, step, rounds, reason }: StoryView): string {
  const state = status === 'running' ? step : reason && words(reason);
  return oneLine(
    `${MARKS[status][0]} ${id} ${title}${state ? ` — ${state}` : ''}${rounds > 1 ? ` (${rounds})` : ''}`,
  );
}

/** A story of a plan, with those that it needs. */
export const plannedLine = ({ id, title, priority, done, dependsOn }: Story): string =>
  `${done ? '✓' : '·'} ${oneLine(id)}  ${priority}  ${oneLine(title)}${dependsOn.length > 0 ? `  ← ${oneLine(dependsOn.join(', '))}` : ''}`;
