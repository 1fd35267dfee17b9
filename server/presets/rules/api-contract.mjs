// An example rule, for `when: after_step`: the routes in the code are those of the OpenAPI document.
// usage: node ./api-contract.mjs openapi.json src
// It reads JavaScript, TypeScript, Java, Python and Go. A route's whole path must be in one file.
import fs from 'node:fs';
import path from 'node:path';

const { isSourceFile, kindOf, routesIn } = await import(process.env.HARNESS_RULE_LIBRARY);

const REFUSED = 2;
const CANNOT_JUDGE = 126;
const METHODS = ['get', 'post', 'put', 'patch', 'delete'];
const NOT_THE_SERVER = /(?:^|\/)(?:node_modules|vendor|venv|\.[^/.]+)\/|\.(?:vue|svelte|sh|min\.js)$/;

const [contract, folder] = process.argv.slice(2);
const tidy = (route) => `/${route.replace(/\{[^}]*\}|<[^>]*>|:\w+/g, '{}').split('/').filter(Boolean).join('/')}`;
const nameOf = ({ method = 'ANY', path: route }) => `${method} ${tidy(route)}`;
const serves = (served, promised) => tidy(served.path) === tidy(promised.path) && (served.method ?? promised.method) === promised.method;

const { paths = {} } = JSON.parse(fs.readFileSync(contract, 'utf8'));
const promised = Object.entries(paths).flatMap(([route, item]) => METHODS.filter((method) => item[method]).map((method) => ({ method: method.toUpperCase(), path: route })));
const sources = fs.readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => path.join(entry.parentPath, entry.name))
  .filter((file) => isSourceFile(file) && !NOT_THE_SERVER.test(file) && kindOf(file, new Set()) === 'product');

const served = [];
for (const file of sources) {
  const routes = await routesIn(file, fs.readFileSync(file, 'utf8'));
  if (!routes) {
    console.error(`It cannot read ${file}. Name a folder without such files, or write a rule for their language.`);
    process.exit(CANNOT_JUDGE);
  }
  served.push(...routes);
}

const drift = new Set([
  ...served.filter((route) => !promised.some((each) => serves(route, each))).map((route) => `${nameOf(route)} is served, but is not in ${contract}.`),
  ...promised.filter((route) => !served.some((each) => serves(each, route))).map((route) => `${nameOf(route)} is in ${contract}, but nothing serves it.`),
]);
for (const line of drift) console.error(line);
process.exitCode = drift.size > 0 ? REFUSED : 0;
