// No markup can trap later visits, whatever the library's own limits let through.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertShows, chooseDraft, named, press, reload } from '../support/drafts.js';
import { assertCentre, BLUE } from '../support/figures.js';
import { newPage } from '../support/pages.js';
import { drawn, fragmentOf, openPlayground, served, untilSaid, write } from '../support/playground.js';

const HEAVY = named('Heavy', '<gl-mesh class="endless"></gl-mesh>');
const LIGHT = named('Light', '<gl-mesh shading="unlit" color="#3366cc"></gl-mesh>');

/** Runs in every frame, and makes HEAVY take for ever. */
function beforeLoad() {
  new MutationObserver(() => {
    if (!document.querySelector('.endless')) return;
    console.log('frozen');
    for (;;);
  }).observe(document, { attributes: true, childList: true, subtree: true });
}

/** Does something that freezes a new tab, and closes that tab. */
async function freeze(t, action) {
  const page = await newPage(t, { beforeLoad });
  const frozen = new Promise((resolve) =>
    page.on('console', (line) => line.text() === 'frozen' && resolve()),
  );
  action(page).catch(() => {});
  await frozen;
  await page.close();
}

async function visit(t, folder, fragment = '') {
  const page = await newPage(t, { beforeLoad });
  await page.goto(`${folder}/playground.html${fragment}`);
  await page.waitForSelector('#preview[aria-busy=false]');
  return page;
}

const isHeld = async (page) => !!(await page.$('#held'));

test('a link that froze the page is not opened by a later visit, nor drawn when it is opened', async (t) => {
  const folder = await served(t);
  await freeze(t, (page) => page.goto(`${folder}/playground.html${fragmentOf(HEAVY)}`));
  const page = await openPlayground(t, folder, '', { beforeLoad });
  await page.evaluate((hash) => (location.hash = hash), fragmentOf(HEAVY));
  await page.waitForSelector('#held');
  await assertShows(page, HEAVY);
  await page.click('#save');
  await untilSaid(page, /until you press Draw it/);
  await page.click('#delete');
  await page.waitForSelector('#preview[aria-busy=false] iframe');
});

test('a draft that froze the page opens undrawn until it is mended', async (t) => {
  const folder = await served(t);
  await freeze(t, async (page) => {
    await page.goto(`${folder}/playground.html${fragmentOf(LIGHT)}`);
    await drawn(page);
    await write(page, HEAVY);
  });
  const page = await visit(t, folder);
  assert.ok(await isHeld(page));
  await page.type('.cm-content', ' ');
  await page.reload();
  await page.waitForSelector('#held');

  await write(page, LIGHT);
  assert.ok(await isHeld(page));
  await page.click('#held button');
  await assertCentre(await drawn(page), BLUE);
  await assertCentre(await reload(page), BLUE);
});

test('so does one that stalled the page for long, though the page came back', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(named('Start')));
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    const stall = () => (performance.now = () => now() + 11_000);
    addEventListener('paste', () => queueMicrotask(stall), { capture: true, once: true });
  });
  await write(page, LIGHT);
  await press(page, '#new');
  await chooseDraft(page, 'Light');
  assert.ok(await isHeld(page));
});
