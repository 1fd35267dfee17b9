import type { Settings } from './settings';
import type { Variable } from './variable';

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
