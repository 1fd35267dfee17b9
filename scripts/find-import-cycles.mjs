// Fails if source files import each other in a circle. Imports of types do not count.
import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';

const listed = execFileSync('git', ['ls-files', 'server/main', 'app'], { encoding: 'utf8' });
const { metafile } = await build({
  entryPoints: listed.split('\n').filter((file) => /\.tsx?$/.test(file)),
  bundle: true,
  write: false,
  metafile: true,
  outdir: 'unused',
  format: 'esm',
  platform: 'node',
  packages: 'external',
  external: ['*.css'],
  logLevel: 'error',
});

const cleared = new Set();
const cycles = [];

function visit(file, trail) {
  if (trail.includes(file)) return cycles.push([...trail.slice(trail.indexOf(file)), file]);
  if (cleared.has(file) || file.includes('/generated/')) return undefined;
  const imports = metafile.inputs[file].imports.filter(({ external }) => !external);
  for (const { path } of imports) visit(path, [...trail, file]);
  return cleared.add(file);
}

for (const file of Object.keys(metafile.inputs)) visit(file, []);
for (const cycle of cycles) console.error(`An import circle: ${cycle.join(' → ')}`);
process.exit(cycles.length > 0 ? 1 : 0);
