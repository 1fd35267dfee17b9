// Apart from the story's schema, so that pages can use these without loading zod.
export const MAX_STORIES = 5000;
export const MAX_ID_LENGTH = 120;

export const PRIORITIES = ['P0', 'P1', 'P2'] as const;
export type Priority = (typeof PRIORITIES)[number];
