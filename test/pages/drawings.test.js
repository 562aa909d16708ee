import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { openPage, pixelAt, SCRIPT_ON_DISK, startServer, writeFiles } from '../support/pages.js';

/** Over 50,000 triangles. Only its cap is red in the middle, and only an edge is dark at its side. */
const pageOf = (script) => `<!doctype html><script src="${script}"></script>
  <gl-scene width="80" height="80" eye="0 0 5" projection="orthographic" frustum="-2 2 -2 2">
    <gl-mesh shape="sphere" segments="256" scale="2" shading="unlit" color="red" show="edges" line-width="6" cut="z > 0">
    </gl-mesh></gl-scene>`;

async function assertDrawn(page) {
  assert.deepEqual(await pixelAt(page), [255, 0, 0, 255]);
  assert.deepEqual(await pixelAt(page, 'gl-scene', 60, 40), [20, 26, 38, 255]);
}

test('the edges and the cap of a large mesh come from one worker, on a page opened from disk', async (t) => {
  const beforeLoad = () => {
    window.answers = 0;
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener('message', ({ data }) => (window.answers += !!data.result?.[0]?.creases));
      }
    };
  };
  const folder = writeFiles(t, { 'page.html': pageOf(SCRIPT_ON_DISK) });
  const page = await openPage(t, join(folder, 'page.html'), { beforeLoad });
  await assertDrawn(page);
  assert.equal(await page.evaluate(() => window.answers), 1);
});

test('they come where workers are forbidden too', async (t) => {
  const headers = { 'Content-Security-Policy': "default-src 'self'; worker-src 'none'" };
  const server = await startServer(t, { headers, routes: { '/page': pageOf('/dist/gl-scene.js') } });
  await assertDrawn(await openPage(t, `${server.url}/page`));
});
