import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withoutOwnPrograms } from './search-path';

test("the harness's own programs leave the path, and those installed beside it go last", () => {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'harness-path-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const installed = `${root}/tools/node_modules/story-harness`;
  for (const folder of [installed, `${root}/app`]) fs.mkdirSync(folder, { recursive: true });
  fs.symlinkSync(installed, `${root}/link`);
  const [own, linked, beside, users] = [
    installed,
    `${root}/link`,
    `${root}/tools`,
    `${root}/app`,
  ].map((folder) => `${folder}/node_modules/.bin`);
  expect(withoutOwnPrograms([own, linked, beside, users, '/usr/bin'].join(':'), installed)).toBe(
    [users, '/usr/bin', beside].join(':'),
  );
});
