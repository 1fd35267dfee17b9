import { type Folder, type Toolchain, present } from './toolchain';

const REQUIREMENTS =
  /^(?:requirements(?:[-_.](?:dev|tests?))?|(?:dev|test)[-_]requirements|requirements\/(?:base|dev|tests?))\.txt$/;
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/;

/** What only the tests need, where it is named in a dependency group or for tox. */
function testDependencies(project: string, tox: string): string[] {
  const groups =
    /^\[dependency-groups\]\n([^]*?)(?=^\[[\w.-]+\]$|$(?![^]))/m.exec(project)?.[1] ?? '';
  const grouped = [...groups.matchAll(/^(?:dev|tests?|testing) *= *\[([^]*?)\]\s*$/gm)].flatMap(
    ([, list = '']) =>
      [...list.replace(/\{[^}]*\}|#.*/g, '').matchAll(/"([^"]+)"/g)].map(([, name = '']) => name),
  );
  const ofTox = /^\[testenv\]\n(?:(?!\[).*\n)*?deps *=(.*(?:\n[ \t]+.*)*)/m.exec(tox)?.[1] ?? '';
  return [...grouped, ...ofTox.split('\n')]
    .map((requirement) => requirement.replaceAll(' ', ''))
    .filter((requirement) => /^\w[\w.[\],<>=!~*-]*$/.test(requirement))
    .map((requirement) => (/^[\w.-]+$/.test(requirement) ? requirement : `'${requirement}'`));
}

/** How to install, and how to run a module in what was installed. */
function installer(
  { files }: Folder,
  project: string,
  requirements: string[],
  tools: string[],
): { setup: string; python: string } {
  const extra = /^\[project\.optional-dependencies\][^]*?^(dev|tests?|testing) *=/m.exec(
    project,
  )?.[1];
  if (files.has('uv.lock') || project.includes('[tool.uv')) {
    return {
      setup: `uv sync${files.has('uv.lock') ? ' --locked' : ''}${project.includes('[tool.uv.workspace]') ? ' --all-packages' : ''}${extra ? ` --extra ${extra}` : ''}`,
      python: 'uv run --no-sync python',
    };
  }
  if (files.has('poetry.lock') || project.includes('[tool.poetry')) {
    return {
      setup: `POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --no-interaction${extra ? ` --extras ${extra}` : ''}`,
      python: 'poetry run python',
    };
  }
  const itself =
    files.has('setup.py') || /^\[(?:project|build-system)\]/m.test(project)
      ? [`-e '.${extra ? `[${extra}]` : ''}'`]
      : [];
  return {
    setup: `python3 -m venv .venv && .venv/bin/python -m pip install ${[...requirements.map((file) => `-r ${file}`), ...itself, ...tools].join(' ')}`,
    python: '.venv/bin/python',
  };
}

export const python: Toolchain = async (folder) => {
  const { files, read } = folder;
  const requirements = [...files].filter((file) => REQUIREMENTS.test(file));
  if (
    requirements.length === 0 &&
    !['pyproject.toml', 'setup.py', 'pytest.ini'].some((file) => files.has(file))
  ) {
    return undefined;
  }
  const [project = '', ...others] = await Promise.all(
    ['pyproject.toml', ...requirements].map(read),
  );
  const isDjango = files.has('manage.py') && !/pytest/.test([project, ...others].join());
  // A linter that the project does not install would come in its newest version, with new rules.
  const isInstalled = (tool: string): boolean =>
    new RegExp(`(?:^|["'])${tool}(?![\\w-])`, 'm').test([project, ...others].join('\n'));
  const uses = {
    pytest: !isDjango && [...files].some((file) => TEST_FILE.test(file)),
    ruff:
      isInstalled('ruff') &&
      (project.includes('[tool.ruff') || files.has('ruff.toml') || files.has('.ruff.toml')),
    mypy: isInstalled('mypy') && (project.includes('[tool.mypy]') || files.has('mypy.ini')),
  };
  const tools = Object.entries(uses).flatMap(([tool, isUsed]) => (isUsed ? [tool] : []));
  if (tools.length === 0 && !isDjango) return undefined;
  const { setup, python: run } = installer(folder, project, requirements, [
    ...new Set([
      ...testDependencies(project, files.has('tox.ini') ? await read('tox.ini') : ''),
      ...tools,
    ]),
  ]);
  // One module that cannot be imported would otherwise keep every test from running.
  const pytest = uses.pytest ? `${run} -m pytest --continue-on-collection-errors` : undefined;
  return {
    setup,
    checks: present({
      typecheck: uses.mypy && `${run} -m mypy .`,
      lint: uses.ruff && `${run} -m ruff check .`,
      test: isDjango ? `${run} manage.py test --noinput` : pytest,
    }),
    preview: files.has('manage.py') ? `${run} manage.py runserver --noreload $PORT` : undefined,
    test_files: pytest,
    coversBelow: true,
  };
};
