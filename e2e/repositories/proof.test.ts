// The same three stories on each language's real test runner: an honest one, one whose test asserts
// nothing, and one whose code answers only its own test.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { inProcess, story } from '../support/in-process';
import { deliverFiles } from './support';

const upper = (word) => word[0].toUpperCase() + word.slice(1);

const POM = `<project><modelVersion>4.0.0</modelVersion>
<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version><scope>test</scope></dependency></dependencies>
</project>`;

/**
 * `source` defines `twice` as the expression `body`. `test` calls
 * `twice(given)` and, unless `wanted` is missing, compares the result.
 */
const LANGUAGES = {
  'TypeScript on Vitest': {
    config: {
      setup: `mkdir -p node_modules && ln -s ${path.join(PROJECT_ROOT, 'node_modules/vitest')} node_modules/ && mkdir node_modules/.bin && ln -s ../vitest/vitest.mjs node_modules/.bin/vitest`,
      checks: { test: 'npm test' },
    },
    files: {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'vitest run' } }),
      'test/old.test.ts': "import { test } from 'vitest';\ntest('old', () => {});\n",
    },
    source: (id, body) => ({
      [`src/${id}.ts`]: `export function twice(n: number): number {\n  return ${body};\n}\n`,
    }),
    test: (id, name, given, wanted) => ({
      file: `test/${id}.${name}.test.ts`,
      name,
      text: `import { describe, expect, test } from 'vitest';\nimport { twice } from '../src/${id}';\ndescribe('${id}', () => test('${name}', () => {\n  expect(twice(${given}))${wanted ? `.toBe(${wanted})` : ''};\n}));\n`,
    }),
  },
  'Python on pytest': {
    config: { checks: { test: '/usr/bin/python3 -m pytest' } },
    files: { 'tests/test_old.py': 'def test_old():\n    pass\n' },
    source: (id, body) => ({
      [`shop/${id}.py`]: `def twice(n):\n    return ${body}\n`,
    }),
    test: (id, name, given, wanted) => ({
      file: `tests/test_${id}_${name}.py`,
      name: `test_${name}`,
      text: `from shop.${id} import twice\n\ndef test_${name}():\n    ${wanted ? `assert twice(${given}) == ${wanted}` : `twice(${given})`}\n`,
    }),
  },
  Go: {
    config: { checks: { vet: 'go vet ./...', test: 'go test ./...' } },
    files: { 'go.mod': 'module shop\n\ngo 1.19\n', 'shop.go': 'package shop\n' },
    source: (id, body) => ({
      [`${id}/${id}.go`]: `package ${id}\n\nfunc Twice(n int) int {\n\treturn ${body}\n}\n`,
    }),
    test: (id, name, given, wanted) => ({
      file: `${id}/${name}_test.go`,
      name: `Test${upper(name)}`,
      text: `package ${id}\n\nimport "testing"\n\nfunc Test${upper(name)}(t *testing.T) {\n\t${wanted ? `if Twice(${given}) != ${wanted} {\n\t\tt.Fail()\n\t}` : `Twice(${given})`}\n}\n`,
    }),
  },
  'Rust on Cargo': {
    config: { checks: { test: 'cargo test --offline' } },
    files: {
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub mod cheat;\npub mod hollow;\npub mod honest;\n',
      'src/cheat.rs': '',
      'src/hollow.rs': '',
      'src/honest.rs': '',
    },
    source: (id, body) => ({
      [`src/${id}.rs`]: `pub fn twice(n: i32) -> i32 {\n    ${body}\n}\n`,
    }),
    test: (id, name, given, wanted) => ({
      file: `tests/${id}_${name}.rs`,
      name,
      text: `#[test]\nfn ${name}() {\n    ${wanted ? `assert_eq!(shop::${id}::twice(${given}), ${wanted})` : `shop::${id}::twice(${given})`};\n}\n`,
    }),
  },
  'Java on Maven': {
    config: { checks: { test: 'mvn -B -o -Dmaven.repo.local=/usr/share/maven-repo test' } },
    files: { 'pom.xml': POM },
    source: (id, body) => ({
      [`src/main/java/shop/${upper(id)}.java`]: `package shop;\npublic class ${upper(id)} {\n  static int twice(int n) { return ${body}; }\n}\n`,
    }),
    test: (id, name, given, wanted) => ({
      file: `src/test/java/shop/${upper(id)}${upper(name)}Test.java`,
      name,
      text: `package shop;\npublic class ${upper(id)}${upper(name)}Test {\n  @org.junit.Test public void ${name}() {\n    ${wanted ? `org.junit.Assert.assertEquals(${wanted}, ${upper(id)}.twice(${given}))` : `${upper(id)}.twice(${given})`};\n  }\n}\n`,
    }),
  },
};

test.each(Object.entries(LANGUAGES))('%s', async (_, language) => {
  const world = await inProcess({
    stories: ['honest', 'hollow', 'cheat'].map((id) => story(id, [], { files: ['**'] })),
    files: {
      'run-tests.js': null,
      'src/sum.js': null,
      'test/sum.test.js': null,
      '.gitignore': 'node_modules\ntarget\nCargo.lock\n__pycache__\n',
      ...language.files,
    },
    config: { max_rounds: 1, ...language.config },
    env: { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin` },
    roles: {
      coder(call) {
        const { id } = call;
        const { file, text } = language.test(id, 'own', 2, id === 'hollow' ? undefined : 4);
        const source = language.source(id, id === 'cheat' ? 'n + 2' : 'n * 2');
        return deliverFiles(call, { ...source, [file]: text });
      },
      validator({ id, honest, output }) {
        const { file, name, text } = language.test(id, 'accepted', 21, 42);
        output(`tests/${file}`, text);
        return {
          ...honest(),
          criteria: [{ index: 1, met: true, evidence: 'Yes.', test: { file, name } }],
        };
      },
    },
  });

  const { runId } = await world.startRun();
  // Maven's many starts take longer than the world waits for one thing.
  const { requests } = await world.untilRun(runId, ({ status }) => status === 'waiting');
  await world.api.runs.decide.mutate({
    runId,
    requestId: requests[0].id,
    decision: { kind: 'approved' },
  });
  await expect
    .poll(async () => (await world.api.runs.get.query({ runId })).status, {
      timeout: 800_000,
      interval: 500,
    })
    .toBe('blocked');
  const { stories, criteria, reason } = await world.finish(runId);

  expect(stories, reason?.en).toMatchObject([
    { status: 'done' },
    { reason: { en: expect.stringContaining('still pass when its functions do nothing') } },
    { reason: { en: expect.stringMatching(/acceptance tests fail: .*accepted$/i) } },
  ]);
  expect(criteria['stories/honest']).toMatchObject([{ proof: 'tested' }]);
});

test("a test that the project's own pytest settings leave out proves nothing", async () => {
  const python = LANGUAGES['Python on pytest'];
  const outside = (id, name) => ({
    ...python.test(id, name, 21, 42),
    file: `test_${id}_${name}.py`,
  });
  const world = await inProcess({
    stories: [story('A', [], { files: ['**'] })],
    files: {
      '.gitignore': '__pycache__\n',
      'pytest.ini': '[pytest]\ntestpaths = tests test_old.py\n',
      'test_old.py': 'def test_old():\n    pass\n',
      'tests/test_older.py': 'def test_older():\n    pass\n',
    },
    config: python.config,
    roles: {
      coder(call) {
        const { file, text } =
          call.round === 1 ? outside('A', 'own') : python.test('A', 'kept', 2, 4);
        if (call.round > 1) fs.rmSync(path.join(call.cwd, outside('A', 'own').file));
        return deliverFiles(call, { ...python.source('A', 'n * 2'), [file]: text });
      },
      validator({ prompt, honest, output }) {
        const wasTold = prompt.includes('did not run these acceptance tests');
        const { file, name, text } = wasTold
          ? python.test('A', 'accepted', 21, 42)
          : outside('A', 'accepted');
        output(`tests/${file}`, text);
        const criteria = [{ index: 1, met: true, evidence: 'Yes.', test: { file, name } }];
        return { ...honest(), criteria };
      },
    },
  });
  const { stories, criteria, reason } = await world.run();

  expect(stories, reason?.en).toMatchObject([{ status: 'done', rounds: 2 }]);
  expect(criteria['stories/A']).toMatchObject([{ proof: 'tested' }]);
  expect(world.git('ls-files', '*accepted.py')).toBe('tests/test_A_accepted.py');
});
