import { test } from 'node:test';
import { assertCentre, pageOf, sceneOf } from '../support/figures.js';
import { openPage, startServer } from '../support/pages.js';

const drawing = (color) =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="${color}" d="M0 0h1v1H0"/></svg>`)}`;

const figure = (color) =>
  sceneOf(
    `<gl-mesh shading="unlit"><gl-texture hidden src="${drawing(color)}"></gl-texture></gl-mesh>`,
    'width="480" height="280"',
  );

test('a moving picture stays when the next scene uploads a texture in the same frame', async (t) => {
  const server = await startServer(t, { routes: { '/': pageOf(figure('red') + figure('lime')) } });
  const page = await openPage(t, server.url);
  await page.$$eval('gl-scene', async (scenes) => {
    for (const scene of scenes) {
      scene.querySelector('gl-texture').hidden = false;
      scene.querySelector('gl-mesh').rotation = '0 0 t';
      // So that no later frame mends it.
      scene.maxFps = 0.001;
    }
    await new Promise((resolve) => scenes[1].addEventListener('gl-frame', resolve));
  });
  await assertCentre(page, [255, 0, 0, 255]);
});
