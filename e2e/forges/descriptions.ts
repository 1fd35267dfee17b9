import fs from 'node:fs';
import { validate as validateQuery } from '@octokit/graphql-schema';
import { parse } from 'yaml';
import { Description } from './open-api';

const GITHUB = new URL(
  'node_modules/@octokit/openapi/generated/api.github.com.json',
  import.meta.url,
);

function gitHubJudge() {
  const rest = new Description(JSON.parse(fs.readFileSync(GITHUB, 'utf8')));
  return (exchange) => {
    const { pathname } = exchange.url;
    if (pathname !== '/api/graphql') {
      return rest.faultsOf(pathname.replace('/api/v3', ''), exchange);
    }
    return validateQuery(JSON.parse(exchange.raw).query).map(String);
  };
}

/** GitLab publishes its description in its repository, as doc/api/openapi/openapi_v3.yaml. */
function gitLabJudge() {
  const text = fs.readFileSync(process.env.GITLAB_OPENAPI, 'utf8');
  const rest = new Description(parse(text, { maxAliasCount: -1, uniqueKeys: false }));
  return (exchange) => rest.faultsOf(exchange.url.pathname, exchange);
}

const JUDGES = { GitHub: gitHubJudge, GitLab: gitLabJudge };
const loaded = new Map();

/** What a client and a stand-in said to each other that the service's description does not allow. */
export function faultsAgainst(service, exchanges) {
  const judge = loaded.getOrInsertComputed(service, JUDGES[service]);
  const calls = exchanges.filter(({ url }) => url.pathname.startsWith('/api/'));
  return [...new Set(calls.flatMap(judge))];
}
