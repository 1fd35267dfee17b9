import type { Job, NamedFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { Mask, secretsAmong } from '../../system/mask';
import type { Variables } from '../../system/sign-in/resolve';
import { NAMES_A_SECRET, modelSecrets } from '../../system/sign-in/secrets';
import { allowedVariables } from '../workspace/environment';

/** The project's secrets, the model's credentials, and the keys that the owner lets agents use. */
export function maskFor({ variables }: Pick<Job, 'variables'>, ofMachine: Variables): Mask {
  const allowedKeys = [...allowedVariables().keys()].filter((name) => NAMES_A_SECRET.test(name));
  const ofRunner = [...modelSecrets(ofMachine), ...secretsAmong(allowedKeys)];
  return new Mask(
    [...variables.filter(({ kind }) => kind !== 'plain'), ...ofRunner].map(({ name, value }) => ({
      name,
      value,
    })),
  );
}

const WORDS = new Set(['outputs', 'reason', 'detail', 'question', 'command']);

/**
 * Whatever is shown, stored or sent on is made from an outcome's words. Its kind and its commits
 * stay whole.
 */
export const maskOutcome = (mask: Mask, outcome: Outcome): Outcome =>
  Object.fromEntries(
    Object.entries(outcome).map(([key, value]) => [key, WORDS.has(key) ? mask.deep(value) : value]),
  ) as Outcome;

export const maskFiles = (mask: Mask, files: NamedFile[]): NamedFile[] =>
  files.map(({ name, base64 }) => ({
    name: mask.text(name),
    base64: mask.bytes(Buffer.from(base64, 'base64')).toString('base64'),
  }));
