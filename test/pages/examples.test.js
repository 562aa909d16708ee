// Runs every ```html example of the README and the manual. One that shows a mistake is marked ```html problem=CODE.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { test } from 'node:test';
import { marked } from 'marked';
import { isExample, samples, withScene } from '../../scripts/docs/examples.js';
import { newPage, problemsOf, whenReady } from '../support/pages.js';
import { STAND_INS } from '../support/stand-ins.js';

const PAGE = 'http://localhost/example.html';
const demoFiles = readdirSync('demo', { recursive: true }).map((file) => `demo/${file}`);

function examplesIn(file) {
  const examples = [];
  marked.walkTokens(marked.lexer(readFileSync(file, 'utf8')), (token) => {
    if (isExample(token)) examples.push(token);
  });
  return examples;
}

/** An example may also leave out the script. */
function asPage(markup) {
  const script = /gl-scene(\.full)?\.js/.test(markup) ? '' : '<script src="gl-scene.js"></script>';
  return `<!doctype html>${script}${withScene(markup)}`;
}

/** Wherever an example looks for a file, it gets ours of that name, or a stand-in of that kind. */
function answer(url) {
  const { pathname } = new URL(url);
  const built = `dist/${pathname.match(/(gl-scene(\.full)?|(chunks|workers)\/[^/]+)\.js$/)?.[0]}`;
  if (existsSync(built)) return { contentType: 'text/javascript', body: readFileSync(built) };
  const sample = samples[basename(pathname)];
  if (sample) return { body: Buffer.from(sample.split(',')[1], 'base64') };
  const file = demoFiles.find((path) => basename(path) === basename(pathname));
  const body = file ? readFileSync(file) : STAND_INS[extname(pathname)];
  return body ? { body, contentType: file?.endsWith('.svg') ? 'image/svg+xml' : undefined } : { status: 404 };
}

const documents = [...readdirSync('.'), ...readdirSync('docs').map((file) => `docs/${file}`)];
for (const file of documents.filter((path) => path.endsWith('.md'))) {
  examplesIn(file).forEach(({ lang, text }, index) =>
    test(`example ${index + 1} of ${file}: ${text.match(/<gl-[^>]*>?/)[0].replace(/\s+/g, ' ')}`, async (t) => {
      const expected = [...lang.matchAll(/problem=(\S+)/g)].map(([, code]) => code);
      const page = await newPage(t, { allow: expected });
      await page.setRequestInterception(true);
      page.on('request', (request) => {
        const url = request.url();
        if (!url.startsWith('http')) request.continue();
        else if (url === PAGE)
          request.respond({ contentType: 'text/html; charset=utf-8', body: asPage(text) });
        else request.respond({ ...answer(url), headers: { 'Access-Control-Allow-Origin': '*' } });
      });
      await page.goto(PAGE);
      await whenReady(page);
      assert.ok(await page.$eval('gl-scene', (scene) => scene.matches(':defined')), 'the library loaded');
      const unexpected = (await problemsOf(page)).filter(({ code }) => !expected.includes(code));
      assert.deepEqual(unexpected, []);
      const codes = (await problemsOf(page)).map(({ code }) => code);
      for (const code of expected) assert.ok(codes.includes(code), `it gives the problem ${code}`);
    }),
  );
}
