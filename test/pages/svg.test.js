import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { aptInstall, findProgram } from '../../scripts/lib/system.js';
import { FIGURES, HELD_IN_A_PICTURE, shareThatDiffers } from '../export/figures.js';
import { pageOf } from '../support/figures.js';
import { openPage, SCRIPT_ON_DISK, writeFiles } from '../support/pages.js';
import { STAND_INS } from '../support/stand-ins.js';

const skip = !findProgram('rsvg-convert') && !aptInstall(['librsvg2-bin']) && 'There is no rsvg-convert.';

function openFromDisk(t, body, files) {
  const folder = writeFiles(t, {
    'page.html': pageOf(body, `<script src="${SCRIPT_ON_DISK}"></script>`),
    ...files,
  });
  return openPage(t, join(folder, 'page.html'));
}

const svgOf = (scene) =>
  scene.evaluate(async (scene) => (await scene.toBlob({ type: 'image/svg+xml' })).text());

/** The pixels, on white, of a scene's PNG or of another in base64. */
async function pixelsOf(scene, png) {
  const text = await scene.evaluate(async (scene, png) => {
    const blob = png ? new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]) : await scene.toBlob();
    const bitmap = await createImageBitmap(blob);
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.fillStyle = '#fff';
    context.fillRect(0, 0, bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, bitmap.width, bitmap.height).data.join();
  }, png);
  return text.split(',').map(Number);
}

test('librsvg draws an SVG from a page on disk like the PNG', { skip }, async (t) => {
  const figures = Object.entries(FIGURES).concat(Object.entries(HELD_IN_A_PICTURE).slice(0, 1));
  const page = await openFromDisk(t, figures.map(([, html]) => html).join(''));
  for (const [k, scene] of (await page.$$('gl-scene')).entries()) {
    const drawn = execFileSync('rsvg-convert', { input: await svgOf(scene) }).toString('base64');
    const share = shareThatDiffers(await pixelsOf(scene, drawn), await pixelsOf(scene));
    assert.ok(share < 0.03, `${figures[k][0]}: ${share}`);
  }
});

test('an image in a label that the page may not read leaves its alt, and spoils no file', async (t) => {
  const page = await openFromDisk(
    t,
    '<gl-scene width="64" height="64"><gl-label><img src="a.png" alt="Logo" width="20"></gl-label></gl-scene>',
    { 'a.png': STAND_INS['.png'] },
  );
  const scene = await page.$('gl-scene');
  assert.match(await svgOf(scene), />Logo<\/text>/);
  assert.ok((await pixelsOf(scene)).some((part) => part < 128));
});
