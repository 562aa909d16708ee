import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { newFeaturesIn } from '../../scripts/compat/apis.js';
import { newCss } from '../../scripts/compat/css.js';

test('the compatibility lint finds new APIs by their types, and passes old or tested ones', (t) => {
  const LINES = [
    ['URL.canParse("a");', 'api.URL.canParse_static'],
    ['[1].toSorted();', 'javascript.builtins.Array.toSorted'],
    ['document.body.attachInternals();', 'api.HTMLElement.attachInternals'],
    ['Object.assign(document.body, { role: "img" });', 'api.Element.role'],
    ['/(?<=a)b/.test("");', 'javascript.regular_expressions.lookbehind_assertion'],
    ['matchMedia("(width > 9px)");', 'css.at-rules.media.range_syntax'],
    ['/* css */ `a { width: 1cqw }`;', 'css.types.length.container_query_length_units'],
    ['[1].at(-1); document.body.checkVisibility?.(); ({ toSorted: 1, role: 2 }).toSorted;'],
  ];
  const folder = mkdtempSync(join(tmpdir(), 'gl-scene-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'sample.ts');
  writeFileSync(file, LINES.map(([code]) => code).join('\n'));
  assert.deepEqual(
    newFeaturesIn([file]).map(({ line, feature }) => [line, feature]),
    LINES.flatMap(([, feature], k) => (feature ? [[k + 1, feature]] : [])),
  );
});

test('it passes new CSS only behind a fallback that works', () => {
  const count = (text) => newCss(text).length;
  assert.equal(count('a { overflow: clip }'), 1);
  assert.equal(count('a { overflow: hidden; overflow: clip }'), 0);
  assert.equal(count('@supports (width: 1cqw) { a { width: 1cqw } }'), 0);
  assert.equal(count('a { color: red; color: light-dark(var(--a), red) }'), 1);
  assert.equal(count('a { b { color: red } }'), 1);
});
