import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { inflateSync } from 'node:zlib';
import { glb } from '../models/build.js';
import { ktx2 } from '../models/compressed.js';
import {
  assertCentre,
  BLUE,
  gltfWithSideFiles,
  modelOf,
  objWithSideFiles,
  pageOf,
  sceneOf,
  textured,
} from '../support/figures.js';
import { newPage, openPage, pixelAt, whenReady, writeFiles } from '../support/pages.js';
import {
  ANY,
  download,
  drawn,
  drop,
  fixture,
  fragmentOf,
  handout,
  markupOf,
  menuItem,
  ON_DISK,
  openPlayground,
  saveAs,
  served,
  textOf,
  untilSaid,
  write,
} from '../support/playground.js';
import { STAND_INS, texturedSquare } from '../support/stand-ins.js';

const PNG = STAND_INS['.png'];
const { markup: FIGURE, fragment: FIGURE_LINK } = fixture('link-1');
const scene = (id, content) => sceneOf(content, `id="${id}" width="64" height="64"`);

/** Opens a downloaded page with the network off. It may ask for nothing but itself. */
async function openOffline(t, path) {
  const page = await newPage(t);
  const requests = [];
  page.on('request', (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.setOfflineMode(true);
  await page.goto(pathToFileURL(path).href);
  await page.waitForSelector('gl-scene');
  await whenReady(page);
  assert.deepEqual(requests, [pathToFileURL(path).href]);
  return page;
}

test('the snippet is the markup as written, in a <div> with no blank line, and draws', async (t) => {
  const markup = `${FIGURE.replace(' alt=', '\n    controls alt=')}\n  \n<pre>a\n\nb</pre>`;
  const page = await openPlayground(t, await served(t), fragmentOf(markup));
  await page
    .browserContext()
    .overridePermissions(new URL(page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
  const { text } = await handout(page, '#snippet');
  const lines = `${FIGURE.replace(' alt=', '\n    controls alt=').replace('&amp;', '&')}<pre>a&#10;\nb</pre>`;
  assert.equal(text, `<div>\n<script src="gl-scene.full.js"></script>\n${lines}\n</div>`);
  assert.equal(await page.evaluate('navigator.clipboard.readText()'), text);

  const folder = writeFiles(t, { 'post.html': pageOf(text, '') });
  await page.click('#snippet');
  await page.waitForSelector('dialog[open]');
  await download(page, '#library', folder);
  await assertCentre(await openPage(t, join(folder, 'post.html')), BLUE);
});

test('the link and the <iframe> line carry the markup', async (t) => {
  const page = await openPlayground(t, await served(t), FIGURE_LINK);
  const [address, data] = (await handout(page, '#share')).text.split('#v1=');
  assert.equal(address, page.url().split('#')[0]);
  assert.equal(inflateSync(Buffer.from(data, 'base64url')).toString(), FIGURE);

  const { text } = await handout(page, '#embed');
  assert.match(text, /^<iframe [^\n]*title="Format 1"[^\n]*><\/iframe>$/);
  const post = await openPage(t, `${await served(t, { routes: { '/demo/post': pageOf(text, '') } })}/post`);
  const frame = await (await post.$('iframe')).contentFrame();
  await frame.waitForSelector('gl-scene');
  await whenReady(frame);
  await assertCentre(frame, BLUE);
  assert.ok(
    await frame.evaluate('document.documentElement.scrollHeight <= innerHeight'),
    'it fits its frame',
  );
});

test('the user is told what a link and a snippet cannot carry', async (t) => {
  const page = await openPlayground(t, await served(t), FIGURE_LINK);
  assert.doesNotMatch((await handout(page, '#share')).cautions, /no files|characters/);
  await drop(page, [join(writeFiles(t, { 'blue.png': PNG }), 'blue.png')]);
  const noise = Array.from({ length: 400 }, (_, k) => Math.sin(k)).join(' ');
  await write(page, `${sceneOf(textured('blue.png'))}<!-- ${noise} -->`);
  for (const button of ['#share', '#embed'])
    assert.match(
      (await handout(page, button)).cautions,
      /no files.*blue\.png[^]*only here[^]*characters long/,
    );
  assert.match((await handout(page, '#snippet')).cautions, /Upload blue\.png/);
  await write(page, `<!--${'\nlong line'.repeat(100_000)}-->`);
  await page.click('#share');
  await untilSaid(page, /at most 1,000,000 bytes.*Download HTML/);
});

test('a dropped table is used by name, after a reload too, and is in the download', async (t) => {
  const folder = writeFiles(t, { 'colours.csv': 'r,g,b\n0.2,0.4,0.8\n' });
  const page = await openPlayground(t, ON_DISK, fragmentOf(sceneOf('')), { allow: ANY });
  await drop(page, [join(folder, 'colours.csv')]);
  await untilSaid(page, /colours\.csv.*data="…"/);
  const markup = sceneOf('<gl-mesh data="colours.csv" color="r g b" shading="unlit"></gl-mesh>');
  await assertCentre(await write(page, markup), BLUE);
  await page.reload();
  await assertCentre(await drawn(page), BLUE);
  await assertCentre(await openOffline(t, await download(page, '#download', folder)), BLUE);
});

test('from disk, dropped files draw, and the download holds them with side files and decoders', async (t) => {
  const folder = writeFiles(t, {
    'draco.glb': await texturedSquare({ compressed: true }),
    'basis.glb': glb(ktx2('ETC1S')),
    'blue.png': PNG,
  });
  for (const [name, content] of Object.entries(objWithSideFiles(PNG))) {
    mkdirSync(dirname(join(folder, 'obj', name)), { recursive: true });
    writeFileSync(join(folder, 'obj', name), content);
  }
  const page = await openPlayground(t, ON_DISK, FIGURE_LINK);
  await drop(
    page,
    ['draco.glb', 'basis.glb', 'blue.png', 'obj'].map((name) => join(folder, name)),
  );
  const markup = [
    scene('obj', modelOf('obj/square.obj')),
    scene('draco', modelOf('draco.glb')),
    scene('basis', modelOf('basis.glb')),
    scene('image', textured('#picture')),
    '<img id="picture" src="blue.png" alt="">',
    FIGURE.replace('<gl-scene', '<gl-scene id="shader"'),
  ].join('\n');
  const assertDrawn = async (place) => {
    for (const id of ['#obj', '#draco', '#image', '#shader']) await assertCentre(place, BLUE, id);
    const [red, green] = await pixelAt(place, '#basis', 26, 26);
    assert.ok(red > 200 && green < 60, 'the top left quarter is red');
  };
  await assertDrawn(await write(page, markup));
  assert.deepEqual(page.violations, []);
  await assertDrawn(await openOffline(t, await download(page, '#download', writeFiles(t, {}))));
});

test('the download takes in files from the web, names those it cannot, and has no needless decoder', async (t) => {
  const routes = Object.fromEntries(
    Object.entries({ ...objWithSideFiles(PNG), 'blue.png': PNG }).map(([name, content]) => [
      `/demo/${name}`,
      (_, response) => response.end(content),
    ]),
  );
  const folder = await served(t, { routes });
  const page = await openPlayground(t, folder, fragmentOf(sceneOf(textured(`${folder}/blue.png`))));
  const path = await download(page, '#download', writeFiles(t, {}));
  assert.match(await textOf(page, '#status'), /works offline/);
  const html = readFileSync(path, 'utf8');
  assert.doesNotMatch(html, /'formats-decoders-(draco|basis)':/);
  assert.match(html, /reactive-element .*BSD-3-Clause/);

  await write(page, sceneOf(modelOf('square.obj')));
  await download(page, '#download', writeFiles(t, {}));
  assert.match(await textOf(page, '#status'), /without square\.obj, so it is not whole offline/);
  await assertCentre(await openOffline(t, path), BLUE);
});

test('the download names the side files that it lacks', async (t) => {
  const { json, bin } = gltfWithSideFiles();
  const obj = objWithSideFiles(PNG);
  const folder = writeFiles(t, {
    'model.gltf': json,
    'scene.bin': bin,
    'blue.png': PNG,
    'square.obj': obj['square.obj'],
    'square.mtl': obj['square.mtl'],
  });
  const page = await openPlayground(t, await served(t), fragmentOf(sceneOf(modelOf('model.gltf'))), {
    allow: ANY,
  });
  const resultWith = async (...names) => {
    await drop(
      page,
      names.map((name) => join(folder, name)),
    );
    await download(page, '#download', writeFiles(t, {}));
    return textOf(page, '#status');
  };
  assert.match(await resultWith('model.gltf'), /without scene\.bin, maps\/blue\.png, so/);
  assert.match(await resultWith('scene.bin'), /without maps\/blue\.png, so/);
  await write(page, sceneOf(modelOf('square.obj')));
  assert.match(await resultWith('square.obj'), /without square\.mtl, so/);
  assert.match(await resultWith('square.mtl'), /without maps\/blue\.png, so/);
  assert.match(await resultWith('blue.png'), /works offline/);
});

test('the PNG is the scene at twice its size', async (t) => {
  const markup = sceneOf('<gl-mesh shading="unlit" color="#3366cc"></gl-mesh>', 'width="80" height="50"');
  const page = await openPlayground(t, await served(t), fragmentOf(markup));
  const png = readFileSync(await saveAs(page, 'PNG', writeFiles(t, {})));
  const found = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(160, 100).getContext('2d');
      context.drawImage(image, 0, 0);
      return [image.width, image.height, ...context.getImageData(80, 50, 1, 1).data];
    },
    [...png],
  );
  assert.deepEqual(found, [160, 100, ...BLUE]);
  assert.equal(await markupOf(page), markup);
  await write(page, '<p>No scene</p>');
  await page.click('#save');
  await page.click(await menuItem(page, 'PNG'));
  await untilSaid(page, /no picture to save/);
});

test('from disk it saves a video, which a Cancel or an edit ends with a word', async (t) => {
  const markup = sceneOf('<gl-mesh shading="unlit"></gl-mesh>', 'width="160" height="60"');
  const page = await openPlayground(t, ON_DISK, fragmentOf(markup));
  const startVideo = async () => {
    await page.click('#save');
    await page.click(await menuItem(page, 'WebM'));
    const frame = await (await page.$('#preview iframe')).contentFrame();
    return frame.waitForSelector('gl-scene >>> [part=recording] button', { visible: true });
  };
  await (await startVideo()).evaluate((cancel) => cancel.click());
  await untilSaid(page, /Cancelled/);
  await startVideo();
  await write(page, markup.replace('160', '16').replace('60', '16'));
  await untilSaid(page, /scene changed before/);
  const path = await saveAs(page, 'MP4', writeFiles(t, {}));
  assert.match(path, /scene\.mp4$/);
  assert.equal(readFileSync(path).toString('latin1', 4, 8), 'ftyp');
});

test('a download holds the video encoder only where a button can ask for it', async (t) => {
  const page = await openPlayground(t, ON_DISK, fragmentOf(scene('plain', '<gl-mesh></gl-mesh>')));
  const saved = () => download(page, '#download', writeFiles(t, {}));
  assert.ok(!readFileSync(await saved(), 'utf8').includes('Mediabunny was loaded twice'));
  await write(page, sceneOf('<gl-mesh></gl-mesh>', 'width="64" height="64" buttons="save"'));
  const offline = await openPage(t, await saved());
  const type = await offline.$eval(
    'gl-scene',
    async (scene) => (await scene.toBlob({ type: 'video/webm', duration: 0.1 })).type,
  );
  assert.equal(type, 'video/webm');
});
