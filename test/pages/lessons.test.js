import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { newPage, problemsOf, whenReady } from '../support/pages.js';

const AXE = createRequire(import.meta.url).resolve('axe-core');
const names = readdirSync('demo').filter(
  (name) => name.endsWith('.html') && readFileSync(`demo/${name}`, 'utf8').includes('<div class="live">'),
);

for (const name of names) {
  test(`${name} works from disk on a phone, with no script but the library`, async (t) => {
    const page = await newPage(t, { viewport: { width: 360, height: 700 } });
    // This also holds the figures still, which spares software WebGL.
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.goto(pathToFileURL(`demo/${name}`).href);
    await whenReady(page);
    assert.deepEqual(await problemsOf(page), []);
    assert.deepEqual(page.logs, []);

    const scripts = readFileSync(`demo/${name}`, 'utf8').match(/<script(?! type="x-shader)[^>]*>/g);
    assert.deepEqual(scripts, ['<script src="../dist/gl-scene.js">']);
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);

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
