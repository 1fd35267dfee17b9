import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { writeFile } from '../support/scripted-agent';

/** Runs a rule as the runner does, on the last of these files. */
function consult(command, files) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-rule-'));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const [file, text] of Object.entries(files)) writeFile(path.join(cwd, file), text);
  const [rule, ...args] = command.split(' ');
  const [file, input] = Object.entries(files).at(-1);
  const env = {
    HARNESS_FILE: file,
    HARNESS_RULE_LIBRARY: path.join(PROJECT_ROOT, 'dist/rule-library.js'),
  };
  const script = path.join(PROJECT_ROOT, 'server/presets/rules', rule);
  return spawnSync(process.execPath, [script, ...args], { cwd, env, input, encoding: 'utf8' });
}

const SHOP = 'src/main/java/com/shop';
const JAVA = `${SHOP}/web ${SHOP}/domain`;
const ORDER = `${SHOP}/domain/Order.java`;
const GO = { 'go.mod': 'module x.org/shop\n' };

test.each([
  [JAVA, { [ORDER]: 'import org.springframework.stereotype.Service;\nclass Order {}' }, 2],
  [JAVA, { [ORDER]: '@org.springframework.stereotype.Service class Order {}' }, 2],
  [JAVA, { [ORDER]: 'import com.shop.web.*;\nclass Order {}' }, 2],
  [
    JAVA,
    { [ORDER]: 'package com.shop.domain;\n// import com.shop.web.Page;\nimport java.util.List;' },
    0,
  ],
  [
    JAVA,
    { [`${SHOP}/web/Page.java`]: 'import com.shop.domain.Order;\nimport org.springframework.X;' },
    0,
  ],
  [
    'web core',
    { 'web/src/main/java/x/Page.java': '', 'core/src/main/java/y/A.java': 'import x.Page;' },
    2,
  ],
  ['src/shop/ui src/shop/core', { 'src/shop/core/a.py': 'from shop import ui' }, 2],
  ['shop/ui shop/core', { 'shop/core/a.py': 'from ..ui.page import show' }, 2],
  ['shop/http shop/core', { 'shop/__init__.py': '', 'shop/core/a.py': 'import http' }, 0],
  ['requests shop/core', { 'shop/core/a.py': 'import requests.auth as auth' }, 2],
  ['web core', { ...GO, 'core/a.go': 'package core\nimport (\n w "x.org/shop/web"\n)' }, 2],
  ['web core', { ...GO, 'core/a.go': 'package core\nimport "x.org/other/web"' }, 0],
  ['ui core', { 'core/a.ts': "export * from '../ui/page';" }, 2],
  ['ui core', { 'core/a.kt': 'import ui.Page' }, 126],
  ['ui core', { 'core/notes.md': "import '../ui/page'" }, 0],
])('layering %s: %j exits %i', (layers, files, status) => {
  const result = consult(`layering.mjs ${layers}`, files);

  expect(result.status, result.stderr).toBe(status);
});

const CONTRACT = { 'api.json': JSON.stringify({ paths: { '/notes/{id}': { get: {} } } }) };

test.each([
  [
    'A.java',
    '@RequestMapping("/notes") class A { @GetMapping(path = "/{id}", produces = "a/b") void a() {} @DeleteMapping void b() {} }',
  ],
  ['A.java', '@Path("notes") class A { @GET @Path("{id}") void a() {} @DELETE void b() {} }'],
  [
    'a.py',
    'r = APIRouter(prefix="/notes")\n@r.get("/{id}")\ndef a(): pass\n@r.delete("")\ndef b(): pass',
  ],
  [
    'a.py',
    '@app.route("/notes/<int:id>")\ndef a(): pass\n@app.route("/notes", methods=["DELETE"])\ndef b(): pass',
  ],
  [
    'a.go',
    'package a\nfunc a() { m.HandleFunc("GET /notes/{id}", h); m.HandleFunc("/notes", h).Methods("DELETE") }',
  ],
  ['a.go', 'package a\nfunc a() { g := r.Group("/notes"); g.GET("/:id", h); g.DELETE("", h) }'],
  ['a.ts', "app.get('/notes/:id', h); app.delete('/notes', h); // app.put('/notes')"],
])('the API contract finds the one route too many in %s: %s', (file, text) => {
  expect(
    consult('api-contract.mjs api.json src', { ...CONTRACT, [`src/${file}`]: text }),
  ).toMatchObject({
    status: 2,
    stderr: 'DELETE /notes is served, but is not in api.json.\n',
  });
});

test('the API contract does not pass a language that it cannot read', () => {
  const files = { 'api.json': '{}', 'src/a.rb': "get '/notes'" };

  expect(consult('api-contract.mjs api.json src', files).status).toBe(126);
});
