/** Where a follow-up was noted, and in which words. */
export interface BacklogSource {
  runId: string;
  runTitle: string;
  story?: { id: string; title: string; path: string };
  text: string;
}

export const BACKLOG_STATES = ['open', 'started', 'done', 'dismissed'] as const;
export type BacklogState = (typeof BACKLOG_STATES)[number];
