import { z } from 'zod';

export const portsSchema = z.array(z.int().min(1).max(65_535)).max(50);

const USUAL_PORTS: Record<string, number> = {
  http: 80,
  https: 443,
  postgres: 5432,
  postgresql: 5432,
  mysql: 3306,
  mariadb: 3306,
  mongodb: 27_017,
  redis: 6379,
  rediss: 6379,
  mssql: 1433,
  sqlserver: 1433,
  amqp: 5672,
};
const HOST = String.raw`(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])`;
const ADDRESS = new RegExp(
  String.raw`(?:\b([a-z]+)(?:\+\w+)?://(?:[^\s/]*@)?|(?<![\w.-]))${HOST}(?![\w.-])(:\d*)?`,
  'gi',
);

const isPort = (port: number): boolean => Number.isInteger(port) && port > 0 && port < 65_536;

/** The ports of the loopback addresses in a text. A URL that names none has its scheme's usual one. */
export function loopbackPortsIn(text: string): number[] {
  return [...text.matchAll(ADDRESS)]
    .map(([, scheme = '', port]) => Number(port?.slice(1) ?? USUAL_PORTS[scheme.toLowerCase()]))
    .filter(isPort);
}

const IMPLIED_BY_NAME = Object.entries({
  PG: 5432,
  POSTGRES_: 5432,
  MYSQL_: 3306,
  REDIS_: 6379,
  MONGO_: 27_017,
});

/** The ports that a service's variables lead to: in an address, as a port, or as a client's default. */
export function servicePorts(env: Record<string, string>): number[] {
  const variables = Object.entries(env).map(
    ([name, value]) => [name.toUpperCase(), value] as const,
  );
  const hosts = new Map(variables.filter(([name]) => name.endsWith('HOST')));
  const isElsewhere = (host = 'localhost'): boolean => loopbackPortsIn(`${host}:1`).length === 0;
  const named = variables.flatMap(([name, value]) => {
    if (!name.endsWith('PORT')) return loopbackPortsIn(value);
    return isElsewhere(hosts.get(name.replace(/PORT$/, 'HOST')))
      ? []
      : [Number(value)].filter(isPort);
  });
  const implied = IMPLIED_BY_NAME.flatMap(([prefix, port]) => {
    const own = variables.filter(([name]) => name.startsWith(prefix));
    const namesPlace = own.some(([name]) => /(?:HOST|DATABASE|DB)$/.test(name));
    const isSaid = own.some(([name, value]) => name.endsWith('PORT') || /:[\d$/]/.test(value));
    return namesPlace && !isSaid && !isElsewhere(hosts.get(`${prefix}HOST`)) ? [port] : [];
  });
  return [...new Set([...named, ...implied])];
}
