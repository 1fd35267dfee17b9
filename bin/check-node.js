// An older Node would fail later, in the middle of a run, for want of some built-in.
import fs from 'node:fs';

const { engines } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url)));
const needed = Number(engines.node.replace('>=', ''));

if (parseInt(process.versions.node) < needed) {
  console.error(`Story Harness needs Node.js ${needed} or later, and this is ${process.version}.`);
  process.exit(1);
}
