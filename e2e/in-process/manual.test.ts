import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { runCommandLine } from '../../server/cli/program';
import { addMachineCommands } from '../../server/main/machine-commands';
import { configSchema } from '../../server/model/settings/settings';

const read = (file) => fs.readFileSync(file, 'utf8');
const PAGES = fs.globSync(['*.md', 'docs/**/*.md']);
const withoutCode = (text) => text.replace(/^```[^]*?^```/gm, '');
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, first]) => first);

const anchorsOf = (file) =>
  found(withoutCode(read(file)), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(page, link) {
  const [target, anchor] = link.split('#');
  const file = target ? path.join(path.dirname(page), target) : page;
  return fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
}

async function commandLine() {
  let program;
  vi.spyOn(process.stdout, 'write').mockImplementationOnce(() => true);
  await runCommandLine(['node', 'harness', '--version'], undefined, (registry) => {
    addMachineCommands(registry);
    ({ program } = registry);
  });
  return program;
}

function exists(program, line) {
  const [name, second] = line.split(' ');
  const first = program.commands.find((each) => each.name() === name);
  const command = first?.commands.find((each) => each.name() === second) ?? first;
  const isOption = (flag) => command.options.some(({ long }) => long === flag);
  return command && found(line.replace(/"[^"]*"|'[^']*'/g, ''), / (--[\w-]+)/g).every(isOption);
}

test('every link in the manual leads to a page and a heading that exist', () => {
  const broken = PAGES.flatMap((page) =>
    found(withoutCode(read(page)), /\]\((?!https?:)([^)\s]+)\)/g)
      .filter((link) => !leadsSomewhere(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('every page that the product names exists', () => {
  const sources = fs.globSync('{server,components}/**/*.{ts,tsx}', {
    exclude: ['**/*.test.ts', '**/generated'],
  });
  const named = sources.flatMap((file) => found(read(file), /\b(docs\/[\w/-]+\.md)/g));
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

test('every command and option in the manual exists', async () => {
  const program = await commandLine();
  const lines = PAGES.flatMap((page) => found(read(page), /(?:^|`)harness ([a-z][^`#\n]*)/gm));
  expect(lines.length).toBeGreaterThan(50);
  expect(lines.filter((line) => !exists(program, line.trim()))).toEqual([]);
});

test('the table of settings has every one', () => {
  const firstCells = found(read('docs/reference/settings.md'), /^\| (`[^|]+)/gm).join();
  const keys = found(firstCells, /`([a-z_]+)`/g);
  expect(keys.toSorted()).toEqual(Object.keys(configSchema.shape).toSorted());
});

test.each(['README', 'docs/tutorial'])('%s has the same parts in Chinese', (name) => {
  const partsOf = (file) => ({
    headings: found(withoutCode(read(file)), /^(#+) /gm),
    pictures: found(read(file), /!\[.*\]\((.+)\)/g),
    commands: found(read(file), /^((?:npm|harness) [^#\n]*)/gm),
  });
  expect(partsOf(`${name}.zh-CN.md`)).toEqual(partsOf(`${name}.md`));
});

test('the tutorial names buttons as the dashboard does, in both languages', () => {
  const dashboard = fs.globSync('components/**/*.{ts,tsx}').map(read).join('\n');
  const boldIn = (file) => found(read(file), /\*\*(.+?)\*\*/g).flatMap((bold) => bold.split(' → '));
  const chinese = boldIn('docs/tutorial.zh-CN.md');
  const labels = boldIn('docs/tutorial.md')
    .map((english, index) => `say('${english}', '${chinese[index]}')`)
    // A word in lower case is a term that the tutorial defines.
    .filter((label) => /^say\('[A-Z]/.test(label));
  expect(labels.length).toBeGreaterThan(10);
  expect(labels.filter((label) => !dashboard.includes(label))).toEqual([]);
});
