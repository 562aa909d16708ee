// Drives demo/playground.html and demo/embed.html as a user would.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';
import { newPage, startServer, whenReady } from './pages.js';

export const ON_DISK = pathToFileURL('demo').href;

/** For `allow`, where half-typed markup may have any problem. */
export const ANY = { includes: () => true };

/** The demo's folder on a server of its own, and so with empty storage. */
export const served = async (t, options) => `${(await startServer(t, options)).url}/demo`;

/** The fragment for some markup, made as docs/playground.md describes it. */
export const fragmentOf = (markup) => `#v1=${deflateSync(markup).toString('base64url')}`;

export const fixture = (name) => JSON.parse(readFileSync(`test/pages/fixtures/${name}.json`, 'utf8'));

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const textsOf = (page, selector) =>
  page.$$eval(selector, (elements) => elements.map((element) => element.textContent));

export const markupOf = async (page) => (await textsOf(page, '.cm-line')).join('\n');

/** Waits until an element's text matches. */
export const untilSaid = (page, pattern, selector = '#status') =>
  page.waitForFunction(
    (selector, source) => RegExp(source).test(document.querySelector(selector)?.textContent ?? ''),
    { polling: 'mutation' },
    selector,
    pattern.source,
  );

/** Waits until the preview has drawn the present markup, and gives its frame. One that is held back has none. */
export async function drawn(page) {
  await page.waitForSelector('#preview[aria-busy=false]');
  return (await page.$('#preview iframe'))?.contentFrame();
}

/** Does something that starts a new preview, and waits for that one. */
export async function redrawn(page, action) {
  const old = await page.$('#preview iframe');
  await action();
  await page.waitForFunction((frame) => !frame.isConnected, { polling: 'mutation' }, old);
  return drawn(page);
}

/** Scenes start paused for readers who ask for less motion, which spares software WebGL. */
async function calmPage(t, options) {
  const page = await newPage(t, { viewport: { width: 1100, height: 800 }, ...options });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  return page;
}

export async function openPlayground(t, folder, fragment = '', options) {
  const page = await calmPage(t, options);
  await page.goto(`${folder}/playground.html${fragment}`);
  await drawn(page);
  return page;
}

export async function openEmbed(t, folder, fragment, options) {
  const page = await calmPage(t, options);
  await page.goto(`${folder}/embed.html${fragment}`);
  await page.waitForSelector('gl-scene, main > p:not(:empty)');
  await whenReady(page);
  return page;
}

/** Replaces the editor's text. */
export const paste = (page, markup) =>
  page.$eval(
    '.cm-content',
    (content, markup) => {
      content.focus();
      const modifier = /Mac/.test(navigator.platform) ? 'metaKey' : 'ctrlKey';
      content.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', [modifier]: true }));
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', markup);
      content.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    },
    markup,
  );

/** Replaces the editor's text, and gives the preview once it is drawn. */
export async function write(page, markup) {
  await paste(page, markup);
  return drawn(page);
}

/** Drops files or folders on the middle of an element. */
export const drop = (page, files, selector = '#editor') =>
  redrawn(page, async () => {
    const { x, y, width, height } = await (await page.$(selector)).boundingBox();
    const session = await page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
  });

/** Presses a button that shows a text, and gives `{ text, cautions }`. */
export async function handout(page, button) {
  await page.click(button);
  await untilSaid(page, /\w/, 'dialog[open] #copied');
  const text = await page.$eval('#handout-text', (field) => field.value);
  const cautions = (await textsOf(page, '#cautions li')).join('\n');
  await page.click('dialog form button');
  return { text, cautions };
}

/** Waits for the menu of a save button, and gives the selector of one kind of file in it. */
export async function menuItem(page, name) {
  const selector = `>>> [part=menu] >>> ::-p-text(${name})`;
  await page.waitForSelector(selector, { visible: true });
  return selector;
}

/** Has the playground save a kind of file into a folder, and gives the file's path. */
export async function saveAs(page, name, folder) {
  await page.click('#save');
  return download(page, await menuItem(page, name), folder);
}

/** Presses a button that saves a file into a folder, and gives the file's path. */
export async function download(page, button, folder) {
  const session = await page.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    downloadPath: folder,
    eventsEnabled: true,
  });
  const named = new Promise((resolve) => session.once('Browser.downloadWillBegin', resolve));
  const done = new Promise((resolve) =>
    session.on('Browser.downloadProgress', ({ state }) => state !== 'inProgress' && resolve()),
  );
  await page.click(button);
  await done;
  await session.detach();
  return `${folder}/${(await named).suggestedFilename}`;
}
