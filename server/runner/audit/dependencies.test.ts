import { expect, test } from 'vitest';
import { addedDependencies } from './dependencies';

const pom = (...names) =>
  `<project>${names.map((name) => `<dependency><groupId>g</groupId><artifactId>${name}</artifactId></dependency>`).join('')}</project>`;

test.each([
  [
    'web/package.json',
    '{"dependencies":{"a":"1"}}',
    '{"dependencies":{"a":"^2"},"devDependencies":{"b":"1"}}',
    ['b'],
  ],
  [
    'package.json',
    '{"dependencies":{"a":"1"}}',
    '{"dependencies":{"a":"npm:other@1"}}',
    ['a (npm:other@1)'],
  ],
  ['package.json', '{}', '{"scripts":{"test":"node --test"}}', []],
  [
    'pyproject.toml',
    '[project]\ndependencies=["a>1"]',
    '[project]\ndependencies=["a>2"]\n[project.optional-dependencies]\ndev=["B[x]==1"]',
    ['b'],
  ],
  ['Cargo.toml', '', '[dependencies.serde]\nversion="1"', ['serde']],
  ['requirements-dev.txt', 'a==1\n', '# tools\na==2\nb>=1 # why\n', ['b']],
  ['setup.py', 'setup(install_requires=["a"])', 'setup(install_requires=["a[x]>1", "b"])', ['b']],
  [
    'go.mod',
    'module x.org/m\ngo 1.22\n',
    'module x.org/m\ngo 1.23\nrequire (\n\tx.org/b v1.0.0\n)\n',
    ['x.org/b'],
  ],
  ['pom.xml', pom('a'), pom('a', 'b'), ['g:b']],
  ['build.gradle.kts', 'api("g:a:1")', 'api("g:a:2")\napi("g:b:1")', ['g:b']],
  ['Gemfile', "gem 'a'", "gem 'a'\ngem 'b', '~> 1'", ['b']],
])('%s: from %j to %j adds %j', (file, before, after, added) => {
  expect(addedDependencies(file, before, after)).toEqual(added);
});
