const CREDENTIALS = /(https?:\/\/)([^\s/]+)@/gi;

/** Takes the user and the password out of every web address in a text. */
export const withoutUrlCredentials = (text: string): string => text.replace(CREDENTIALS, '$1');

/** What stands before the "@" of a web address. A token may be given as the user. */
export const credentialsIn = (url: string): string | undefined =>
  [...url.matchAll(CREDENTIALS)][0]?.[2];
