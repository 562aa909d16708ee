// Handles under real fingers, the Tab key and a printer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openPage, startServer } from '../support/pages.js';

const PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><script src="/dist/gl-scene.js"></script>
  <body style="margin:0;height:4000px">
  <gl-scene style="width:100%;height:300px" eye="0 0 5" projection="orthographic" frustum="-3.6 3.6 -3 3" controls>
    <gl-handle name="A" value="-2 0" along="xy"></gl-handle><gl-handle name="B" value="2 0" along="xy"></gl-handle>
    <gl-mesh from="A" to="B" radius="0.05"></gl-mesh>
  </gl-scene>`;

test('handles follow two fingers, take the focus in turn, and keep their place on paper', async (t) => {
  const { url } = await startServer(t, { routes: { '/': PAGE } });
  const page = await openPage(t, url, {
    viewport: { width: 360, height: 640, isMobile: true, hasTouch: true },
  });
  const state = () =>
    page.$eval('gl-scene', async (scene) => {
      await scene.ready;
      return [
        ...[...scene.querySelectorAll('gl-handle')].map(({ value }) => value),
        scene.camera.eye,
        scrollY,
      ];
    });

  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowUp');
  assert.deepEqual((await state())[1], [2, 0.2, 0]);
  const rings = await page.$$eval('gl-handle >>> [part=dot]', (dots) =>
    dots.map((dot) => getComputedStyle(dot).boxShadow),
  );
  assert.notEqual(rings[0], rings[1], 'the focus shows');
  await page.keyboard.press('Home');

  // Upward, as a scroll would go, and from the rims of the targets.
  const session = await page.createCDPSession();
  const fingers = (rise) => [60, 300].map((x, id) => ({ id, x, y: 150 - rise * (id + 1) }));
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(0) });
  for (const rise of [20, 35, 50])
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(rise) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  assert.deepEqual(await state(), [[-2, 1, 0], [2, 2, 0], [0, 0, 5], 0]);

  // Paper gives the scene another width, and no new picture.
  await page.emulateMediaType('print');
  const middle = await page.$eval('gl-handle', (handle) => {
    handle.parentNode.style.width = '180px';
    const { x, y, width, height } = handle.shadowRoot.querySelector('[part=dot]').getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
  });
  assert.deepEqual(middle, [40, 125]);
});
