/** What the key of each run for an issue starts with. Without a number, for any issue. */
export const issueKey = (number?: number): string => (number ? `issue #${number} ` : 'issue #');
