import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { replaceFiles } from '../../git/edit-files';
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
  await workspace.checkOut(repository, { base: empty, head: empty }, { author });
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
    parent: (await workspace.snapshot(repository, { parent: empty, author }, 'Start')).commit,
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
      job: { attemptId: 'a', origin: {}, skill: { permissions: { write: ['src'] } } },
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
  const { commit: parent } = await workspace.snapshot(
    repository,
    { parent: first, author },
    'Ignore',
  );
  sh('echo new > built/a; touch other');
  const { commit } = await workspace.snapshot(
    repository,
    { parent, author },
    'Next',
    async (files) => files.filter((file) => file === 'built/a'),
  );
  expect(await repository.changedFiles(parent, commit)).toEqual(['other']);
});

test("the harness runs nothing that a nested repository's settings name", async () => {
  const { root, repository, workspace, sh, parent } = await checkout('touch first');
  sh(
    'git init -q nested; cd nested; touch a; git add a; git -c user.name=T -c user.email=t@example.com commit -qm A',
  );
  sh(`git -C nested config core.fsmonitor 'touch ${root}/ran; false'; touch nested/a other`);
  const { commit } = await workspace.snapshot(
    repository,
    { parent, author },
    'Next',
    async () => [],
  );
  expect(await repository.changedFiles(parent, commit)).toEqual(['nested/a', 'other']);
  expect(fs.existsSync(`${root}/ran`)).toBe(false);
});

async function filesAfter(first, then) {
  const { repository, workspace, sh, parent } = await checkout(first);
  sh(then);
  const { commit, leftOut } = await workspace.snapshot(repository, { parent, author }, 'Next');
  return {
    files: await repository.changedFiles(parent, commit),
    leftOut: leftOut.map(({ en }) => en),
  };
}

test.each([
  ['has no commit', 'git init -q web; touch web/a', ['web/a']],
  [
    'holds another',
    'git init -q web; git init -q web/api; touch web/a web/api/b',
    ['web/a', 'web/api/b'],
  ],
  ['ignores files', 'git init -q web; touch web/a; echo a > web/.gitignore', ['web/.gitignore']],
  ['replaces a file', 'rm old; git init -q old; touch old/a', ['old', 'old/a']],
])("a scaffolder's repository that %s is committed as files", async (_, script, files) => {
  expect(await filesAfter('touch old', script)).toEqual({ files, leftOut: [] });
});

test('files and folders can take the place of each other', async () => {
  const { files } = await filesAfter(
    'touch a; mkdir b c; touch b/x c/x',
    'rm -r a b c; mkdir a; touch a/x b; ln -s a c',
  );
  expect(files).toEqual(['a', 'a/x', 'b', 'b/x', 'c', 'c/x']);
});

test('a file above 100 MB is left out, and the reason names the limit', async () => {
  expect(
    await filesAfter('touch old', 'touch small; dd if=/dev/null of=big bs=1048576 seek=600'),
  ).toEqual({
    files: ['small'],
    leftOut: [expect.stringContaining('big is larger than 100 MB')],
  });
});

/** A commit where `start.bat` came before the rule for its line ends. */
async function withLaterRule(text, rule) {
  const made = await checkout(`printf '${text}' > start.bat`);
  const { repository, workspace, parent } = made;
  const tree = await replaceFiles(repository, parent, [{ path: '.gitattributes', to: rule }]);
  const base = await repository.commit({ tree, parents: [parent], message: 'Rule', author });
  await workspace.remove();
  await workspace.checkOut(repository, { base, head: base }, { author });
  return { ...made, base };
}

test.each([
  ['a\\r\\nb\\r\\n', '* text eol=lf'],
  ['a\\r\\nb\\n', '* text eol=crlf'],
])('an untouched file of %s under a later rule %s is no change', async (text, rule) => {
  const { repository, workspace, sh, base } = await withLaterRule(text, rule);
  sh('touch -t 200001010000 start.bat');
  expect((await workspace.snapshot(repository, { parent: base, author }, 'Next')).commit).toBe(
    base,
  );
});

test('a file that came before a rule for line ends can be put back as the base has it', async () => {
  const { repository, workspace, sh, base } = await withLaterRule('a\\r\\n', '* text eol=lf');
  sh('echo edited > start.bat');
  const { commit: parent } = await workspace.snapshot(repository, { parent: base, author }, 'Edit');
  sh('git show base:start.bat > start.bat');
  const { commit } = await workspace.snapshot(repository, { parent, base, author }, 'Put back');
  expect(await repository.changedFiles(base, commit)).toEqual([]);
});
