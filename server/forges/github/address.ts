export type Where = { owner: string; repo: string };

export interface GitHubRepository extends Where {
  api: string;
  /** Where its pages are. */
  server: string;
}

/**
 * The repository that a git URL names, if it is on github.com or on the Enterprise server at
 * `enterprise`.
 * That comes from the owner's environment: no file in a repository can send the token elsewhere.
 */
export function parseGitHubUrl(
  location: string,
  enterprise = process.env.HARNESS_GITHUB_URL,
): GitHubRepository | undefined {
  const [, host, owner, repo] =
    /^(?:\w+:\/\/)?(?:[^@/]+@)?([^/:]+)(?::\d+\/|[:/])([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(
      location,
    ) ?? [];
  if (!host || !owner || !repo) return undefined;
  if (/^(?:www\.|ssh\.)?github\.com$/i.test(host)) {
    return { owner, repo, api: 'https://api.github.com', server: 'https://github.com' };
  }
  const server = URL.parse(enterprise ?? '');
  return server?.hostname === host.toLowerCase()
    ? { owner, repo, api: `${server.origin}/api/v3`, server: server.origin }
    : undefined;
}
