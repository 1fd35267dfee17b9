import { credentialsIn } from '../text/url-credentials';

/** Gives the address, with its credentials, of the project that a git command is about. */
type LookUp = (command: { urls: string[]; words: string[] }) => Promise<string | undefined>;

let lookUp: LookUp | undefined;

/** Stored addresses hold no token, so the server says once where git can get them. */
export function setSignInLookUp(given: LookUp): void {
  lookUp = given;
}

/**
 * The variable with which git puts a project's credentials back into the addresses of its host. In
 * the arguments, any user of the machine could read them.
 */
export async function signInVariables(words: string[]): Promise<Record<string, string>> {
  const urls = words.filter((word) => /^https?:\/\//i.test(word));
  const address = urls.length > 0 ? await lookUp?.({ urls, words }) : undefined;
  const start = address && /^(https?:\/\/)[^/]+@([^/']+\/)/i.exec(address);
  if (!start) return {};
  const [, scheme, host] = start;
  const credentials = credentialsIn(address)?.replaceAll("'", '%27');
  return {
    GIT_CONFIG_PARAMETERS: `'url.${scheme}${credentials}@${host}.insteadOf'='${scheme}${host}'`,
  };
}
