// How the classic builds find their chunks. The teapot is in one.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chunkPath } from '../support/chunks.js';
import { assertCentre, BLUE, modelOf, sceneOf } from '../support/figures.js';
import {
  openPage,
  problemsOf,
  SCRIPT_ON_DISK,
  startServer,
  whenReady,
  writeFiles,
} from '../support/pages.js';
import { texturedSquare } from '../support/stand-ins.js';

const TEAPOT = '<gl-scene width="64" height="64"><gl-mesh shape="teapot"></gl-mesh></gl-scene>';
const SCRIPT = '<script src="/dist/gl-scene.js"></script>';

async function expectTeapot(page) {
  assert.ok((await page.$eval('gl-scene', (scene) => scene.stats.triangles)) > 1000);
  assert.deepEqual(page.violations, []);
}

async function open(t, html, { headers, routes, allow } = {}) {
  const { url } = await startServer(t, { headers, routes: { '/': html, ...routes } });
  return openPage(t, url, { allow });
}

test('chunks load from disk', async (t) => {
  const folder = writeFiles(t, { 'page.html': `<script src="${SCRIPT_ON_DISK}"></script>${TEAPOT}` });
  await expectTeapot(await openPage(t, `${folder}/page.html`));
});

test('chunks load from another origin', async (t) => {
  const { url } = await startServer(t);
  await expectTeapot(await open(t, `<script src="${url}/dist/gl-scene.js?ver=1"></script>${TEAPOT}`));
});

test('chunks load for a script with type="module"', async (t) => {
  await expectTeapot(await open(t, SCRIPT.replace('src', 'type="module" src') + TEAPOT));
});

/** Opens a model that needs chunks and a worker. Gives the folders that they were asked from. */
async function foldersAsked(t, head) {
  const model = await texturedSquare({ compressed: true, padding: 2 ** 17 });
  const { url, requests } = await startServer(t, {
    routes: {
      '/posts/1': head + sceneOf(modelOf('/model.glb')),
      '/model.glb': (_, response) => response.end(model),
      '/cache/all.js': (_, response) =>
        response.end(`window.other = 1;\n${readFileSync('dist/gl-scene.js')}`),
    },
  });
  await assertCentre(await openPage(t, `${url}/posts/1`), BLUE);
  return [...new Set(requests.flatMap((path) => path.match(/.*\/(?:chunks|workers)\//) ?? []))].sort();
}

const IN_DIST = ['/dist/chunks/', '/dist/workers/'];

test('glSceneFolder names the folder of a script that was moved, or put into the page', async (t) => {
  for (const [folder, script] of [
    ['location.origin + "/dist/"', '<script src="/cache/all.js"></script>'],
    ['"../dist"', `<script>${readFileSync('dist/gl-scene.js', 'utf8')}</script>`],
  ]) {
    assert.deepEqual(await foldersAsked(t, `<script>glSceneFolder = ${folder}</script>${script}`), IN_DIST);
  }
});

test('markup cannot name another folder', async (t) => {
  const markup = '<a id="glSceneFolder" href="/uploads/"></a><img name="currentScript" src="/uploads/a.png">';
  assert.deepEqual(await foldersAsked(t, markup + SCRIPT), IN_DIST);
});

test("chunks carry the page's nonce, through the Trusted Types policy gl-scene", async (t) => {
  const policy = "default-src 'nonce-abc'; require-trusted-types-for 'script'; trusted-types gl-scene";
  const html = SCRIPT.replace('src', 'nonce="abc" src').repeat(2) + TEAPOT;
  await expectTeapot(await open(t, html, { headers: { 'Content-Security-Policy': policy } }));
});

test('the script and its chunks add no global but the two that Lit keeps', async (t) => {
  const page = await open(t, `<script>const before = Object.keys(window)</script>${SCRIPT}${TEAPOT}`);
  await expectTeapot(page);
  assert.deepEqual(await page.evaluate('Object.keys(window).filter((name) => !before.includes(name))'), [
    'litPropertyMetadata',
    'reactiveElementVersions',
  ]);
});

test('a chunk that failed is named, and is fetched again when next needed', async (t) => {
  let attempts = 0;
  const chunk = (_, response) =>
    response.writeHead(attempts++ ? 200 : 503).end(readFileSync(chunkPath('teapot')));
  const page = await open(t, SCRIPT + TEAPOT, {
    routes: { [`/${chunkPath('teapot')}`]: chunk },
    allow: ['missing-chunk'],
  });
  assert.match((await problemsOf(page))[0].message, RegExp(chunkPath('teapot')));
  await page.evaluate((html) => (document.body.innerHTML = html), TEAPOT);
  await whenReady(page);
  await expectTeapot(page);
});

test('gl-scene.full.js needs no other file, and can stand inside the page', async (t) => {
  const script = readFileSync('dist/gl-scene.full.js', 'utf8');
  const folder = writeFiles(t, { 'page.html': `<script>${script}</script>${TEAPOT}` });
  await expectTeapot(await openPage(t, `${folder}/page.html`));
});
