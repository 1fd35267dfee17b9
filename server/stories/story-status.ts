export type StoryStatus =
  'done' | 'skipped' | 'cancelled' | 'running' | 'waiting' | 'gate' | 'question' | 'blocked';

export type StoryCounts = Partial<Record<StoryStatus, number>>;

export function countByStatus(stories: { status: StoryStatus }[]): StoryCounts {
  const counts: StoryCounts = {};
  for (const { status } of stories) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
