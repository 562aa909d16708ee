import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { LESSONS, newStillPage, stretchedIn } from '../support/lessons.js';
import { problemsOf, whenReady } from '../support/pages.js';

const AXE = createRequire(import.meta.url).resolve('axe-core');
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
  test(`${name} works from disk on every screen, with no script but the library`, async (t) => {
    const page = await newStillPage(t, { width: 360, height: 700 });
    await page.goto(pathToFileURL(`demo/${name}`).href);
    await whenReady(page);
    assert.deepEqual(await problemsOf(page), []);
    assert.deepEqual(page.logs, []);

    const scripts = readFileSync(`demo/${name}`, 'utf8').match(/<script(?! type="x-shader)[^>]*>/g);
    assert.deepEqual(scripts, ['<script src="../dist/gl-scene.js">']);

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
