import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageOf, sceneOf } from '../support/figures.js';
import { openPage, startServer } from '../support/pages.js';

const MESHES = {
  'a shading of its own': '<gl-mesh shading="toon"></gl-mesh>',
  'see-through copies': '<gl-mesh count="3" position="i/2 0 0" opacity="0.5"></gl-mesh>',
  'a texture and a shadow':
    '<gl-light shadow></gl-light><gl-mesh><gl-texture pattern="uv"></gl-texture></gl-mesh>',
};

test('nothing keeps a removed scene alive while another stays', async (t) => {
  const scenes = ['<gl-mesh></gl-mesh>', ...Object.values(MESHES)].map((content) =>
    sceneOf(content, 'width="60" height="60"'),
  );
  const server = await startServer(t, { routes: { '/': pageOf(scenes.join('')) } });
  const page = await openPage(t, server.url);
  await page.evaluate(async () => {
    const [, ...others] = document.querySelectorAll('gl-scene');
    window.removed = others.map((scene) => (scene.remove(), new WeakRef(scene)));
    // The browser's observers let go of them in the next frame.
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  });
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
  const isAlive = await page.evaluate(() => window.removed.map((scene) => !!scene.deref()));
  assert.deepEqual(
    Object.keys(MESHES).filter((_, k) => isAlive[k]),
    [],
  );
});
