import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAsTyped, PROSE, WITH_SCRIPT } from './awkward-figure.js';
import {
  admin,
  assertDrawn,
  clickAndLoad,
  inBlock,
  inCanvas,
  openBlockEditor,
  openClassicEditor,
  POST,
  publish,
  saveBlocks,
  savedText,
  SCENE,
  SLIDER,
} from './session.js';

test('the classic editor keeps the markup through both tabs and a save', async (t) => {
  const { id, link } = await publish(POST);
  const page = await openClassicEditor(t, id);
  const listing = () => page.evaluate(() => window.tinymce.get('content').dom.select('pre')[0].textContent);
  assert.equal(await listing(), SCENE);
  await page.click('#content-html');
  assert.ok((await page.$eval('#content', ({ value }) => value)).includes(SCENE));
  await page.click('#content-tmce');
  assert.equal(await listing(), SCENE);
  await page.evaluate(() => {
    const editor = window.tinymce.get('content');
    editor.focus();
    editor.selection.setCursorLocation(editor.getBody().lastChild, 1);
  });
  await page.keyboard.type(' More.');
  await clickAndLoad(page, '#publish');

  const saved = await savedText(id);
  for (const part of [SCENE, SLIDER, 'After. More.']) assert.ok(saved.includes(part), saved);
  await assertDrawn(t, { link });
});

test('the block editor saves a Custom HTML block as it was typed, and marks its place', async (t) => {
  const { id, link } = await publish(inBlock('Nothing yet'));
  const page = await openBlockEditor(t, id);
  await saveBlocks(page, inBlock(SCENE));
  assert.equal(await savedText(id), inBlock(SCENE));

  // Older versions show the markup itself.
  const shown = await inCanvas(page, '[data-type="core/html"] :is(gl-scene, textarea)');
  const text = await shown.evaluate(
    (element) => element.value ?? getComputedStyle(element, '::before').content,
  );
  assert.match(text, /A 2x2 square/);
  await assertDrawn(t, { link });
});

async function addToClassicBlock(page) {
  const block = await inCanvas(page, '[data-type="core/freeform"]');
  // Later versions edit it in a dialog.
  const hasDialog = await block.evaluate(
    (element) => !element.querySelector('.block-library-classic__toolbar'),
  );
  if (hasDialog) {
    await block.evaluate(({ dataset }) =>
      window.top.wp.data.dispatch('core/block-editor').selectBlock(dataset.block),
    );
    await page.locator('.block-editor-block-toolbar ::-p-aria(Edit)').click();
  }
  await page.waitForFunction(() => window.tinymce?.editors[0]?.initialized);
  await page.evaluate(() => {
    const [editor] = window.tinymce.editors;
    editor.getBody().lastChild.append(' More.');
    editor.fire('blur');
  });
  if (hasDialog) await page.click('.block-editor-freeform-modal__actions .is-primary');
  await saveBlocks(page);
}

test('a Classic block keeps the markup when its text is edited', async (t) => {
  const { id, link } = await publish(POST);
  const page = await openBlockEditor(t, id);
  await addToClassicBlock(page);

  const tight = (html) => html.replace(/>\s+</g, '><');
  const saved = await savedText(id);
  for (const part of [SCENE, SLIDER, 'After. More.']) assert.ok(tight(saved).includes(tight(part)), saved);
  await assertDrawn(t, { link });
});

test("an Administrator's brackets, quotes and shader outlast a save in each editor", async (t) => {
  const content = WITH_SCRIPT + PROSE;
  await t.test('the classic editor', async (t) => {
    const { id, link } = await publish(content, admin);
    await clickAndLoad(await openClassicEditor(t, id, admin), '#publish');
    await assertAsTyped(t, link, WITH_SCRIPT);
  });
  await t.test('a Classic block', async (t) => {
    const { id, link } = await publish(content, admin);
    await addToClassicBlock(await openBlockEditor(t, id, admin));
    await assertAsTyped(t, link, WITH_SCRIPT);
  });
});
