// usage: npm run bench -- [--graphs FILE] [PART…]
import os from 'node:os';
import { parseArgs } from 'node:util';
import { features } from './features';
import { flood } from './flood';
import { loadGraphs } from './graphs';
import { pages } from './pages';
import { overhead, realRaces } from './real-runs';
import { commandLine, scale } from './scale';
import { simulatedSweep } from './simulated';
import { tick } from './tick';

const { values, positionals } = parseArgs({
  options: { graphs: { type: 'string' }, 'flood-seconds': { type: 'string', default: '20' } },
  allowPositionals: true,
});
const graphs = loadGraphs(values.graphs);
const PARTS = {
  sweep: () => simulatedSweep(graphs),
  races: () => realRaces(graphs),
  overhead,
  tick,
  scale,
  cli: commandLine,
  flood: () => flood(Number(values['flood-seconds'])),
  pages,
  features,
};

const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  throw new Error(`There is no part "${unknown}". There are: ${Object.keys(PARTS).join(', ')}.`);
}
console.log(
  `Agents are scripted: they wait and write, and call no model. ${os.availableParallelism()} cores (${os.cpus()[0]?.model}), Node ${process.version}, load ${os.loadavg()[0].toFixed(1)}.`,
);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
