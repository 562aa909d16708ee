import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sceneOf } from '../../../test/support/figures.js';
import {
  admin,
  author,
  clickAndLoad,
  htmlOf,
  inBlock,
  openBlockEditor,
  openClassicEditor,
  publish,
  saveBlocks,
  savedText,
  site,
} from './session.js';

const meshOf = (bytes) => `<gl-mesh vertices="${'0 0 -1, '.repeat(bytes / 8)}0 0 0"></gl-mesh>`;
const LONG_MESH = meshOf(1_100_000);
const TOO_LONG = `Before & </textarea> after.\n\n${sceneOf(LONG_MESH)}`;
const REASON = /Nothing was saved.* 1 MB.*media library/;

test("an Author's tag over 1 MB is refused, and the post stays as it was", async () => {
  assert.match((await publish(TOO_LONG)).message, REASON);
  const { id } = await publish('Old');
  const draft = await author.send('posts', { title: 'Draft', content: 'Old' });
  for (const route of [`posts/${id}`, `posts/${id}/autosaves`, `posts/${draft.id}/autosaves`]) {
    assert.match((await author.send(route, { content: TOO_LONG })).message, REASON, route);
  }
  assert.deepEqual([await savedText(id), await savedText(draft.id)], ['Old', 'Old']);
});

test('near the limit a post is either whole or refused', async () => {
  for (const bytes of [900_000, 999_960, 1_000_000]) {
    const content = sceneOf(meshOf(bytes));
    const post = await author.send('posts', { content, title: 'Near' });
    assert.ok(post.content ? post.content.raw === content : REASON.test(post.message), `${bytes} bytes`);
  }
});

test('several shorter tags are saved, and so is a post of which nothing is allowed', async () => {
  const content = sceneOf(meshOf(600_000).repeat(2));
  assert.ok((await author.send('posts', { content })).content.raw === content);
  assert.equal((await publish('<iframe></iframe>')).content.raw, '');
});

test("an Administrator's long tag is shown, and an Author's change of the title does not empty it", async () => {
  const owner = await site.php('get_user_by("login", "author")->ID');
  const content = inBlock(sceneOf(LONG_MESH));
  const { id, link } = await admin.send('posts', { content, author: owner, status: 'publish' });
  assert.match((await author.send(`posts/${id}`, { title: 'New' })).message, REASON);
  assert.ok((await htmlOf(link)).includes(LONG_MESH));
});

test('the block editor says why, keeps the text, and saves it once it is mended', async (t) => {
  const { id } = await publish(inBlock('Old'));
  const page = await openBlockEditor(t, id);
  assert.ok((await saveBlocks(page, inBlock(sceneOf(LONG_MESH)))).includes(LONG_MESH));
  const notice = await page.waitForSelector('.components-notice.is-error');
  assert.match(await notice.evaluate(({ textContent }) => textContent), REASON);
  await saveBlocks(page, inBlock('New'));
  assert.equal(await savedText(id), inBlock('New'));
});

test('the classic editor says why, and gives the text back to mend and save', async (t) => {
  const { id } = await publish('Old');
  const page = await openClassicEditor(t, id);
  const setText = (text) => page.$eval('[name=content]', (area, text) => void (area.value = text), text);
  await page.click('#content-html');
  await page.waitForFunction(() => window.tinymce.get('content').isHidden());
  await page.$eval('#title', (input) => (input.value = 'A "new" title = 1+1'));
  await setText(TOO_LONG);

  await page.evaluate(() => window.wp.autosave.server.triggerSave());
  await page.waitForFunction(() => document.querySelector('.autosave-message').textContent.includes('1 MB'));
  await page.waitForSelector('#publish:not(.disabled)');
  await clickAndLoad(page, '#publish');
  assert.match(await page.evaluate('document.body.textContent'), REASON);
  assert.ok((await page.$eval('textarea', ({ value }) => value)) === TOO_LONG);
  assert.equal(await savedText(id), 'Old');

  await setText('Mended');
  await clickAndLoad(page, 'button');
  assert.equal(await savedText(id), 'Mended');
  assert.equal(await page.$eval('#title', ({ value }) => value), 'A "new" title = 1+1');
});
