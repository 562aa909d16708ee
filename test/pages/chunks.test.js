// What the classic build makes of import(), on a small project of its own.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { rollup } from 'rollup';
import { classicBuild } from '../../rollup.config.js';
import { chunkNameOf } from '../support/chunks.js';
import { newPage, startServer, writeFiles } from '../support/pages.js';

const PROJECT = {
  'index.js': `import { first } from './first.js';
    window.runs = [first()];
    window.subjects = {
      models: () => import('./models/index.js'),
      shadows: () => import('./render/shadows/index.js'),
    };
    window.early = location.search && subjects.shadows();`,
  'first.js': "export const first = () => 'first';",
  'common.js': "runs.push('common'); export const common = {};",
  'models/index.js': `import { common } from '../common.js';
    export default { common, gltf: () => import('../formats/gltf/parse.js') };`,
  'render/shadows/index.js': `import { first } from '../../first.js';
    export { common } from '../../common.js';
    export const name = first();`,
  'formats/gltf/parse.js': `export { common } from '../../common.js';
    export const draco = () => import('../decoders/draco.js');`,
  'formats/decoders/draco.js': "export { default as binary } from './draco.wasm?base64';",
  'formats/decoders/draco.wasm': 'wasm',
};

/** Builds the project with some files changed, and returns the folder of the build. */
async function build(t, changes) {
  const folder = writeFiles(t, {});
  for (const [name, text] of Object.entries({ ...PROJECT, ...changes })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const config = classicBuild({ isDev: false });
  const bundle = await rollup({ ...config, input: join(folder, 'index.js') });
  await bundle.write({ ...config.output, dir: join(folder, 'dist') });
  return join(folder, 'dist');
}

const chunksIn = (dist) => readdirSync(join(dist, 'chunks')).map((file) => `/chunks/${file}`);

async function open(t, dist, { script = 'gl-scene.js', query = '', routes } = {}) {
  const { url, requests } = await startServer(t, {
    root: dist,
    routes: { '/': `<script src="${script}"></script>`, ...routes },
  });
  const page = await newPage(t);
  await page.goto(url + query);
  return { page, url, requested: () => requests.flatMap((path) => chunkNameOf(path) ?? []) };
}

const loadDraco = async () => {
  const gltf = await (await window.subjects.models()).default.gltf();
  return atob((await gltf.draco()).binary);
};

test('each import() has one file, named after its subject', async (t) => {
  const dist = await build(t);
  assert.deepEqual(chunksIn(dist).map(chunkNameOf), ['draco', 'gltf', 'models', 'shadows']);
  const { page, requested } = await open(t, dist);
  assert.equal(await page.evaluate(loadDraco), 'wasm');
  assert.deepEqual(requested(), ['models', 'gltf', 'draco']);
});

test('a file leaves out what the page must have had to ask for it', async (t) => {
  const dist = await build(t);
  const carriers = chunksIn(dist).filter((path) => /push\("common"\)/.test(readFileSync(join(dist, path))));
  assert.deepEqual(carriers.map(chunkNameOf), ['models', 'shadows']);
});

test('a module that two files carry runs once', async (t) => {
  const { page, requested } = await open(t, await build(t));
  const isShared = await page.evaluate(async () => {
    const { models, shadows } = window.subjects;
    const [a, b] = await Promise.all([models(), shadows(), shadows()]);
    return a.default.common === b.common;
  });
  assert.ok(isShared);
  assert.deepEqual(await page.evaluate('runs'), ['first', 'common']);
  assert.deepEqual(requested().sort(), ['models', 'shadows']);
});

test('a change in any module renames every chunk, and no change renames none', async (t) => {
  const before = chunksIn(await build(t));
  assert.deepEqual(chunksIn(await build(t)), before);
  for (const name of ['first.js', 'common.js']) {
    const after = chunksIn(await build(t, { [name]: `${PROJECT[name]} window.changed = true;` }));
    assert.deepEqual(
      after.filter((path) => before.includes(path)),
      [],
      name,
    );
  }
});

test('an error or a page in place of a chunk rejects with its URL, and the next call tries again', async (t) => {
  const dist = await build(t);
  const path = chunksIn(dist).find((each) => chunkNameOf(each) === 'shadows');
  const answers = [[404], [200, '<!-- Not found -->'], [200, readFileSync(join(dist, path))]];
  const answer = (_, response) => {
    const [status, body] = answers.shift();
    response.writeHead(status).end(body);
  };
  const { page, url } = await open(t, dist, { routes: { [path]: answer } });
  const attempt = () =>
    page.evaluate('subjects.shadows().then(({ name }) => name, ({ message }) => message)');
  assert.deepEqual([await attempt(), await attempt(), await attempt()], [url + path, url + path, 'first']);
});

test('gl-scene.full.js fetches only a decoder, and can import() while it starts', async (t) => {
  const { page, requested } = await open(t, await build(t), { script: 'gl-scene.full.js', query: '?early' });
  assert.equal(await page.evaluate('early.then(({ name }) => name)'), 'first');
  assert.equal(await page.evaluate(loadDraco), 'wasm');
  assert.deepEqual(await page.evaluate('runs'), ['first', 'common']);
  assert.deepEqual(requested(), ['draco']);
});
