// What any tab shows is in a draft, with its files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertShows,
  countStoredFiles,
  fileOf,
  isShown,
  named,
  press,
  reload,
  titlesOf,
  untilListed,
} from '../support/drafts.js';
import { assertCentre, BLUE, textured } from '../support/figures.js';
import {
  drawn,
  drop,
  fragmentOf,
  handout,
  openPlayground,
  served,
  untilSaid,
  write,
} from '../support/playground.js';
import { STAND_INS } from '../support/stand-ins.js';

const FIRST = named('First', textured('a.png'));

/** As on plain HTTP. */
const withoutLocks = () => delete Navigator.prototype.locks;

async function firstTab(t, folder, options) {
  const page = await openPlayground(t, folder, fragmentOf(named('Start')), options);
  await drop(page, [fileOf(t, 'a.png', STAND_INS['.png'])]);
  await write(page, FIRST);
  return page;
}

async function assertWhole(page) {
  await assertCentre(await drawn(page), BLUE);
  await assertShows(page, FIRST, ['a.png']);
}

test('a second tab says that the draft is open, cannot delete it, and changes a copy', async (t) => {
  const folder = await served(t);
  const first = await firstTab(t, folder);
  const second = await openPlayground(t, folder);
  await second.waitForSelector('#elsewhere:not([hidden])');
  await second.click('#delete');
  await untilSaid(second, /open in another tab/);

  // The first tab does nothing more to keep its draft.
  await first.evaluate(() => (Storage.prototype.setItem = () => {}));
  await write(second, named('Second'));
  await untilSaid(second, /goes on in a copy/);
  assert.ok(!(await isShown(second, '#elsewhere')));
  await drop(second, [fileOf(t, 'a.png', 'No picture')]);
  assert.deepEqual(await titlesOf(second), ['Second', 'First']);
  await press(second, '#delete');
  await assertWhole(second);

  await first.goto('about:blank');
  await second.waitForSelector('#elsewhere[hidden]');
  await write(second, named('Alone'));
  assert.deepEqual(await titlesOf(second), ['Alone']);
});

test('a second tab keeps what it shows when the first one edits', async (t) => {
  const folder = await served(t);
  const first = await firstTab(t, folder);
  const second = await openPlayground(t, folder);
  await first.bringToFront();
  await write(first, named('Later'));
  await press(first, '[aria-label="Remove a.png"]');
  await untilListed(first, ['Later', 'First']);
  await reload(second);
  await assertWhole(second);
});

test('with no locks, a tab puts back what another one deletes or writes over', async (t) => {
  const [folder, options] = [await served(t), { beforeLoad: withoutLocks }];
  const first = await firstTab(t, folder, options);
  const second = await openPlayground(t, folder, '', options);
  await write(second, named('Second'));
  await untilListed(second, ['Second', 'First']);
  await press(second, '#delete');
  await second.click('#delete');
  await untilSaid(second, /First/, '#undo-delete');
  await second.waitForSelector('#drafts option::-p-text(First)');
  await reload(first);
  await assertWhole(first);
});

test('a tab that was away comes back to what it showed', async (t) => {
  const folder = await served(t);
  const first = await firstTab(t, folder);
  await first.goto(`${folder}/embed.html`);
  const second = await openPlayground(t, folder);
  await write(second, named('Second'));
  await press(second, '[aria-label="Remove a.png"]');
  assert.deepEqual(await titlesOf(second), ['Second']);
  await first.bringToFront();
  await first.goBack();
  await assertWhole(first);
  await untilListed(first, ['Second', 'First']);

  // The site's link to the playground is for this tab's draft too.
  await first.goto(`${folder}/embed.html`);
  await first.goto(`${folder}/playground.html`);
  await assertWhole(first);
});

test('a tab stores its draft and files again when they vanish under it', async (t) => {
  const page = await firstTab(t, await served(t));
  await page.evaluate(async () => {
    localStorage.clear();
    const request = indexedDB.open('gl-scene-playground');
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.transaction('files', 'readwrite').objectStore('files').clear();
    dispatchEvent(new Event('focus'));
  });
  await handout(page, '#share');
  assert.deepEqual([await titlesOf(page), await countStoredFiles(page)], [['First'], 1]);
  await reload(page);
  await assertWhole(page);
});
