import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import { layers } from '../../scripts/lint/layers.js';

const TABLE = { math: [], scene: ['math', 'render'], render: ['scene'], 'render/pbr': ['render'] };

function complaints(file, code) {
  const config = {
    files: ['**/*.ts'],
    languageOptions: { parser: typescript.parser },
    plugins: { project: { rules: { layers } } },
    rules: { 'project/layers': ['error', TABLE] },
  };
  return new Linter().verify(code, config, resolve('src', file)).map(({ message }) => message);
}

test('a folder may import itself and what its row lists', () => {
  assert.deepEqual(complaints('render/pbr/a.ts', "import './b.js'; import '../c.js'; import 'library';"), []);
});

for (const code of [
  "import { a } from './pbr/a.js';",
  "import type { A } from './pbr/a.js';",
  "export * from './pbr/a.js';",
  "import('./pbr/a.js');",
  "type A = typeof import('./pbr/a.js');",
])
  test(`a row that lacks a folder forbids ${code}`, () => {
    assert.match(complaints('render/a.ts', code).join(), /src\/render may not import from src\/render\/pbr/);
  });

test('a table that allows a circle, and a folder with no row, are refused', () => {
  assert.match(complaints('scene/a.ts', "import '../render/a.js';").join(), /in a circle/);
  assert.match(complaints('plots/a.ts', "import '../math/a.js';").join(), /needs a row/);
});
