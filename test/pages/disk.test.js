import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import {
  assertCentre,
  BLUE,
  modelOf,
  noticeText,
  objWithSideFiles,
  pageOf,
  sceneOf,
  textured,
} from '../support/figures.js';
import {
  openPage,
  problemsOf,
  SCRIPT_ON_DISK,
  startServer,
  whenReady,
  writeFiles,
} from '../support/pages.js';
import { STAND_INS } from '../support/stand-ins.js';

const PNG = STAND_INS['.png'];
const RED =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="red" d="M0 0h1v1H0"/></svg>';
const GREEN = RED.replace('red', 'lime');
const large = (content, id = 'first') => sceneOf(content, `id="${id}" width="480" height="280"`);

async function openFromDisk(t, body, files) {
  const folder = writeFiles(t, { 'page.html': pageOf(body, `<script src="${SCRIPT_ON_DISK}"></script>`) });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const page = await openPage(t, join(folder, 'page.html'), { allow: ['local-file', 'mtl-missing'] });
  return { page, path: (name) => join(folder, name) };
}

/** Runs an action that hands over files, and waits until a tag has loaded again and the scenes are drawn. */
async function thenLoaded(page, action) {
  await page.evaluate(() => {
    window.loaded = new Promise((resolve) => {
      for (const type of ['load', 'error'])
        document.addEventListener(
          type,
          ({ target }) => target.localName.startsWith('gl-') && resolve(),
          true,
        );
    });
  });
  await action();
  await page.evaluate('loaded');
  await whenReady(page);
}

const choose = (page, button, paths) =>
  thenLoaded(page, async () => {
    const [chooser] = await Promise.all([
      page.waitForFileChooser(),
      page.click(`gl-scene >>> ::-p-text(${button})`),
    ]);
    await chooser.accept(paths);
  });

const drop = (page, files) =>
  thenLoaded(page, async () => {
    const session = await page.createCDPSession();
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 60,
        y: 40,
        data: { items: [], files, dragOperationsMask: 1 },
      });
  });

test('data: URLs and features that load on demand work from disk, offline', async (t) => {
  const data = (ending) => `data:;base64,${STAND_INS[ending].toString('base64')}`;
  const features =
    '<gl-mesh shape="teapot" shading="pbr" show="normals"><gl-texture pattern="uv"></gl-texture></gl-mesh><gl-light shadow></gl-light>';
  const { page } = await openFromDisk(
    t,
    large(textured(data('.png'))) + large(modelOf(data('.glb')), 'model') + sceneOf(features),
    {},
  );
  await page.setOfflineMode(true);
  await page.reload();
  await whenReady(page);
  await assertCentre(page, BLUE);
  await assertCentre(page, BLUE, '#model');
  assert.deepEqual(await problemsOf(page), []);
});

test('the notice explains the rule once, and chosen files serve every scene', async (t) => {
  const files = { 'images/blå kasse.png': PNG, 'square.glb': STAND_INS['.glb'] };
  const body = large(textured('images/Blå kasse.PNG')) + large(modelOf('square.glb?v=2'), 'model');
  const { page, path } = await openFromDisk(t, body, files);
  assert.match(await noticeText(page), /^Browsers do not let a page opened from disk read "Blå kasse.PNG"/);
  assert.deepEqual(
    page.logs.filter((line) => !/^<gl-|GL Driver/.test(line)),
    [],
  );
  await choose(page, 'Choose files', Object.keys(files).map(path));
  await assertCentre(page, BLUE);
  await assertCentre(page, BLUE, '#model');
  assert.deepEqual([await problemsOf(page), await noticeText(page)], [[], '']);
});

test('a table is drawn once it is chosen, as Excel saves it', async (t) => {
  const text = 'Größe;Blau\r\n0,5;0,8\r\n';
  const files = {
    'plain.csv': text,
    'unicode.txt': `\ufeff${text}`,
  };
  const body = Object.keys(files).map((name, k) =>
    large(`<gl-mesh data="${name}" scale="Größe" color="0.2 0.4 Blau" shading="unlit"></gl-mesh>`, `s${k}`),
  );
  const { page, path } = await openFromDisk(t, body.join(''), files);
  assert.match(await noticeText(page), /from disk read "plain.csv".*Choose/);
  await choose(page, 'Choose files', Object.keys(files).map(path));
  for (const id of ['#s0', '#s1']) await assertCentre(page, BLUE, id);
  assert.deepEqual(await problemsOf(page), []);
});

test('a model asks for its side files in turn', async (t) => {
  const files = objWithSideFiles(PNG);
  const { page, path } = await openFromDisk(t, large(modelOf('square.obj')), files);
  for (const name of Object.keys(files)) {
    assert.ok((await noticeText(page)).includes(`"${name.split('/').at(-1)}"`), await noticeText(page));
    await drop(page, [path(name)]);
  }
  await assertCentre(page, BLUE);
  assert.deepEqual(await problemsOf(page), []);
});

for (const [way, handOver] of [
  ['chosen', (page, paths) => choose(page, 'Choose folder', paths)],
  ['dropped', drop],
])
  test(`a ${way} folder serves a model with its side files, among hundreds of others`, async (t) => {
    const others = Array.from({ length: 250 }, (_, k) => [`maps/${k}.txt`, '']);
    const files = { ...Object.fromEntries(others), ...objWithSideFiles(PNG) };
    const { page, path } = await openFromDisk(t, large(modelOf('square.obj')), files);
    await handOver(page, [path('')]);
    await assertCentre(page, BLUE);
    assert.deepEqual(await problemsOf(page), []);
  });

test('one file never stands in for two of the same name', async (t) => {
  const body =
    large(textured('a/wood.svg') + textured('b/wood.svg').replace('>', ' position="9 0 0">')) +
    large(textured('b/wood.svg'), 'b');
  const { page, path } = await openFromDisk(t, body, { 'a/wood.svg': RED, 'b/wood.svg': GREEN });
  await drop(page, [path('a/wood.svg')]);
  assert.match(await noticeText(page), /share a name.*folder/);
  await drop(page, [path('')]);
  await assertCentre(page, [255, 0, 0]);
  await assertCentre(page, [0, 255, 0], '#b');
});

test('a small scene offers the buttons once its notice is opened', async (t) => {
  const { page, path } = await openFromDisk(t, sceneOf(textured('a.png'), 'width="150" height="100"'), {
    'a.png': PNG,
  });
  await page.click('gl-scene >>> ::-p-text(Error)');
  await choose(page, 'Choose files', [path('a.png')]);
  await assertCentre(page, BLUE);
});

test('useFiles serves a page on the web, and a newer file replaces the older', async (t) => {
  const { url } = await startServer(t, { routes: { '/': pageOf(sceneOf(textured('a.svg'))) } });
  const page = await openPage(t, url, { allow: ['http-status'] });
  for (const [text, color] of [
    [RED, [255, 0, 0]],
    [GREEN, [0, 255, 0]],
  ]) {
    const paths = await page.$eval(
      'gl-scene',
      (scene, text) => scene.useFiles([new File([text], 'a.svg', { type: 'image/svg+xml' })]),
      text,
    );
    await whenReady(page);
    assert.deepEqual(paths, ['a.svg']);
    await assertCentre(page, color);
  }
});

test('a function given to useFiles answers for URLs, and what it denies is not requested', async (t) => {
  const routes = { '/': pageOf(sceneOf('')), '/served.png': PNG };
  const { url, requests } = await startServer(t, { routes });
  const page = await openPage(t, url, { allow: ['not-supplied'] });
  const show = async (markup) => {
    await page.$eval('gl-scene', (scene, markup) => (scene.innerHTML = markup), markup);
    await whenReady(page);
  };
  await page.$eval(
    'gl-scene',
    (scene, text) =>
      scene.useFiles((url) => {
        if (url.includes('denied')) return null;
        if (url.endsWith('/a.svg')) return new Blob([text], { type: 'image/svg+xml' });
      }),
    GREEN,
  );
  await show(textured('a.svg'));
  await assertCentre(page, [0, 255, 0]);
  await show(textured('served.png'));
  await assertCentre(page, BLUE);
  for (const markup of [
    textured('denied.png'),
    textured('denied.mp4'),
    '<gl-mesh src="denied.glb"></gl-mesh>',
  ]) {
    await show(markup);
    assert.deepEqual(
      (await problemsOf(page)).map(({ code }) => code),
      ['not-supplied'],
    );
  }
  assert.doesNotMatch(JSON.stringify(requests), /denied/);
});
