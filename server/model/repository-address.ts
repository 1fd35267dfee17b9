export const isGitUrl = (location: string): boolean =>
  /^(?:(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/.test(location);
