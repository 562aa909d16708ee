// What a scene fetches and when, what it shows meanwhile, and what it prints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { newPage, openPage, pixelAt, startServer, whenReady } from '../support/pages.js';

const HEAD = '<!doctype html><script src="/dist/gl-scene.js"></script>';
const FAR = '<div style="height:12000px"></div>';
const textured = (attributes, source) => `<gl-scene width="200" height="100" eye="0 0 5" ${attributes}>
  <gl-mesh shape="plane" scale="99" shading="unlit"><gl-texture ${source}></gl-texture></gl-mesh></gl-scene>`;

/** A route for an image of one colour, as a BMP of 4 × 1 pixels, that answers once `gate` resolves. */
const image =
  ([red, green, blue], gate) =>
  async (_, response) => {
    const file = Buffer.alloc(66)
      .fill(Buffer.from([blue, green, red]), 54)
      .fill('BM', 0, 2);
    for (const [at, value] of [
      [2, 66],
      [10, 54],
      [14, 40],
      [18, 4],
      [22, 1],
      [26, 0x180001],
    ])
      file.writeUInt32LE(value, at);
    await gate;
    response.setHeader('Content-Type', 'image/bmp').end(file);
  };

async function visit(t, html, routes) {
  const server = await startServer(t, { routes: { '/': HEAD + html, ...routes } });
  const page = await newPage(t);
  await page.goto(server.url, { waitUntil: 'domcontentloaded' });
  return { page, images: () => server.requests.filter((path) => path.endsWith('.bmp')).sort() };
}

test('a scene far below the fold fetches no file until it comes near, unless it is eager', async (t) => {
  const { page, images } = await visit(
    t,
    FAR +
      textured('poster="/poster.bmp"', 'src="/lazy.bmp"') +
      textured('loading="eager"', 'src="/eager.bmp"'),
    { '/lazy.bmp': image([0, 0, 255]), '/eager.bmp': image([0, 255, 0]), '/poster.bmp': image([255, 0, 0]) },
  );
  await page.waitForNetworkIdle();
  assert.deepEqual(images(), ['/eager.bmp']);
  await page.$eval('gl-texture', (texture) => {
    texture.closest('gl-scene').scrollIntoView();
    return new Promise((resolve) =>
      texture.addEventListener('load', () => requestAnimationFrame(() => setTimeout(resolve))),
    );
  });
  assert.deepEqual(await pixelAt(page), [0, 0, 255, 255]);
});

test('the poster shows until the scene is drawn with its files', async (t) => {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const { page } = await visit(t, textured('poster="/poster.bmp"', 'src="/slow.bmp"'), {
    '/slow.bmp': image([0, 0, 255], gate),
    '/poster.bmp': image([255, 0, 0]),
  });
  const showing = () =>
    page.$eval('gl-scene', ({ shadowRoot }) => ({
      poster: shadowRoot.querySelector('[part=poster]')?.offsetWidth ?? 0,
      canvas: getComputedStyle(shadowRoot.querySelector('canvas')).opacity,
    }));
  await page.waitForFunction(() => {
    const scene = document.querySelector('gl-scene');
    return scene.stats.drawCalls && scene.shadowRoot.querySelector('[part=poster]')?.naturalWidth;
  });
  assert.deepEqual(await showing(), { poster: 200, canvas: '0' });
  release();
  await page.$eval('gl-scene', (scene) => scene.ready);
  assert.deepEqual(await showing(), { poster: 0, canvas: '1' });
  assert.deepEqual(await pixelAt(page), [0, 0, 255, 255]);
});

test('a scene is drawn once its end tag has come, and not before, while the page still loads', async (t) => {
  let response;
  const { url } = await startServer(t, {
    routes: {
      '/': (_, each) =>
        (response = each.setHeader('Content-Type', 'text/html; charset=utf-8')).write(
          `${HEAD}<gl-scene><gl-mesh></gl-mesh>`,
        ),
    },
  });
  const page = await newPage(t);
  const loaded = page.goto(url);
  await page.waitForFunction(() => document.querySelector('gl-mesh'));
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  assert.equal(await page.$eval('gl-scene', (scene) => scene.stats.drawCalls), 0);
  response.write('</gl-scene>\n');
  await page.waitForFunction(() => document.querySelector('gl-scene').stats.drawCalls);
  response.end();
  await loaded;
});

/** The first pixel of each colour image in a PDF. */
function imageColors(bytes) {
  const text = Buffer.from(bytes).toString('latin1');
  return [...text.matchAll(/\/Subtype \/Image(?:(?!endobj)[^])*?\/Length (\d+)>> stream\n/g)]
    .filter(([header]) => header.includes('/FlateDecode') && !header.includes('/DeviceGray'))
    .map(({ 0: header, 1: length, index }) => {
      const start = index + header.length;
      return [...inflateSync(bytes.subarray(start, start + +length)).subarray(0, 3)].join(' ');
    });
}

test('printing without scrolling draws 20 scenes, and prints the poster or alt of those that need a download', async (t) => {
  const colors = Array.from({ length: 20 }, (_, k) => `${10 + 10 * k} 100 ${250 - 10 * k}`);
  const scenes = colors.map(
    (color, k) => `<gl-scene height="${300 + k}" eye="0 0 5"><gl-mesh shape="plane" scale="99" shading="unlit"
    color="rgb(${color})" ${k % 2 ? 'rotation="0 0 t"' : ''}></gl-mesh><gl-mesh scale="0.5" position="0 0 1" shape="${k % 3 ? 'cube' : 'teapot'}">
    <gl-texture pattern="checker"></gl-texture></gl-mesh></gl-scene>`,
  );
  const viewed = `<gl-scene id="viewed"><gl-mesh id="cube"></gl-mesh></gl-scene><gl-matrix for="cube"></gl-matrix>
    <gl-view for="viewed" show="frustum" background="rgb(1 2 3)"></gl-view>`;
  const { page, images } = await visit(
    t,
    `<title>Handout</title>${scenes.join('')}${viewed}${textured('poster="/poster.bmp"', 'src="/a.bmp"')}${textured('alt="A crate"', 'src="/b.bmp"')}
    <script>
      const altOf = () => document.querySelector('[alt]').shadowRoot.querySelector('[part=alt]');
      addEventListener('beforeprint', () => (window.printedAlt = altOf()?.offsetHeight && altOf().textContent));
      window.altOf = altOf;
    </script>`,
    { '/poster.bmp': image([255, 0, 0]) },
  );
  await page.waitForNetworkIdle();
  const printed = imageColors(await page.pdf());
  assert.deepEqual(
    [...colors, '255 0 0', '1 2 3'].filter((color) => !printed.includes(color)),
    [],
  );
  assert.deepEqual(await page.evaluate(() => [window.printedAlt, window.altOf()]), ['A crate', null]);
  assert.deepEqual(images(), ['/poster.bmp']);
});

test('the poster outlasts a model that fails, with no label over it, and goes when one shows', async (t) => {
  const { url } = await startServer(t, {
    routes: {
      '/': `${HEAD}<gl-scene poster="/poster.bmp"><gl-mesh src="/gone.obj"></gl-mesh><gl-label>a</gl-label></gl-scene>`,
      '/poster.bmp': image([255, 0, 0]),
      '/here.obj': (_, response) => response.end('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'),
    },
  });
  const page = await openPage(t, url, { allow: ['http-status'] });
  const showing = () =>
    page.$eval('gl-scene', ({ shadowRoot, lastChild }) => ({
      poster: !!shadowRoot.querySelector('[part=poster]'),
      notice: shadowRoot.querySelector('[part=notice]').offsetHeight > 0,
      label: getComputedStyle(lastChild).visibility,
    }));
  assert.deepEqual(await showing(), { poster: true, notice: true, label: 'hidden' });
  await page.$eval('gl-mesh', (mesh) => (mesh.src = '/here.obj'));
  await whenReady(page);
  assert.deepEqual(await showing(), { poster: false, notice: false, label: 'visible' });
});

test('a label stays on its point when paper gives the scene another shape', async (t) => {
  const { page } = await visit(
    t,
    `<style>body { margin: 0 } @media print { gl-scene { width: 200px; height: 300px } }</style>
    <gl-scene width="400" height="200" eye="0 0 5" projection="orthographic" frustum="-2 2 -1 1">
    <gl-mesh></gl-mesh><gl-label position="1 0.5 0">a</gl-label></gl-scene>`,
  );
  await whenReady(page);
  // No picture is drawn for the printed layout.
  await page.evaluate(() => (window.requestAnimationFrame = () => 0));
  await page.emulateMediaType('print');
  const { x, y, width, height } = await (await page.$('gl-label')).boundingBox();
  assert.deepEqual([x + width / 2, y + height / 2].map(Math.round), [150, 125]);
});
