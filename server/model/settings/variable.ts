import { z } from 'zod';
import { worded } from '../../text/schema-issues';
import type { Settings } from './settings';

const variableNameSchema = z
  .string()
  .max(200)
  .refine(
    (name) => /^[A-Za-z_]\w*$/.test(name),
    worded(
      'A name has letters, digits and underscores, and does not start with a digit.',
      '名称只能包含字母、数字和下划线，且不能以数字开头。',
    ),
  );

/**
 * `plain` and `secret` are in every child's environment. A `private` one goes only to a definition
 * that names it.
 */
const variableKindSchema = z.enum(['plain', 'secret', 'private']);

export const variableSchema = z.object({
  name: variableNameSchema,
  value: z
    .string()
    .max(32_000)
    .refine(
      (value) => !value.includes('\0'),
      worded('A value cannot hold a NUL character.', '值中不能包含 NUL 字符。'),
    ),
  kind: variableKindSchema.default('secret'),
});
export type Variable = z.infer<typeof variableSchema>;

const FORGE_TOKENS = ['GITHUB_TOKEN', 'GITLAB_TOKEN', 'GITEA_TOKEN'] as const;
export type ForgeToken = (typeof FORGE_TOKENS)[number];
export const WEBHOOK_SECRET = 'WEBHOOK_SECRET';

/** The keys that the server uses itself, and so keeps from agents and commands. */
export const SERVER_SECRETS: readonly string[] = [...FORGE_TOKENS, WEBHOOK_SECRET];

/** Masking anything shorter would garble ordinary text, and refuse honest commits. */
export const MIN_SECRET_CHARACTERS = 8;

export const VARIABLE_REFERENCE = /\$\{(\w+)\}/g;

export const namesReferredTo = (texts: string[]): string[] =>
  texts.flatMap((text) => [...text.matchAll(VARIABLE_REFERENCE)].map(([, name = '']) => name));

const DATABASE_ADDRESS =
  /^(?:jdbc:)?(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|mssql|sqlserver)(?:\+\w+)?:\/\//i;
const DATABASE_NAME =
  /^(?:PGDATABASE|(?:TEST_)?(?:DB|DATABASE)_(?:NAME|DATABASE)|POSTGRES_DB|MYSQL_DATABASE)$/;

/** The names of the variables that point at a database server, and that no service replaces. */
export function sharedDatabases(
  { services = {} }: Pick<Settings, 'services'>,
  variables: Variable[],
): string[] {
  const replaced = new Set(Object.values(services).flatMap(({ env }) => Object.keys(env)));
  return variables.flatMap(({ name, value, kind }) =>
    kind !== 'private' &&
    !replaced.has(name) &&
    (DATABASE_ADDRESS.test(value) || DATABASE_NAME.test(name))
      ? [name]
      : [],
  );
}
