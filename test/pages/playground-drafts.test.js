import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertShows,
  chooseDraft,
  countStoredFiles,
  fileOf,
  isShown,
  named,
  press,
  reload,
  store,
  titlesOf,
} from '../support/drafts.js';
import { assertCentre, BLUE, textured } from '../support/figures.js';
import {
  drawn,
  drop,
  fixture,
  fragmentOf,
  handout,
  markupOf,
  openPlayground,
  redrawn,
  served,
  textOf,
  textsOf,
  untilSaid,
  write,
} from '../support/playground.js';
import { STAND_INS } from '../support/stand-ins.js';

const PNG = STAND_INS['.png'];

test('a draft and its files outlive a reload, an example and a link', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(named('First')));
  await drop(page, [fileOf(t, 'my 青.png', PNG)]);
  const mine = named('Mine', textured('my 青.png'));
  await assertCentre(await write(page, mine), BLUE);

  await page.reload();
  await assertCentre(await drawn(page), BLUE);
  assert.equal(await markupOf(page), mine);

  await redrawn(page, () => page.select('#examples', 'Start small'));
  await redrawn(page, () => page.evaluate((hash) => (location.hash = hash), fragmentOf(named('Theirs'))));
  assert.equal(await markupOf(page), named('Theirs'));
  assert.deepEqual(await textsOf(page, '#files code'), []);
  assert.deepEqual(await titlesOf(page), ['Theirs', 'Mine']);
  await assertCentre(await chooseDraft(page, 'Mine'), BLUE);
  assert.equal(await markupOf(page), mine);
});

test('a file that was removed or replaced comes back with Undo, also after a reload', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(named('Mine', '')), {
    allow: ['http-status'],
  });
  await drop(page, [fileOf(t, 'a #1.png', PNG)], '#preview');
  await page.click('[aria-label="Use a #1.png"]');
  await drawn(page);
  assert.match(await markupOf(page), /<gl-texture src="a %231.png">.*<\/gl-scene>/);
  assert.deepEqual(await textsOf(page, '#problems li'), []);
  await press(page, '[aria-label="Remove a #1.png"]');
  assert.match(await textOf(page, '#problems'), /drop the file/);

  await write(page, named('Mine'));
  await reload(page);
  assert.equal(await textOf(page, '#undo-remove'), 'Undo: restore a #1.png');
  await press(page, '#undo-remove');
  assert.ok(!(await isShown(page, '#undo-remove')));
  await drop(page, [fileOf(t, 'a #1.png', 'No picture')]);
  assert.equal(await textOf(page, '#undo-remove'), 'Undo: restore the earlier a #1.png');
  await press(page, '#undo-remove');
  await assertCentre(await write(page, named('Mine', textured('a %231.png'))), BLUE);
});

test('New leaves the draft, and Undo brings deleted ones back with their files', async (t) => {
  const mine = named('Mine', textured('a.png'));
  const page = await openPlayground(t, await served(t), fragmentOf(named('First')));
  await drop(page, [fileOf(t, 'a.png', PNG)]);
  await write(page, mine);
  await press(page, '#new');
  assert.deepEqual([await titlesOf(page), await textsOf(page, '#files li')], [['My scene', 'Mine'], []]);
  await write(page, named('Other'));

  await press(page, '#delete');
  await press(page, '#delete');
  await reload(page);
  assert.deepEqual(await titlesOf(page), ['A turning teapot']);
  assert.equal(await textOf(page, '#undo-delete'), 'Undo: restore the draft “Mine”');
  await assertCentre(await press(page, '#undo-delete'), BLUE);
  await assertShows(page, mine, ['a.png']);
  await press(page, '#undo-delete');
  assert.deepEqual(await titlesOf(page), ['Other', 'Mine']);
  assert.ok(!(await isShown(page, '#undo-delete')));
});

test('a file that no draft names is freed after a week, and Undo then says so', async (t) => {
  const page = await openPlayground(t, await served(t), fragmentOf(named('Mine')));
  await drop(page, [fileOf(t, 'kept.png', PNG), fileOf(t, 'removed.png', PNG)]);
  await press(page, '[aria-label="Remove removed.png"]');
  for (const [days, count] of [
    [6, 2],
    [2, 1],
  ]) {
    await page.evaluate((days) => {
      const { now } = Date;
      Date.now = () => now() + days * 24 * 60 * 60 * 1000;
      dispatchEvent(new Event('focus'));
    }, days);
    await handout(page, '#share');
    assert.equal(await countStoredFiles(page), count);
  }
  await page.click('#undo-remove');
  await untilSaid(page, /cannot be undone/);
  await assertShows(page, named('Mine'), ['kept.png']);
});

test('editing a shared link changes neither the original nor the link', async (t) => {
  const folder = await served(t);
  const page = await openPlayground(t, folder, fragmentOf(named('Start')));
  await write(page, named('Original'));
  const link = (await handout(page, '#share')).text;
  await redrawn(page, () => page.goto(link));
  assert.equal(page.url(), link);
  await write(page, named('Edited'));
  assert.equal(await page.evaluate(() => location.hash), '');
  assert.deepEqual(await titlesOf(page), ['Edited', 'Original']);

  await redrawn(page, () => page.goto(link));
  await reload(page);
  assert.deepEqual(await titlesOf(page), ['Original', 'Edited', 'Original']);
  // A later visit is for the user's own work.
  await assertShows(await openPlayground(t, folder), named('Edited'));
});

test('Back and Forward go between drafts, and an anchor is no link', async (t) => {
  const page = await openPlayground(t, await served(t), '#top');
  assert.equal(await textOf(page, '#status'), '');
  await write(page, named('Mine'));
  await redrawn(page, () => page.evaluate((hash) => (location.hash = hash), fragmentOf(named('Theirs'))));
  await write(page, named('Edited'));
  await redrawn(page, () => page.evaluate(() => history.back()));
  await assertShows(page, named('Mine'));
  await redrawn(page, () => page.evaluate(() => history.forward()));
  for (const anchor of ['#top', '#view', '#v2-notes', '#100%']) {
    await page.evaluate((hash) => (location.hash = hash), anchor);
    await page.waitForFunction(() => !location.hash);
    assert.equal(await textOf(page, '#status'), '');
    await assertShows(page, named('Edited'));
  }
});

test('with storage switched off, the page says so and keeps the work while it is open', async (t) => {
  const beforeLoad = () => {
    const get = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, { get });
  };
  const page = await openPlayground(t, await served(t), fragmentOf(named('Theirs')), { beforeLoad });
  assert.ok(await isShown(page, '#unsaved'));
  await reload(page);
  await assertShows(page, named('Theirs'));
  await drop(page, [fileOf(t, 'a.png', PNG)]);
  await write(page, named('Mine', textured('a.png')));
  await press(page, '#new');
  await chooseDraft(page, 'Mine');
  await press(page, '#delete');
  await assertCentre(await press(page, '#undo-delete'), BLUE);
});

test('with storage full, an edit outlives a reload, and is stored once there is room', async (t) => {
  const folder = await served(t);
  const page = await openPlayground(t, folder, fragmentOf(named('Start')));
  await write(page, named('Old').padEnd(500));
  await press(page, '#new');
  await write(page, named('Mine'));
  await page.evaluate(() => {
    localStorage.filler = '';
    for (let size = 2 ** 23; size >= 1; size /= 2)
      try {
        localStorage.filler += 'x'.repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
  });
  const longer = named('Longer').padEnd(300);
  await write(page, longer);
  assert.ok(await isShown(page, '#unsaved'));
  const asked = [];
  page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
  await reload(page);
  assert.deepEqual([asked, await titlesOf(page)], [['beforeunload'], ['Longer', 'Old']]);

  await chooseDraft(page, 'Old');
  await press(page, '#delete');
  await page.waitForSelector('#unsaved[hidden]');
  await assertShows(await openPlayground(t, folder), longer);
});

test('a file that finds no room is shown and reported, and takes the room of a removed one', async (t) => {
  const folder = await served(t);
  const page = await openPlayground(t, folder, fragmentOf(named('Mine')));
  // There is room for one file.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      const count = this.count();
      count.onsuccess = () => count.result && this.transaction.abort();
      return put.apply(this, values);
    };
  });
  await drop(page, [fileOf(t, 'first.png', PNG)]);
  await drop(page, [fileOf(t, 'second.png', PNG)]);
  await assertCentre(await write(page, named('Mine', textured('second.png'))), BLUE);
  assert.ok(await isShown(page, '#unsaved'));
  await press(page, '[aria-label="Remove first.png"]');
  await page.waitForSelector('#unsaved[hidden]');
  await assertCentre(await reload(page), BLUE);
});

test('a file that the browser has lost is named, and can be removed', async (t) => {
  const folder = await served(t);
  await store(t, folder, { localStorage: fixture('draft-1').localStorage });
  const page = await openPlayground(t, folder, '', { allow: ['http-status'] });
  assert.match(await textOf(page, '#status'), /no longer has maps\/青 1.png/);
  await press(page, '[aria-label="Remove maps/青 1.png"]');
  assert.deepEqual(await textsOf(page, '#files li'), []);
});

// Never change the fixture: it is what people's browsers hold.
test('a stored draft of format 1 opens whole', async (t) => {
  const folder = await served(t);
  const draft = fixture('draft-1');
  await store(t, folder, draft);
  const page = await openPlayground(t, folder);
  assert.equal(await markupOf(page), JSON.parse(Object.values(draft.localStorage)[0]).markup);
  assert.deepEqual(await textsOf(page, '#files code'), ['maps/青 1.png']);
  await assertCentre(await drawn(page), BLUE);
});

// Nor this one, which is all that the first release stored for a link and for two tabs that shared files.
test('the drafts and the link that a release wrote open whole, and stay as they are', async (t) => {
  const folder = await served(t);
  const released = fixture('drafts-1-released');
  await store(t, folder, released);
  const page = await openPlayground(t, folder, released.link);
  const records = Object.values(released.localStorage).map((text) => JSON.parse(text));
  await assertShows(page, records.find(({ files }) => !files.length).markup);
  await write(page, named('Mine'));
  for (const { markup, files } of records) {
    await assertCentre(await chooseDraft(page, /alt="(.*?)"/.exec(markup)[1]), BLUE);
    await assertShows(
      page,
      markup,
      files.map(({ path }) => path),
    );
  }
  for (const [key, text] of Object.entries(released.localStorage))
    assert.equal(await page.evaluate((key) => localStorage[key], key), text);
});

test('damaged and newer drafts are left as they are', async (t) => {
  const folder = await served(t);
  const texts = { 'gl-scene-draft:a': '{"version":2,"markup":"","files":[]}', 'gl-scene-draft:b': '{"vers' };
  await store(t, folder, { localStorage: texts });
  const page = await openPlayground(t, folder);
  await untilSaid(page, /damaged or from a newer/);
  await write(page, named('Mine'));
  for (const [key, text] of Object.entries(texts))
    assert.equal(await page.evaluate((key) => localStorage[key], key), text);
});
