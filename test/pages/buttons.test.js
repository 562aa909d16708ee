import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { openPage, SCRIPT_ON_DISK, whenReady, writeFiles } from '../support/pages.js';
import { drawn, fragmentOf, handout, ON_DISK, openPlayground, served } from '../support/playground.js';

const WINDOW = { width: 480, height: 360 };
const CUBE = '<gl-mesh color="red" shading="unlit"></gl-mesh>';

function open(t, body, options) {
  const html = `<!doctype html><script src="${SCRIPT_ON_DISK}"></script><body style="margin:0">${body}`;
  return openPage(t, join(writeFiles(t, { 'page.html': html }), 'page.html'), {
    viewport: WINDOW,
    ...options,
  });
}

const part = (name) => `gl-scene >>> [part~="${name}"]`;

const boxOf = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

const shownButtons = (page) =>
  page.$$eval(part('button'), (buttons) =>
    buttons.filter((button) => button.offsetWidth).map((button) => button.getAttribute('aria-label')),
  );

/** Does something, and waits until the scene has followed it into fullscreen or out. */
async function toggleFullscreen(page, act = () => page.click(part('fullscreen'))) {
  await page.evaluate(() => {
    window.changed = new Promise((resolve) => addEventListener('fullscreenchange', resolve, { once: true }));
  });
  await act();
  await page.evaluate(() => window.changed);
  await whenReady(page);
}

/** What the window shows at a point, with all that lies over and under the picture. */
async function colorAt(page, x, y) {
  const png = await page.screenshot({ encoding: 'base64', captureBeyondViewport: false });
  return page.evaluate(
    async (png, x, y) => {
      const context = document.createElement('canvas').getContext('2d');
      const blob = await (await fetch(`data:image/png;base64,${png}`)).blob();
      context.drawImage(await createImageBitmap(blob), -x, -y);
      return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
    },
    png,
    x,
    y,
  );
}

test('the buttons follow the attribute, work by keyboard, keep their events and are not printed', async (t) => {
  const page = await open(t, `<a href="#left"><gl-scene controls buttons>${CUBE}</gl-scene></a>`);
  const set = async (words) => {
    await page.$eval('gl-scene', (scene, words) => (scene.buttons = words), words);
    await whenReady(page);
    return shownButtons(page);
  };
  const eye = () => page.$eval('gl-scene', (scene) => scene.camera.eye);
  assert.deepEqual(await shownButtons(page), ['Full screen', 'Reset the view']);
  assert.deepEqual(await set(null), []);
  assert.deepEqual(await set(true), ['Full screen', 'Reset the view']);
  assert.deepEqual(await set(false), []);
  assert.deepEqual(await set('reset fullscreen reset'), ['Reset the view', 'Full screen']);

  const home = await eye();
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ['click', 'keydown'])
      addEventListener(type, ({ key }) => window.heard.push(key ?? type));
  });
  await page.focus('gl-scene >>> canvas');
  await page.keyboard.press('ArrowLeft');
  await whenReady(page);
  assert.notDeepEqual(await eye(), home);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  assert.deepEqual(await eye(), home);
  await page.click(part('reset'));
  assert.deepEqual(await page.evaluate(() => [location.hash, ...window.heard]), ['', 'Tab']);

  await page.emulateMediaType('print');
  assert.deepEqual(await shownButtons(page), []);
});

test('a button that the device cannot serve is not shown', async (t) => {
  const page = await open(t, `<gl-scene buttons="fullscreen reset">${CUBE}</gl-scene>`, {
    beforeLoad: () => Object.defineProperty(document, 'fullscreenEnabled', { value: false }),
  });
  assert.deepEqual(await shownButtons(page), ['Reset the view']);
});

test('on a touch screen they are 44 px, and nothing lies under them', async (t) => {
  const plot = `<gl-axes><gl-mesh equation="z = x*y" color="viridis(z)"></gl-mesh></gl-axes>`;
  const scene = (size, inside) =>
    `<gl-scene ${size} buttons="fullscreen reset save" controls>${inside}</gl-scene>`;
  const page = await open(
    t,
    scene('width="360" height="200"', plot) +
      scene('width="240" height="200"', plot) +
      scene(
        'width="300" height="100"',
        `<gl-slider name="a"></gl-slider><gl-mesh rotation="0 t a" color="nothing"></gl-mesh>`,
      ),
    { viewport: { width: 400, height: 500, hasTouch: true }, allow: ['unknown-name'] },
  );
  const found = await page.$$eval('gl-scene', (scenes) =>
    scenes.map((scene) => {
      const boxes = (root, selector) =>
        [...root.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
      const buttons = boxes(scene.shadowRoot, '[part~=button]');
      const others = [
        ...boxes(scene.shadowRoot, '.legend, [part=axes] rect, [part=pause], [part=notice]:not(:empty)'),
        ...boxes(scene, 'gl-slider'),
      ];
      const { right, bottom } = scene.getBoundingClientRect();
      return {
        sizes: buttons.flatMap(({ width, height }) => [width, height]),
        inside: buttons.every((box) => box.right <= right && box.bottom <= bottom),
        hasOthers: others.length >= 3,
        clear: others.every((box) => buttons.every(({ left }) => box.right <= left)),
      };
    }),
  );
  for (const each of found)
    assert.deepEqual(each, { sizes: Array(6).fill(44), inside: true, hasOthers: true, clear: true });
});

test('fullscreen keeps the background, the labels and the inputs, and leaving restores the page', async (t) => {
  const page = await open(
    t,
    `<div style="height:600px"></div>
    <main style="background:rgb(0 0 200)"><figure style="margin:0;background:rgb(200 0 0 / 0.5)">
      <label>Shift <input name="shift" type="range" min="0" max="4" value="0"></label>
      <gl-slider name="size" min="1" max="3" step="1" value="1"></gl-slider>
      <select name="paint"><option>red</option><option>lime</option></select>
      <label><input name="shown" type="checkbox" checked> Shown</label>
      <input name="secret" type="hidden" value="0"><input name="other">
      <gl-scene buttons="fullscreen" width="200" height="150" eye="0 0 10">
        <gl-mesh color="paint" shading="unlit" position="shift secret 0" scale="size" visible="shown"></gl-mesh>
        <gl-label position="0 0 0">Origin</gl-label>
      </gl-scene>
    </figure></main>`,
  );
  await page.evaluate(() => {
    scrollTo(0, 9999);
    window.heard = [];
    addEventListener('change', ({ target }) => window.heard.push(target.name));
  });
  const state = () => page.evaluate(() => [scrollY, document.body.innerHTML]);
  const before = [await state(), await boxOf(page, 'gl-scene')];

  await toggleFullscreen(page);
  assert.deepEqual(await shownButtons(page), ['Leave full screen']);
  const [canvas, dock, label] = await Promise.all(
    [part('canvas'), part('dock'), 'gl-label'].map((selector) => boxOf(page, selector)),
  );
  const screen = await page.evaluate(() => [innerWidth, innerHeight]);
  assert.deepEqual([canvas.width, dock.bottom], screen);
  assert.ok(Math.abs(canvas.bottom - dock.top) < 1);
  assert.ok(Math.abs(label.top + label.height / 2 - canvas.height / 2) < 1);
  for (const y of [2, screen[1] - 2])
    assert.ok((await colorAt(page, 2, y)).every((level, k) => Math.abs(level - [100, 0, 100][k]) <= 1));
  assert.deepEqual(
    await page.$$eval(`${part('dock')} label`, (rows) =>
      rows.map((row) => row.querySelector('span').textContent),
    ),
    ['Shift', 'size', 'paint', 'Shown'],
  );

  for (const range of await page.$$(`${part('dock')} [type=range]`)) await range.press('ArrowRight');
  await page.select(`${part('dock')} select`, 'lime');
  await whenReady(page);
  // The cube now spans x from 0 to 2, and its front is 9 from the eye.
  const x = canvas.width / 2 + ((1.8 / 9 / Math.tan(Math.PI / 8)) * canvas.height) / 2;
  assert.deepEqual(await colorAt(page, Math.round(x), Math.round(canvas.height / 2)), [0, 255, 0]);
  await page.click(`${part('dock')} [type=checkbox]`);
  assert.deepEqual(await page.evaluate(() => window.heard), ['shift', 'size', 'paint', 'shown']);
  await page.$eval('gl-slider', (slider) => (slider.value = 3));
  await whenReady(page);
  assert.deepEqual(
    await page.$$eval(`${part('dock')} input`, (inputs) =>
      inputs.map(({ type, value, checked }) => (type === 'range' ? value : checked)),
    ),
    ['1', '3', false],
  );

  await toggleFullscreen(page);
  assert.deepEqual([await state(), await boxOf(page, 'gl-scene')], before);
  assert.equal(await page.$(`${part('dock')}`), null);

  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await page.evaluate(() => {
    document.documentElement.style.colorScheme = 'light dark';
    for (const box of document.querySelectorAll('main, figure')) box.style.background = '';
  });
  const paper = await colorAt(page, 470, 2);
  await toggleFullscreen(page);
  assert.deepEqual(await colorAt(page, 2, 2), paper);
  await toggleFullscreen(page, () => page.$eval('gl-scene', (scene) => document.body.append(scene)));
  assert.deepEqual(await shownButtons(page), ['Full screen']);
});

test('a fullscreen button that is added in fullscreen offers to leave', async (t) => {
  const page = await open(t, `<gl-scene>${CUBE}</gl-scene>`);
  await toggleFullscreen(page, () => page.$eval('gl-scene', (scene) => scene.requestFullscreen()));
  await page.$eval('gl-scene', (scene) => (scene.buttons = 'fullscreen'));
  await whenReady(page);
  assert.deepEqual(await shownButtons(page), ['Leave full screen']);
});

test("the playground's preview from disk, and its <iframe> line on another site, may use them", async (t) => {
  const link = fragmentOf(
    `<gl-scene buttons="fullscreen ar vr" ar-src="https://a.example/a.usdz">${CUBE}</gl-scene>`,
  );
  async function assertAllowed(frame) {
    await frame.waitForSelector(part('fullscreen'), { visible: true });
    assert.deepEqual(
      await frame.$eval('gl-scene', ({ arSrc }) => [
        arSrc,
        document.featurePolicy.allowsFeature('xr-spatial-tracking'),
      ]),
      ['https://a.example/a.usdz', true],
    );
  }
  await assertAllowed(await drawn(await openPlayground(t, ON_DISK, link)));
  const { text } = await handout(await openPlayground(t, await served(t), link), '#embed');
  const post = await openPage(t, `${await served(t, { routes: { '/demo/post': text } })}/post`);
  await assertAllowed(await (await post.$('iframe')).contentFrame());
});
