import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { writeFile } from '../support/scripted-agent';

const run = promisify(execFile);
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

const installedCopies = (name) =>
  Object.keys(readJson(path.join(PROJECT_ROOT, 'package-lock.json')).packages)
    .filter((folder) => folder.endsWith(`node_modules/${name}`))
    .map((folder) => path.join(PROJECT_ROOT, folder))
    .filter((folder) => fs.existsSync(folder));

/**
 * An npm registry on loopback, so that the real package managers need no network. It offers what
 * this project has installed, and `tiny-NAME`, which exports its name. Gives the variables that
 * point package managers at it.
 */
export async function startRegistry() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-registry-'));
  const documents = new Map();
  const tarballs = new Map();

  function tinyPackage(name) {
    writeFile(path.join(root, name, 'index.js'), `module.exports = '${name}';\n`);
    return path.dirname(
      writeFile(path.join(root, name, 'package.json'), JSON.stringify({ name, version: '1.0.0' })),
    );
  }

  async function publish(folder) {
    const {
      name,
      version,
      bin,
      dependencies,
      peerDependencies,
      peerDependenciesMeta,
      optionalDependencies = {},
    } = readJson(path.join(folder, 'package.json'));
    const staging = fs.mkdtempSync(path.join(root, 'pack-'));
    fs.symlinkSync(folder, path.join(staging, 'package'));
    const { stdout } = await run(
      'tar',
      ['-czhf', '-', '--hard-dereference', '--exclude=package/node_modules', 'package'],
      {
        cwd: staging,
        encoding: 'buffer',
        maxBuffer: 2 ** 30,
      },
    );
    const address = `/${name}/-/${path.basename(name)}-${version}.tgz`;
    tarballs.set(address, stdout);
    const optional = Object.fromEntries(
      Object.entries(optionalDependencies).filter(([each]) => installedCopies(each).length > 0),
    );
    return [
      version,
      {
        name,
        version,
        bin,
        dependencies,
        peerDependencies,
        peerDependenciesMeta,
        optionalDependencies: optional,
        dist: { tarball: url + address, integrity: `sha512-${hash('sha512', stdout, 'base64')}` },
      },
    ];
  }

  async function describe(name) {
    const folders = /^tiny-\w+$/.test(name) ? [tinyPackage(name)] : installedCopies(name);
    const versions = await Promise.all(
      [
        ...new Map(
          folders.map((folder) => [readJson(path.join(folder, 'package.json')).version, folder]),
        ).values(),
      ].map(publish),
    );
    return versions.length > 0
      ? JSON.stringify({
          name,
          'dist-tags': { latest: versions[0][0] },
          versions: Object.fromEntries(versions),
        })
      : undefined;
  }

  const server = http.createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    const wanted = decodeURIComponent(request.url);
    if (!tarballs.has(wanted) && !documents.has(wanted)) {
      documents.set(wanted, describe(wanted.slice(1)));
    }
    const body = tarballs.get(wanted) ?? (await documents.get(wanted));
    response
      .writeHead(body ? 200 : 404, {
        'content-type': typeof body === 'string' ? 'application/json' : 'application/octet-stream',
      })
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    server.close().closeAllConnections();
    fs.rmSync(root, { recursive: true, force: true });
  });
  return { NPM_CONFIG_REGISTRY: url, npm_config_registry: url, pnpm_config_registry: url };
}
