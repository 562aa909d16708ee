import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertCentre, BLUE, sceneOf } from '../support/figures.js';
import { LESSONS, newStillPage, stretchedIn } from '../support/lessons.js';
import { openPage, problemsOf, whenReady, writeFiles } from '../support/pages.js';
import { download, ON_DISK, served } from '../support/playground.js';

const AXE = createRequire(import.meta.url).resolve('axe-core');
/** It serves the front page's download link, and no figure. */
const SAVER = '<script src="../dist/playground/front-page.js" defer>';
/** What is left of each screen beside the browser's own bars. */
const SCREENS = [
  [667, 320], // sideways phones
  [844, 340],
  [768, 950], // tablets
  [834, 1100],
  [1024, 690],
  [1366, 620], // a laptop
  [360, 640],
];

/** The figures that are too tall for the screen from their first picture to their last control. */
const tooTallIn = (page) =>
  page.$$eval('figure', (figures) =>
    figures
      .filter((figure) => {
        const controls = [...figure.querySelectorAll('gl-slider, label')];
        const boxes = [...figure.querySelectorAll('gl-scene, gl-view'), ...controls].map((element) =>
          element.getBoundingClientRect(),
        );
        const span =
          Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
        return controls.length && span > innerHeight;
      })
      .map(({ id }) => id),
  );

for (const name of LESSONS) {
  test(`${name} works from disk on every screen, and its figures need no script but the library`, async (t) => {
    const page = await newStillPage(t, { width: 360, height: 700 });
    await page.goto(pathToFileURL(`demo/${name}`).href);
    await whenReady(page);
    assert.deepEqual(await problemsOf(page), []);
    assert.deepEqual(page.logs, []);

    const scripts = readFileSync(`demo/${name}`, 'utf8').match(/<script(?! type="x-shader)[^>]*>/g);
    assert.deepEqual(scripts, [
      '<script src="../dist/gl-scene.js">',
      ...(name === 'index.html' ? [SAVER] : []),
    ]);

    for (const [width, height] of SCREENS) {
      await page.setViewport({ width, height });
      const screen = `at ${width} × ${height}`;
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), width, screen);
      assert.deepEqual(await stretchedIn(page), [], `stretched ${screen}`);
      assert.deepEqual(await tooTallIn(page), [], `not seen with their controls ${screen}`);
    }

    const links = await page.$$eval('a', (links) => links.map(({ href }) => href));
    for (const link of links) assert.ok(existsSync(new URL(link)), link);

    await page.addScriptTag({ path: AXE });
    const { violations } = await page.evaluate('axe.run()');
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`),
      [],
    );
  });
}

for (const [place, demoFolder] of Object.entries({ disk: () => ON_DISK, 'a server': served }))
  test(`from ${place}, "Download the script" saves a script that works alone`, async (t) => {
    const folder = writeFiles(t, {
      'page.html': `<script src="gl-scene.js"></script>${sceneOf('<gl-mesh shape="teapot" color="#36c" shading="unlit"></gl-mesh>')}`,
    });
    const page = await newStillPage(t);
    await page.goto(`${await demoFolder(t)}/index.html`);
    assert.equal(basename(await download(page, '#download', folder)), 'gl-scene.js');
    await assertCentre(await openPage(t, join(folder, 'page.html')), BLUE);
  });
