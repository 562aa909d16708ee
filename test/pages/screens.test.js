// Scenes on real screens: pixel ratios, phones, touch, slides, hidden tabs and readers who want less motion.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newPage, openPage, startServer, whenReady } from '../support/pages.js';

const HEAD =
  '<!doctype html><meta name="viewport" content="width=device-width"><script src="/dist/gl-scene.js"></script>';
const PHONE = { width: 360, height: 640, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const TURNING = '<gl-scene width="200" height="100"><gl-mesh rotation="0 30*t 0"></gl-mesh></gl-scene>';

async function open(t, html, viewport) {
  const { url } = await startServer(t, { routes: { '/': HEAD + html } });
  return openPage(t, url, { viewport });
}

const frames = (page) =>
  page.evaluate(async () => {
    for (let count = 4; count--;)
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  });
const sizes = (page) =>
  page.$$eval('gl-scene', (scenes) =>
    scenes.map((scene) => {
      const canvas = scene.shadowRoot.querySelector('canvas');
      const { width, height } = scene.getBoundingClientRect();
      return { shown: [width, height], drawn: [canvas.width, canvas.height] };
    }),
  );
const cameraOf = (page) => page.$eval('gl-scene', async (scene) => (await scene.ready, scene.camera));
const near = (actual, expected, tolerance) =>
  assert.ok(
    actual.every((value, k) => Math.abs(value - expected[k]) <= tolerance),
    `${actual} is not ${expected}`,
  );

/** The colours in a screenshot, each with the number of its pixels. */
const colorsOnScreen = async (page, clip) =>
  page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const colors = {};
      for (let k = 0; k < data.length; k += 4)
        colors[data.slice(k, k + 3)] = (colors[data.slice(k, k + 3)] ?? 0) + 1;
      return colors;
    },
    await page.screenshot({ clip, encoding: 'base64', captureBeyondViewport: false }),
  );

/** Puts fingers down at `from`, moves them evenly to `to`, 10 ms a move, and lifts them after `rest` seconds. */
async function touch(page, from, to, rest = 0.2) {
  const session = await page.createCDPSession();
  let timestamp = Date.now() / 1000 - 0.06 - rest;
  const send = (type, touchPoints, after = 0.01) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (timestamp += after) });
  const at = (share) =>
    from.map(([x, y], id) => ({ id, x: x + (to[id][0] - x) * share, y: y + (to[id][1] - y) * share }));
  await send('touchStart', at(0));
  for (let step = 1; step <= 5; step++) await send('touchMove', at(step / 5));
  await send('touchEnd', [], rest);
  await frames(page);
}

const STRIPES = `<body style="margin:0;display:flex;background:#fff">${[
  ['red', 301.5],
  ['lime', 99.25],
  ['blue', 99.25],
]
  .map(([color, width]) => `<gl-scene width="${width}" height="80" background="${color}"></gl-scene>`)
  .join('')}`;

for (const ratio of [1, 1.25, 2, 3])
  test(`at a pixel ratio of ${ratio}, scenes have full resolution, no blank edge and no neighbour's pixels`, async (t) => {
    const page = await open(t, STRIPES, { width: 600, height: 200, deviceScaleFactor: ratio });
    for (const { shown, drawn } of await sizes(page))
      near(
        drawn,
        shown.map((side) => side * Math.min(ratio, 2)),
        0.5,
      );
    const colors = await colorsOnScreen(page, { x: 0, y: 0, width: 500, height: 80 });
    const pure = ['255,0,0', '0,255,0', '0,0,255'].reduce((sum, color) => sum + colors[color], 0);
    // An emulated ratio scales the page after layout, which blends the column where two scenes meet.
    assert.ok(pure >= (500 * ratio - (ratio % 1 ? 2 : 0)) * 80 * ratio, JSON.stringify(colors));
    assert.equal(colors['255,255,255'], undefined);
  });

test('zooming the browser draws at the new ratio', async (t) => {
  const page = await open(t, '<gl-scene width="200" height="100"><gl-mesh></gl-mesh></gl-scene>', {
    width: 600,
    height: 300,
  });
  for (const [ratio, width] of [
    [1.25, 480],
    [1, 600],
    [2, 300],
    [0.5, 1200],
  ]) {
    await page.setViewport({ width, height: width / 2, deviceScaleFactor: ratio });
    await frames(page);
    assert.deepEqual((await sizes(page))[0].drawn, [200 * ratio, 100 * ratio]);
  }
});

test('on a phone, scenes keep their shape and the page does not scroll sideways', async (t) => {
  const page = await open(
    t,
    `<body style="margin:0"><gl-scene></gl-scene><gl-scene width="720" height="400"></gl-scene>
    <div style="display:grid"><div><gl-scene width="720" height="400"></gl-scene></div></div><table><td><gl-scene></gl-scene></table>`,
    PHONE,
  );
  const [plain, sized, inGrid] = await sizes(page);
  assert.deepEqual(plain, { shown: [360, 270], drawn: [720, 540] });
  near([...sized.shown, ...inGrid.shown], [360, 200, 360, 200], 0.05);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

const touchable = (controls) => `<body style="margin:0;height:4000px">
  <gl-scene height="300" eye="0 0 5" controls="${controls}"><gl-mesh shape="plane" rotation="0 -45 0"></gl-mesh></gl-scene>`;

test('a vertical swipe scrolls the page and leaves the camera', async (t) => {
  const page = await open(t, touchable(''), PHONE);
  await touch(page, [[180, 280]], [[185, 130]]);
  assert.ok((await page.evaluate(() => scrollY)) > 50);
  assert.deepEqual((await cameraOf(page)).eye, [0, 0, 5]);
  assert.match(await page.$eval('gl-scene >>> [part=hint]', (hint) => hint.textContent), /Pinch/);
});

test('a sideways swipe orbits, two fingers pinch and pan, and the page stays', async (t) => {
  const page = await open(t, touchable(''), PHONE);
  await touch(
    page,
    [
      [140, 150],
      [220, 150],
    ],
    [
      [100, 150],
      [260, 150],
    ],
  );
  near((await cameraOf(page)).eye, [0, 0, 2.5], 0.05);
  await touch(
    page,
    [
      [140, 250],
      [220, 250],
    ],
    [
      [140, 100],
      [220, 100],
    ],
  );
  near((await cameraOf(page)).target, [0, -2.5 * Math.tan(Math.PI / 8), 0], 0.05);
  await page.$eval('gl-scene', (scene) => (scene.eye = '0 0 5'));
  await touch(page, [[100, 150]], [[250, 150]]);
  near((await cameraOf(page)).eye, [-5, 0, 0], 1e-6);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);
});

test('a flick of a finger runs on, and a double tap beside the mesh resets', async (t) => {
  const page = await open(t, touchable(''), PHONE);
  await touch(page, [[100, 150]], [[250, 150]], 0);
  await page.waitForFunction(() => document.querySelector('gl-scene').camera.eye[2] < -4);
  const session = await page.createCDPSession();
  const start = Date.now() / 1000;
  for (const [k, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries())
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: k % 2 ? [] : [{ x: 30, y: 30 }],
      timestamp: start + k * 0.06,
    });
  await page.waitForFunction(() => `${document.querySelector('gl-scene').camera.eye}` === '0,0,5');
});

test('a hint invites the reader to each scene that comes into sight, until one has been turned', async (t) => {
  const scene = (controls) =>
    `<gl-scene height="100" controls="${controls}" style="margin-bottom:2000px"><gl-mesh position="0 0 -3"></gl-mesh></gl-scene>`;
  const { url } = await startServer(t, {
    routes: { '/': HEAD + ['on', 'look', 'off', 'on'].map(scene).join('') },
  });
  const page = await newPage(t);
  const session = await page.createCDPSession();
  await page.goto('about:blank');
  await session.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await page.goto(url);
  await whenReady(page);
  const hints = async (shown) => {
    await page.$$eval('gl-scene', (scenes, k) => scenes[k].scrollIntoView(), shown);
    await frames(page);
    return page.$$eval('gl-scene', (scenes) =>
      scenes.map(({ shadowRoot }) => {
        const hint = shadowRoot.querySelector('[part=hint]');
        return hint?.checkVisibility({ opacityProperty: true }) ? hint.textContent : '';
      }),
    );
  };
  assert.deepEqual(await hints(0), ['Drag to turn', '', '', '']);
  await page.emulateMediaType('print');
  assert.deepEqual(await hints(0), ['', '', '', '']);
  await page.emulateMediaType('screen');
  await page.$eval('gl-scene >>> [part=hint]', (hint) => hint.getAnimations()[0].finish());
  // As a carousel would.
  await page.$eval('[controls=look]', (scene) => scene.nextSibling.before(scene));
  assert.deepEqual(await hints(1), ['', 'Drag to look around', '', '']);
  await page.mouse.move(50, 50);
  await page.mouse.down();
  await page.mouse.move(90, 50);
  await page.mouse.up();
  await whenReady(page);
  for (const shown of [2, 3, 0]) assert.deepEqual(await hints(shown), ['', '', '', '']);
});

test('controls="capture" takes a vertical swipe too', async (t) => {
  const page = await open(t, touchable('capture'), PHONE);
  await touch(page, [[180, 250]], [[180, 150]]);
  near((await cameraOf(page)).eye, [0, -5 * Math.sin(Math.PI / 3), 2.5], 1e-6);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

const SLIDE = `<section><gl-scene width="400" height="200" eye="0 0 5" controls style="margin:auto">
  <gl-mesh position="2 1 0" rotation="0 0 t" shape="plane" onclick="window.hits = (window.hits ?? 0) + 1"></gl-mesh></gl-scene></section>`;
const DECK = `<link rel="stylesheet" href="/node_modules/reveal.js/dist/reveal.css">
  <div class="reveal"><div class="slides">${SLIDE.repeat(6)}</div></div>
  <script src="/node_modules/reveal.js/dist/reveal.js"></script>
  <script>window.started = Reveal.initialize({ width: 500, height: 300, margin: 0, scrollActivationWidth: 0 })</script>`;

test('in reveal.js, a scene is sharp, takes clicks, drags and keys, and leaves the slide alone', async (t) => {
  const page = await open(t, DECK, { width: 1000, height: 600, hasTouch: true });
  const slide = () => page.evaluate(() => window.Reveal.getIndices().h);
  await page.evaluate(() => window.started);
  await frames(page);
  assert.deepEqual((await sizes(page))[0], { shown: [800, 400], drawn: [800, 400] });

  const unit = 200 / (5 * Math.tan(Math.PI / 8));
  await page.mouse.click(300, 300);
  await page.mouse.click(500 + 2 * unit, 300 - unit);
  await page.waitForFunction(() => window.hits === 1);

  await touch(page, [[600, 300]], [[400, 300]]);
  near((await cameraOf(page)).eye, [5, 0, 0], 1e-6);
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(600, 300, { steps: 2 });
  await page.mouse.up();
  near((await cameraOf(page)).eye, [0, 0, 5], 1e-6);
  for (const key of ['ArrowRight', 'Space']) await page.keyboard.press(key);
  assert.equal(await slide(), 0);

  await touch(page, [[600, 30]], [[300, 30]]);
  assert.equal(await slide(), 1, 'a swipe beside the scene changes the slide');
  await page.evaluate(() => window.Reveal.slide(5));
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  await frames(page);
  assert.deepEqual((await sizes(page))[5].drawn, [800, 400]);
  await page.setViewport({ width: 750, height: 450, hasTouch: true });
  await frames(page);
  assert.deepEqual((await sizes(page))[5], { shown: [600, 300], drawn: [600, 300] });
});

test('a hidden tab draws nothing, and ready still resolves there', async (t) => {
  const page = await open(
    t,
    `${TURNING}<script>
    const log = [];
    document.querySelector('gl-scene').addEventListener('gl-frame', () => log.push(document.hidden));
    window.log = log;</script>`,
  );
  const other = await newPage(t);
  await other.bringToFront();
  await page.waitForFunction(() => document.hidden, { polling: 20 });
  await frames(other);
  assert.equal(await page.evaluate(() => window.log.includes(true)), false);
  await page.$eval('gl-scene', (scene) => ((scene.background = 'red'), scene.ready));
  assert.equal(await page.evaluate(() => window.log.filter(Boolean).length), 1);
  await page.bringToFront();
  await page.waitForFunction(() => window.log.at(-1) === false);
});

test('motion starts paused for a reader who asks for less, and can be played', async (t) => {
  const { url } = await startServer(t, { routes: { '/': HEAD + TURNING } });
  const page = await newPage(t);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(url);
  await whenReady(page);
  await frames(page);
  assert.equal(await page.$eval('gl-scene', (scene) => scene.currentTime), 0);
  const button = await page.$('gl-scene >>> [part=pause]');
  assert.deepEqual(
    await button.evaluate((element) => [element.textContent, getComputedStyle(element).opacity]),
    ['Play', '1'],
  );
  await button.click();
  await page.waitForFunction(() => document.querySelector('gl-scene').currentTime > 0);
});

test('a double click resets the camera, and a drag that follows a click does not', async (t) => {
  const page = await open(t, touchable(''));
  await page.mouse.click(100, 100);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.move(250, 100);
  await page.mouse.up({ clickCount: 2 });
  near((await cameraOf(page)).eye, [-5, 0, 0], 1e-6);
  await page.mouse.click(100, 100, { count: 2 });
  assert.deepEqual((await cameraOf(page)).eye, [0, 0, 5]);
});

test('a vertical swipe over a slider leaves its value alone, and a tap or a sideways one sets it', async (t) => {
  const page = await open(
    t,
    `<body style="margin:0;height:4000px"><gl-slider name="a" style="position:absolute;top:200px;width:100%"></gl-slider>
    <script>heard = []; for (const type of ['input', 'change']) addEventListener(type, () => heard.push(type))</script>`,
    PHONE,
  );
  const take = () => page.$eval('gl-slider', ({ value }) => [value, window.heard.splice(0)]);
  const { x, y, width, height } = await (await page.$('gl-slider >>> input')).boundingBox();
  const [left, right] = [x + 2, x + width - 2].map((end) => [end, y + height / 2]);
  await touch(page, [right], [right]);
  assert.deepEqual(await take(), [1, ['input', 'change']]);
  await touch(page, [right], [left]);
  assert.equal((await take())[0], 0);
  await touch(page, [right], [[right[0] - 4, 50]]);
  assert.deepEqual(await take(), [0, []]);
  assert.ok((await page.evaluate(() => scrollY)) > 50);
});

test('the page hears no part of a touch that orbits, also where meshes are listened to', async (t) => {
  const page = await open(
    t,
    `${touchable('')}<script>heard = [];
    for (const type of 'pointerdown pointermove pointerup touchstart touchmove touchend'.split(' '))
      addEventListener(type, (event) => heard.push(type + ' ' + event.clientX))</script>`,
    PHONE,
  );
  const take = () => page.evaluate(() => window.heard.splice(0));
  await touch(page, [[180, 150]], [[300, 150]]);
  assert.deepEqual(await take(), []);
  await page.$eval('gl-mesh', (mesh) => ((mesh.onclick = () => {}), mesh.parentNode.ready));
  await touch(page, [[180, 150]], [[300, 150]]);
  assert.deepEqual(await take(), ['pointerdown 180', 'pointerup 180']);
});

test('a matrix keeps its brackets in forced colours', async (t) => {
  const page = await open(t, '<gl-scene height="50"><gl-mesh></gl-mesh></gl-scene><gl-matrix></gl-matrix>');
  const session = await page.createCDPSession();
  await session.send('Emulation.setEmulatedMedia', {
    features: [{ name: 'forced-colors', value: 'active' }],
  });
  const { x, y, width, height } = await (await page.$('gl-matrix >>> [part~=matrix]')).boundingBox();
  const hasInk = async (left, top) => {
    const clip = { x: Math.round(x + left), y: Math.round(y + top) - 1, width: 2, height: 3 };
    return '0,0,0' in (await colorsOnScreen(page, clip));
  };
  for (const top of [0, height - 1])
    assert.deepEqual(
      [await hasInk(3, top), await hasInk(width / 2, top), await hasInk(width - 5, top)],
      [true, false, true],
    );
});
