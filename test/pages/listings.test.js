import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { LESSONS, newStillPage, stretchedIn } from '../support/lessons.js';
import { problemsOf, SCRIPT_ON_DISK, whenReady, writeFiles } from '../support/pages.js';

const WIDE = { width: 1280, height: 900 };
/** A label's letters may lie a fraction of a pixel further on in another page. */
const LETTER_PIXELS = 10;

/** The pictures of the scenes and views in an element, all drawn at one size, as one list of pixels. */
const picturesIn = (page, selector) =>
  page.$$eval(`${selector} :is(gl-scene, gl-view)`, (viewers) =>
    Promise.all(
      viewers.map(async (viewer) => {
        const context = new OffscreenCanvas(96, 64).getContext('2d');
        context.drawImage(await createImageBitmap(await viewer.toBlob({ width: 96, height: 64 })), 0, 0);
        return [...new Uint32Array(context.getImageData(0, 0, 96, 64).data.buffer)];
      }),
    ).then((pictures) => pictures.flat()),
  );

/** What a reader gets who selects a figure's listing and copies it. */
const copyListing = (page, id) =>
  page.$eval(`#${id} .markup`, (listing) => {
    getSelection().selectAllChildren(listing);
    return getSelection().toString();
  });

for (const name of LESSONS)
  test(`each listing of ${name}, alone in an empty file in a wide window, gives its figure`, async (t) => {
    const page = await newStillPage(t, WIDE);
    await page.goto(pathToFileURL(`demo/${name}`).href);
    await whenReady(page);
    const figures = [];
    for (const id of await page.$$eval('figure', (all) => all.map(({ id }) => id)))
      figures.push({ id, listing: await copyListing(page, id), pictures: await picturesIn(page, `#${id}`) });

    // Text, links and handles are in the picture, and take these from the page.
    const lettering = await page.$eval('figure gl-scene', (scene) => {
      const style = getComputedStyle(scene);
      const accent = style.getPropertyValue('--gl-accent');
      return `gl-scene, gl-view { font: ${style.font}; color: ${style.color}; --gl-accent: ${accent} }
        gl-label a { color: ${accent}; text-underline-offset: 0.15em }`;
    });

    // One file serves them all, so that the script starts once. Below the fold only the small pictures are drawn.
    const folder = writeFiles(t, {
      'empty.html': `<script src="${SCRIPT_ON_DISK}"></script><style>${lettering}</style><body style="margin-top: 200vh">`,
    });
    await page.goto(pathToFileURL(join(folder, 'empty.html')).href);
    for (const { id, listing, pictures } of figures) {
      assert.match(listing, /^[ -~\n]+$/, `${id} needs no <meta charset>`);
      await page.$eval('body', (body, listing) => (body.innerHTML = listing), listing);
      await whenReady(page);
      assert.deepEqual(await problemsOf(page), [], id);
      assert.deepEqual(await stretchedIn(page), [], id);
      const pasted = await picturesIn(page, 'body');
      assert.equal(pasted.length, pictures.length, id);
      const unlike = pasted.filter((pixel, k) => pixel !== pictures[k]).length;
      assert.ok(
        unlike <= (listing.includes('<gl-label') ? LETTER_PIXELS : 0),
        `${id} differs in ${unlike} pixels`,
      );
    }
  });
