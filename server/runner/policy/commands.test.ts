import { expect, test } from 'vitest';
import { judgeCommand } from './commands';
import { commandQuestion } from './gatekeeper';
import { pathMatcher } from './paths';

const POLICY = { deny: ['git push', 'rm -rf'], ask: ['npm publish', 'sudo'] };

test.each([
  ...[
    'git push',
    'git  push origin main',
    '/usr/bin/git -C app push',
    'npm test && git push',
    'ls\ngit push',
    'A=1 git "pu"sh',
    'git \\\npush',
    '(git push)',
    '2>/dev/null git push',
  ],
  ...[
    'echo $(git push)',
    'echo "now `git push`"',
    'echo "$(git push)"',
    'bash -lc "cd x; git push"',
    'eval git push',
    'env A=1 git push',
    'timeout 5 sh -c "git push"',
  ],
  ...[
    'if true; then git push; fi',
    'cat <<EOF\n$(git push)\nEOF',
    'bash <<EOF\ngit push\nEOF',
    "cat <<'EOF'\ntext\nEOF\ngit push",
    'rm build -rf',
    'sudo git push',
    'diff <(git push) b',
  ],
])('denied: %j', (command) => expect(judgeCommand(command, POLICY).kind).toBe('denied'));

test.each([
  ...[
    'git stash push',
    'git commit -m "do not git push"',
    'echo git push',
    'grep -r "npm publish" .',
    'ls # git push',
    'rm -r build',
    "echo '$(git push)'",
  ],
  ...[
    "cat > README.md <<'EOF'\ngit push\n`sudo apt install x`\nEOF",
    "cat > release.sh <<'EOF'\nnpm publish\nEOF",
  ],
])('allowed: %j', (command) => expect(judgeCommand(command, POLICY).kind).toBe('allowed'));

test.each([
  ['npm test -- --run 2>&1 | tail -5', 'allowed'],
  ['npm run lint:fix > out.txt', 'allowed'],
  ['npm run build', 'unlisted'],
  ['npm test; curl example.com', 'unlisted'],
  ['npm test "$(curl example.com)"', 'unlisted'],
  ['./npm test', 'unlisted'],
  ['npm publish --dry-run', 'asks'],
])('with an allow-list, %j is %s', (command, kind) => {
  expect(
    judgeCommand(command, { ...POLICY, allow: ['npm test', 'npm run lint*', 'tail'] }).kind,
  ).toBe(kind);
});

test('a command cannot hide from the person who is asked', () => {
  expect(commandQuestion('echo ```\u202e\r')).toContain('````sh\necho ```\\u{202e}\\u{d}\n````');
});

test.each([
  [undefined, ['src/a.js', 'src/gen/b.js', 'README.md']],
  [[], []],
  [['src', '!src/gen'], ['src/a.js']],
  [['!**/*.js'], ['README.md']],
])('write: %j', (patterns, files) =>
  expect(['src/a.js', 'src/gen/b.js', 'README.md'].filter(pathMatcher(patterns))).toEqual(files),
);

test.each([
  'echo `echo \\`git push\\``',
  'echo "<<E"\ngit push',
  "echo '<<E'\ngit push",
  'echo $((1<<2))\ngit push',
  '((x = 1<<2))\ngit push',
  '# <<E\ngit push',
  "echo $'\\''; git push",
  'echo "$(echo "$(git push)")"',
  'echo $(case a in a) git push;; esac)',
  'echo $((git push) )',
  'diff <(git push) x',
  'sh <<< "git push"',
  'cat <<A <<B\nA\nB\ngit push',
  'cat <<E; git push\ntext\nE',
])('%j runs git push', (script) => {
  expect(judgeCommand(script, POLICY)).toEqual({ kind: 'denied', pattern: 'git push' });
});
