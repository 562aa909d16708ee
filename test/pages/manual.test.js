import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { newPage } from '../support/pages.js';

const pagesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith('.html'));

test('every header of the demo links to the manual', () => {
  const headers = pagesIn('demo').flatMap(
    (name) => readFileSync(`demo/${name}`, 'utf8').match(/<header class="site[^]*?<\/header>/) ?? [],
  );
  assert.ok(headers.length > 12);
  for (const header of headers) assert.match(header, /href="..\/dist\/docs\/index.html">Manual</);
});

test("the manual's front page lists every page", () => {
  const [contents] = readFileSync('dist/docs/index.html', 'utf8').match(/<main>[^]*/);
  for (const name of pagesIn('dist/docs'))
    assert.ok(name === 'index.html' || contents.includes(`href="${name}"`), name);
});

test('the manual has no dead link, and no table cell off the screen of a phone or a tablet', async (t) => {
  const page = await newPage(t);
  for (const name of pagesIn('dist/docs')) {
    await page.goto(pathToFileURL(`dist/docs/${name}`).href);
    for (const link of await page.$$eval('a[href]', (links) => links.map(({ href }) => href)))
      assert.ok(!link.startsWith('file:') || existsSync(new URL(link)), `${name}: ${link}`);
    for (const width of [320, 768]) {
      await page.setViewport({ width, height: 700 });
      const tooWide = await page.$$eval('html, table', (boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.innerText.slice(0, 80)),
      );
      assert.deepEqual(tooWide, [], `${name} at ${width} px`);
    }
  }
});
