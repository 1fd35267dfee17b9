import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Repository } from '../../git/repository';
import { screenOf } from '../policy/screen';
import { saveEdits } from './checkpoint';
import { Workspace } from './workspace';

const author = { name: 'Test', email: 'test@example.com' };
const SECRET = 'made-up-secret-value';

async function checkout(script) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const repository = await Repository.create(`${root}/project.git`);
  const empty = await repository.commit({
    tree: await repository.git(['mktree'], { input: '' }),
    parents: [],
    message: 'Empty',
    author,
  });
  const workspace = new Workspace(`${root}/workspace`);
  await workspace.checkOut(repository, { base: empty, head: empty }, author);
  const sh = (text) =>
    execFileSync('sh', ['-c', text], {
      cwd: workspace.tree,
      env: { PATH: process.env.PATH, HOME: root },
    });
  sh(script);
  return {
    root,
    repository,
    workspace,
    sh,
    parent: await workspace.snapshot(repository, { parent: empty, author }, 'Start'),
  };
}

test('edits that are saved after a crash leave out secrets and forbidden paths, and git keeps no copy', async () => {
  const { root, repository, workspace, sh, parent } = await checkout(
    'mkdir src; echo old > src/old.js; echo well-known-value > README.md; echo kept > LICENSE',
  );
  const secrets = [
    { name: 'KEY', value: SECRET },
    { name: 'KNOWN', value: 'well-known-value' },
  ];
  const screen = screenOf(
    {
      job: { attemptId: 'a', skill: { permissions: { write: ['src'] } } },
      log: { mask: { secrets } },
      machine: { home: { runner: root } },
    },
    [],
  );
  await workspace.remember({
    unsaved: { attemptId: 'a', gitDir: repository.gitDir, parent, author, screen },
  });
  sh(
    `echo well-known-value > src/good.js; echo ${SECRET} >> src/old.js; ln -s ${SECRET} src/link; touch src/${SECRET}; rm LICENSE; echo x > stray`,
  );
  fs.writeFileSync(
    `${workspace.tree}/src/[*].bin`,
    Buffer.concat([Buffer.alloc(2 ** 20 - 5), Buffer.from(SECRET)]),
  );
  expect(fs.readFileSync(`${workspace.folder}/state.json`, 'utf8')).not.toContain(SECRET);

  await saveEdits(await Workspace.open(workspace.folder));
  expect(await repository.changedFiles(parent, 'refs/attempts/a')).toEqual(['src/good.js']);
  expect(await repository.git(['cat-file', '--batch-all-objects', '--batch'])).not.toContain(
    SECRET,
  );
});

test('a tracked file in an ignored folder can be left out too', async () => {
  const {
    repository,
    workspace,
    sh,
    parent: first,
  } = await checkout('mkdir built; echo old > built/a');
  sh('echo built > .gitignore');
  const parent = await workspace.snapshot(repository, { parent: first, author }, 'Ignore');
  sh('echo new > built/a; touch other');
  const commit = await workspace.snapshot(repository, { parent, author }, 'Next', async (files) =>
    files.filter((file) => file === 'built/a'),
  );
  expect(await repository.changedFiles(parent, commit)).toEqual(['other']);
});

test("the harness runs nothing that a nested repository's settings name", async () => {
  const { root, repository, workspace, sh, parent } = await checkout(
    'git init -q nested; cd nested; touch a; git add a; git -c user.name=T -c user.email=t@example.com commit -qm A',
  );
  sh(`git -C nested config core.fsmonitor 'touch ${root}/ran; false'; touch nested/a other`);
  const commit = await workspace.snapshot(repository, { parent, author }, 'Next', async () => []);
  expect(await repository.changedFiles(parent, commit)).toEqual(['other']);
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});
