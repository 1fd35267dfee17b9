import type { Secret } from '../mask';
import { CREDENTIAL_VARIABLES, type Variables, customHeaders } from './resolve';
import { VENDORS } from './vendors';

export const NAMES_A_SECRET = /KEY|TOKEN|SECRET|PASS|AUTH|CREDENTIAL/i;

/** The credentials among a machine's variables, for masking. */
export function modelSecrets(variables: Variables): Secret[] {
  const headers = Object.entries(customHeaders(variables)).filter(([name]) =>
    NAMES_A_SECRET.test(name),
  );
  const names = [...CREDENTIAL_VARIABLES, VENDORS.openai.key, VENDORS.google.key];
  const named = names.map((name) => [name, variables[name]] as const);
  return [...named, ...headers].flatMap(([name, value]) => (value ? [{ name, value }] : []));
}
