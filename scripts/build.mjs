// Installs and builds whatever is missing or older than its sources. Needs nothing but Node and
// npm.
// usage: node scripts/build.mjs [install|client|server|web]…   (default: all four)
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import '../bin/check-node.js';
import { forPostgres } from './postgres-schema.mjs';

process.chdir(path.join(import.meta.dirname, '..'));

function run(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

function fingerprint(sources) {
  const hash = createHash('sha256');
  for (const source of sources) {
    const files = fs.statSync(source).isDirectory()
      ? fs.readdirSync(source, { recursive: true }).map((file) => path.join(source, file))
      : [source];
    for (const file of files.sort()) {
      if (!file.includes('.test.') && fs.statSync(file).isFile()) {
        hash.update(file).update(fs.readFileSync(file));
      }
    }
  }
  return hash.digest('hex');
}

/**
 * Libraries of many small files that every start loads. From the bundle they load in half the time.
 */
const BUNDLED = /^(?:zod|better-auth|@trpc\/.*|execa|yaml|commander)$/;

const STAGES = {
  install: {
    sources: ['package-lock.json'],
    output: 'node_modules',
    // No dependency needs its install script, and Prisma's would download an engine that is not
    // used.
    // npm calls `prepare` when it has just installed.
    build: () =>
      process.env.npm_lifecycle_event === 'prepare' ||
      run('npm', [
        'ci',
        '--ignore-scripts',
        '--include=dev',
        '--no-audit',
        '--no-fund',
        '--loglevel=error',
      ]),
  },
  client: {
    sources: ['prisma/schema.prisma', 'scripts/postgres-schema.mjs', 'package-lock.json'],
    output: 'server/store/generated',
    build() {
      const second = 'node_modules/.cache/postgresql.prisma';
      fs.rmSync('server/store/generated', { recursive: true, force: true });
      fs.mkdirSync(path.dirname(second), { recursive: true });
      fs.writeFileSync(
        second,
        forPostgres(
          fs.readFileSync('prisma/schema.prisma', 'utf8'),
          '../../server/store/generated/postgresql',
        ),
      );
      for (const schema of ['prisma/schema.prisma', second]) {
        run(
          process.execPath,
          ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', schema],
          {
            PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
            CHECKPOINT_DISABLE: '1',
          },
        );
      }
    },
  },
  server: {
    sources: ['server', 'package-lock.json', 'scripts/build.mjs'],
    output: 'dist',
    async build() {
      const esbuild = await import('esbuild');
      fs.rmSync('dist', { recursive: true, force: true });
      const entryPoints = {
        cli: 'server/main/cli.ts',
        'document-reader': 'server/main/document-reader.ts',
        'local-runner': 'server/main/local-runner.ts',
        'rule-library': 'server/main/rule-library.ts',
        'self-test': 'server/main/self-test.ts',
        programs: 'server/system/programs.ts',
      };
      const external = Object.keys(
        JSON.parse(fs.readFileSync('package.json', 'utf8')).dependencies,
      ).filter((name) => !BUNDLED.test(name));
      // Bundled CommonJS still calls `require` for Node's own modules.
      const banner = {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      };
      await esbuild.build({
        entryPoints,
        outdir: 'dist',
        bundle: true,
        splitting: true,
        format: 'esm',
        platform: 'node',
        target: 'node26',
        external,
        banner,
      });
    },
  },
  web: {
    sources: [
      'app',
      'components',
      'server/model',
      'server/stories',
      'server/text',
      'next.config.mjs',
      'package-lock.json',
    ],
    output: '.next',
    build: () =>
      run(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
        NEXT_TELEMETRY_DISABLED: '1',
        NODE_ENV: 'production',
      }),
  },
};

const wanted = process.argv.slice(2);
for (const [name, { sources, output, build }] of Object.entries(STAGES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const stamp = path.join(output, '.built-from');
  const current = fingerprint(sources);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === current) continue;
  console.error(`Building: ${name}`);
  await build();
  fs.rmSync(stamp, { force: true });
  fs.writeFileSync(stamp, current);
}
