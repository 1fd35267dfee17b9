// An example rule, for `when: before_write`: a layer imports only from the layers that are named after it.
// usage: node ./layering.mjs src/ui org.springframework src/services src/data
// A layer is a folder, or an outside package. It reads JavaScript, TypeScript, Java, Python and Go.
import fs from 'node:fs';
import path from 'node:path/posix';
import { text } from 'node:stream/consumers';

const { importsIn, isSourceFile } = await import(process.env.HARNESS_RULE_LIBRARY);

const REFUSED = 2;
const CANNOT_JUDGE = 126;
// A layer whose folder is called `domain` may import none of these, unless it is named as a layer.
const FRAMEWORKS = [
  ...['org.springframework', 'org.hibernate', 'io.quarkus', 'io.micronaut'],
  ...['jakarta', 'javax'].flatMap((root) => ['persistence', 'servlet', 'ws'].map((name) => `${root}.${name}`)),
  ...['django', 'flask', 'fastapi', 'sqlalchemy'],
  ...['github.com/gin-gonic', 'github.com/labstack/echo', 'github.com/gofiber', 'github.com/go-chi', 'gorm.io'],
  ...['express', 'fastify', '@nestjs', 'typeorm', '@prisma/client'],
];

const layers = process.argv.slice(2).map((folder) => path.normalize(folder).replace(/\/$/, ''));
const file = process.env.HARNESS_FILE;
const isUnder = (name, folder) => `${name}/`.startsWith(`${folder}/`);
const layerAt = (place) => layers.filter((layer) => isUnder(place, layer)).sort((a, b) => b.length - a.length)[0];
const foldersAbove = (name) => (name === '.' ? [] : [path.dirname(name), ...foldersAbove(path.dirname(name))]);

const isDotted = /\.(?:java|py)$/.test(file);
const isIn = (specifier, name) => isUnder(specifier, name) || (isDotted && `${specifier}.`.startsWith(`${name}.`));

/** Where a dotted name would be, from each folder that may be a source root. */
function fromRoots(specifier) {
  const roots = [file, ...layers].flatMap(foldersAbove).filter((root) => !fs.existsSync(path.join(root, '__init__.py')));
  return roots.filter((root) => !layerAt(root)).map((root) => path.join(root, specifier.replaceAll('.', '/')));
}

/** For layers that have a source root each, as the modules of a Maven build do. */
function inModules(specifier) {
  const name = specifier.replace(/(\.[A-Z]\w*).*/, '$1').replaceAll('.', '/');
  const places = layers.flatMap((layer) => ['', 'src', 'src/main/java'].map((root) => path.join(layer, root, name)));
  const found = (place) => ['', '.java', '.py'].some((ending) => fs.existsSync(place + ending));
  return places.filter((place) => found(place) || (file.endsWith('.py') && name.includes('/') && found(path.dirname(place))));
}

function inGoModules(specifier) {
  const roots = [file, ...layers.map((layer) => `${layer}/go.mod`)].flatMap(foldersAbove);
  return roots.filter((root) => fs.existsSync(path.join(root, 'go.mod'))).flatMap((root) => {
    const module = /^module\s+"?([^\s"]+)/m.exec(fs.readFileSync(path.join(root, 'go.mod'), 'utf8'))?.[1];
    return isUnder(specifier, module) ? [path.join(root, specifier.slice(module.length))] : [];
  });
}

/** The paths that an import may stand for, the likeliest first. */
function placesOf(specifier) {
  if (file.endsWith('.go')) return inGoModules(specifier);
  if (!isDotted) return [specifier.startsWith('.') ? path.join(path.dirname(file), specifier) : specifier.replace(/^[@~]\//, 'src/')];
  const [, dots, name] = /^(\.*)(.*)/.exec(specifier);
  if (dots) return [path.join(file, '../'.repeat(dots.length), name.replaceAll('.', '/'))];
  return [...fromRoots(specifier), ...inModules(specifier)];
}

function refuse(status, reason) {
  console.error(reason);
  process.exitCode = status;
}

const own = layerAt(file);
const isDomain = path.basename(own ?? '') === 'domain';
const source = await text(process.stdin);
// The first layer may import anything.
const isBound = isDomain || layers.indexOf(own) > 0;
const imports = isBound && source.trim() && isSourceFile(file) ? await importsIn(file, source) : [];
if (!imports) refuse(CANNOT_JUDGE, `It cannot read ${file}. Leave such files out with "paths", or write a rule for their language.`);

for (const specifier of new Set(imports)) {
  const target = placesOf(specifier).map(layerAt).find(Boolean) ?? layers.find((layer) => isIn(specifier, layer));
  if (target && layers.indexOf(target) < layers.indexOf(own)) {
    refuse(REFUSED, `${own} may not import from ${target} ("${specifier}"). Imports go this way only: ${layers.join(' → ')}.`);
  } else if (!target && isDomain && FRAMEWORKS.some((name) => isIn(specifier, name))) {
    refuse(REFUSED, `${own} is the domain, and may not import a framework ("${specifier}").`);
  }
}
