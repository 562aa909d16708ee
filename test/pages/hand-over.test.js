import { test } from 'node:test';
import { assertCentre, pageOf, sceneOf } from '../support/figures.js';
import { openPage, startServer } from '../support/pages.js';

const figure = (color) =>
  sceneOf(`<gl-mesh shading="unlit" color="${color}"></gl-mesh>`, 'width="480" height="280"');

/** The browser may send its commands off at any point, as it does for an upload. Just after a clear is the worst. */
function flushAfterEachClear() {
  const { prototype } = WebGL2RenderingContext;
  const { clear } = prototype;
  prototype.clear = function (mask) {
    clear.call(this, mask);
    this.flush();
  };
}

test('a moving picture stays when the next scene is drawn in the same frame', async (t) => {
  const server = await startServer(t, { routes: { '/': pageOf(figure('red') + figure('lime')) } });
  const page = await openPage(t, server.url, { beforeLoad: flushAfterEachClear });
  await page.$$eval('gl-scene', async (scenes) => {
    for (const scene of scenes) {
      scene.querySelector('gl-mesh').rotation = '0 0 t';
      // So that no later frame mends it.
      scene.maxFps = 0.001;
    }
    await new Promise((resolve) => scenes[1].addEventListener('gl-frame', resolve));
  });
  await assertCentre(page, [255, 0, 0, 255]);
});
