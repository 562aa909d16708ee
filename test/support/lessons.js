// For the whole-page tests of the demo's pages with figures.
import { readdirSync, readFileSync } from 'node:fs';
import { newPage } from './pages.js';

/** The names of their files in demo/. */
export const LESSONS = readdirSync('demo').filter(
  (name) => name.endsWith('.html') && readFileSync(`demo/${name}`, 'utf8').includes('<div class="live">'),
);

/** A page whose scenes start paused, which also spares software WebGL. */
export async function newStillPage(t, viewport) {
  const page = await newPage(t, { viewport });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  return page;
}

/** The `alt` of each scene whose `frustum` has another shape than its box, by more than 1%. */
export const stretchedIn = (page) =>
  page.$$eval('gl-scene[frustum]', (scenes) =>
    scenes
      .filter(({ matrices: { projection }, clientWidth, clientHeight }) => {
        const stretch = (projection[0] * clientWidth) / (projection[5] * clientHeight);
        return !(Math.abs(stretch - 1) < 0.01);
      })
      .map(({ alt }) => alt),
  );
