import { type Message, say } from '../../text/message';

const PRODUCTS =
  'POSTGRES(?:QL)?|MYSQL|MARIADB|MSSQL|ORACLE|MONGO(?:DB)?|REDIS|VALKEY|MEMCACHED?|ELASTIC(?:SEARCH)?|OPENSEARCH|MEILI(?:SEARCH)?|TYPESENSE|CLICKHOUSE|CASSANDRA|COUCHDB|NEO4J|INFLUX(?:DB)?|DYNAMO(?:DB)?|COSMOS|SUPABASE|FIREBASE|FIRESTORE|TURSO|UPSTASH|CONVEX|PINECONE|QDRANT|WEAVIATE|SNOWFLAKE|BIGQUERY|AIRTABLE|KAFKA|RABBITMQ|AMQP|NATS|SQS|S3|R2|MINIO';
const KINDS =
  'DB|DATABASE|DATASOURCE|BUCKET|BROKER|KV|BLOB|(?:QUEUE|STORAGE|CACHE)_(?:UR[IL]|HOST)|CONNECTION_?STRINGS?';
const NAME = new RegExp(
  `(?:^|_)(?:${PRODUCTS}|${KINDS})(?:_|$)|^PG(?:_\\w+|HOST(?:ADDR)?|PORT|USER|PASSWORD|DATABASE|SERVICE)$|^DB(?:HOST|NAME|USER|PASS)`,
  'i',
);
const ADDRESS =
  /(?:^|[\s,"'])(?:jdbc:|(?:postgres(?:ql)?|postgis|prisma|cockroachdb|mysql2?|mariadb|mssql|sqlserver|oracle|mongodb|rediss?|valkeys?|memcached|amqps?|kafka|nats|mqtts?|clickhouse|cassandra|couchdb|neo4j|bolt|libsql|s3|gs)(?:\+\w+)?:\/\/)|(?:^|[;\s])(?:database|initial catalog|dbname|accountkey)=|@(?:tcp|unix)\(/i;
/** A database in a relative path is the checkout's own. */
const OWN_FILE =
  /^(?::memory:|sqlite3?|file:(?!\/).*|sqlite3?(?:\+\w+)?:(?:\/\/\/)?(?!\/).*|\.\/.*)$/;

/** Whether a variable leads to a database or another service that keeps data. */
export const namesStatefulService = (name: string, value: string): boolean =>
  !OWN_FILE.test(value) && (NAME.test(name) || ADDRESS.test(value));

/** Throwaway servers, each with the address at which it is then found. */
const RECIPES = [
  {
    scheme: /^postgres(?:ql)?(?:\+\w+)?(?=:\/\/)/,
    service: 'postgres',
    run: '5432 -e POSTGRES_HOST_AUTH_METHOD=trust postgres',
    ready: 'pg_isready -h 127.0.0.1',
    address: 'postgres@127.0.0.1:$SERVICE_PORT/postgres',
  },
  {
    scheme: /^mysql2?(?:\+\w+)?(?=:\/\/)/,
    service: 'mysql',
    run: '3306 -e MYSQL_ALLOW_EMPTY_PASSWORD=1 -e MYSQL_DATABASE=app mysql',
    ready: 'mysqladmin -h 127.0.0.1 ping',
    address: 'root@127.0.0.1:$SERVICE_PORT/app',
  },
  {
    scheme: /^redis/,
    service: 'redis',
    run: '6379 redis',
    ready: 'redis-cli ping',
    address: '127.0.0.1:$SERVICE_PORT',
  },
  {
    scheme: /^mongodb/,
    service: 'mongo',
    run: '27017 mongo',
    ready: 'mongosh --eval 1',
    address: '127.0.0.1:$SERVICE_PORT/app',
  },
];

function entry(service: string, start: string, stop: string, env: string[]): string {
  const lines = [`start: ${start}`, `stop: ${stop}`, 'env:', ...env.map((line) => `  ${line}`)];
  return [`  ${service}:`, ...lines.map((line) => `    ${line}`)].join('\n');
}

/** A `services` entry to take the place of these variables. It holds none of their values. */
export function proposeServices(variables: [name: string, value: string][]): Message {
  const known = RECIPES.flatMap(({ scheme, service, run, ready, address }) => {
    const env = variables
      .filter(([, value]) => scheme.test(value))
      .map(([name, value]) => `${name}: "${scheme.exec(value)?.[0]}://${address}"`);
    const start = `docker run -d --rm --name $SERVICE_ID -p 127.0.0.1:$SERVICE_PORT:${run} && until docker exec $SERVICE_ID ${ready}; do sleep 1; done`;
    return env.length > 0 ? [entry(service, start, 'docker rm -f $SERVICE_ID', env)] : [];
  });
  const blank = entry(
    'own',
    'COMMAND THAT STARTS ONE NAMED $SERVICE_ID ON $SERVICE_PORT',
    'COMMAND THAT REMOVES IT',
    variables.map(([name]) => `${name}: VALUE`),
  );
  const yaml = ['services:', ...(known.length > 0 ? known : [blank])].join('\n');
  return say(
    `To give each attempt and check a service of its own, add this to .harness/config.yaml:\n${yaml}`,
    `如需为每次尝试和检查提供独立的服务，请在 .harness/config.yaml 中添加：\n${yaml}`,
  );
}
