import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { bindReferences } from './bind';
import { bindValues } from './values';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'shell-values-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const AWKWARD = `it's  "so"; $(touch ran) \`touch ran\` * \\n $HOME \${a.b} 完成\nEOF\ntouch ran\n#`;

function run(shell, command, value) {
  const { script, files } = bindValues(command, { 'a.b': value });
  files.forEach((text, index) => fs.writeFileSync(path.join(folder, String(index)), text));
  const { stdout, stderr } = spawnSync(shell, ['-c', script], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, HARNESS_VALUES: folder },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  expect(fs.existsSync(path.join(folder, 'ran'))).toBe(false);
  return stdout + stderr;
}

// In each row, V stands for the value.
describe.each(['sh', 'bash'])('in %s', (shell) => {
  test.each([
    ['printf [%s] ${a.b}', '[V]'],
    ['printf [%s] "x ${a.b} y"', '[x V y]'],
    ["printf [%s] 'x ${a.b} $y'", '[x V $y]'],
    ['printf [%s] "it\'s ${a.b}" \'"\'${a.b}', '[it\'s V]["V]'],
    ['printf [%s] "$(printf %s \'${a.b}\')"', '[V]'],
    ['printf [%s] "`printf %s ${a.b}`"', '[V]'],
    ['printf [%s] "${UNSET:-${a.b}}"', '[V]'],
    ["# don't ${a.b}\nprintf [%s] ${a.b}", '[V]'],
    ['printf [%s] \\${a.b} ${a.b}', '[${a.b}][V]'],
    ['printf [%s] "$(case x in x) printf %s ${a.b};; esac)"', '[V]'],
    ['cat <<EOF\nit\'s "${a.b}" $((1 + 1))\nEOF\nprintf [%s] ${a.b}', 'it\'s "V" 2\n[V]'],
    ["cat <<'EOF'\n$HOME `x` \\ ${a.b} \\${a.b}\\\nEOF\n", '$HOME `x` \\ V \\V\\\n'],
    ['cat <<-"THE END" | cat\n\t${a.b}\n\tTHE END\nprintf x', 'V\nx'],
    ['cat <<A; cat <<\\B\n1 ${a.b}\nA\n2 $x ${a.b}\nB', '1 V\n2 $x V\n'],
    ['cat <<EOF\n$(printf [%s] ${a.b})\nEOF', '[V]\n'],
    ['sh -c \'printf [%s] "$1"\' - ${a.b}', '[V]'],
  ])('%j', (command, expected) => {
    expect(run(shell, command, AWKWARD)).toBe(expected.replaceAll('V', () => AWKWARD));
  });

  test('an empty value is still a word, and a long one keeps its last newline', () => {
    expect(run(shell, 'printf [%s] ${a.b} x', undefined)).toBe('[][x]');
    expect(run(shell, 'printf %s ${a.b} | wc -c', `${'x'.repeat(300_000)}\n\n`).trim()).toBe(
      '300002',
    );
  });

  test('arithmetic takes a number', () => {
    expect(run(shell, 'echo $(( (${a.b} + 1) << 1 )) ${a.b}', 20)).toBe('42 20\n');
  });
});

test('arithmetic takes nothing but a number', () => {
  expect(bindValues('echo $((${a.b} + 1))', { 'a.b': 'x[$(touch ran)]' }).kind).toBe('refused');
});

test.each([
  ['eval "echo ${a.b}"', 'source'],
  ["true && bash -ec 'echo ${a.b}'", 'source'],
  ['sh <<EOF\necho ${a.b}\nEOF', 'source'],
  ['sh script.sh <<EOF\n${a.b}\nEOF', 'data'],
  ['eval true; echo ${a.b}', 'data'],
])('%j takes the value as %s', (command, use) => {
  expect(bindReferences(command).bindings).toEqual([{ reference: 'a.b', use }]);
});
