import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { inflateSync } from 'node:zlib';
import { marked } from 'marked';
import { isExample } from '../../scripts/docs/examples.js';
import { newPage, problemsOf, whenReady } from '../support/pages.js';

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
  // Drawing the examples is slow, and tells nothing about links and tables.
  await page.setJavaScriptEnabled(false);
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

test('every example has a playground link, and is drawn unless it names a file that the site lacks', () => {
  for (const name of readdirSync('docs').filter((file) => file.endsWith('.md'))) {
    const examples = marked.lexer(readFileSync(`docs/${name}`, 'utf8')).filter(isExample);
    const html = readFileSync(`dist/docs/${name.replace(/md$/, 'html')}`, 'utf8');
    const figures = html.match(/<figure class="example">.*?<\/figure>/g) ?? [];
    assert.equal(figures.length, examples.length, name);
    for (const figure of figures) {
      const markup = `${inflateSync(Buffer.from(figure.match(/#v1=([\w-]+)/)[1], 'base64url'))}`;
      assert.match(markup, /<gl-scene/);
      assert.doesNotMatch(markup, /<!doctype|gl-scene\.js/);
      const frame = figure.match(/<iframe src="(.*?)"/)?.[1];
      if (frame) assert.ok(readFileSync(`dist/docs/${frame}`, 'utf8').includes(markup), frame);
      else assert.ok(markup.includes(figure.match(/your own <code>(.*?)</)[1]), name);
    }
  }
});

test("from disk and on a phone, a guide's model is drawn whole, and opens in the playground", async (t) => {
  const page = await newPage(t);
  await page.setViewport({ width: 360, height: 900 });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(pathToFileURL('dist/docs/models.html').href);
  const box = await page.$('.example iframe');
  await box.scrollIntoView();
  const frame = await box.contentFrame();
  await frame.waitForFunction(() => document.querySelector('gl-mesh')?.animations?.length);
  await whenReady(frame);
  assert.deepEqual(await problemsOf(frame), []);
  assert.ok(await frame.evaluate(() => document.fullscreenEnabled));
  await page.waitForFunction((element) => element.style.height, {}, box);
  assert.ok(
    await frame.$eval('html', (root) => root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth),
  );

  await Promise.all([page.waitForNavigation(), page.click('.example a')]);
  const preview = await page.waitForFrame((candidate) => candidate.url().includes('embed.html'));
  await preview.waitForFunction(() => document.querySelector('gl-mesh')?.animations?.length);
  const shown = await page.$eval('.cm-content', ({ textContent }) => textContent);
  assert.match(shown, /name=robot\.glb;base64,…" fit animation>.*<gl-label/);
});

test("the reference explains each of toBlob's options", () => {
  const [section] = readFileSync('docs/reference.md', 'utf8').match(/## Options of `toBlob`[^]*/);
  assert.deepEqual(
    [...section.matchAll(/^\| `(\w+)` \| `.+` \| \S.+ \|$/gm)].map(([, name]) => name),
    ['width', 'height', 'type', 'quality', 'duration', 'fps', 'onProgress', 'signal'],
  );
});
