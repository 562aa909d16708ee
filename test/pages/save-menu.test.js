import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { openPage, problemsOf, SCRIPT_ON_DISK, whenReady, writeFiles } from '../support/pages.js';
import { download, menuItem } from '../support/playground.js';

const SCENE = '<gl-scene id="cube" width="120" height="90" buttons="save"><gl-mesh></gl-mesh></gl-scene>';
const SAVE = 'gl-scene >>> [part~=save]';
const MENU = 'gl-scene >>> [part=menu]';
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

function open(t, body, options) {
  const html = `<!doctype html><html lang="en"><title>Save</title><script src="${SCRIPT_ON_DISK}"></script>${body}`;
  const viewport = { width: 360, height: 420 };
  return openPage(t, join(writeFiles(t, { 'page.html': html }), 'page.html'), { viewport, ...options });
}

const namesIn = async (page) =>
  (await page.waitForSelector(MENU, { visible: true })).evaluate(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll('b')].map(({ textContent }) => textContent),
  );

const focused = (page) =>
  page.evaluate(() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element.getAttribute('aria-label') ?? element.textContent.split(' ')[0];
  });

const isOpen = async (page) => {
  const expanded = await page.$eval(SAVE, (button) => button.getAttribute('aria-expanded'));
  assert.equal(expanded, `${!!(await page.$(MENU))}`);
  return expanded === 'true';
};

test('the menu saves each kind of file, and a failure says why', async (t) => {
  const page = await open(t, SCENE, { allow: ['button-failed'] });
  const save = async (name) => {
    await page.click(SAVE);
    const path = await download(page, await menuItem(page, name), writeFiles(t, {}));
    return [basename(path), readFileSync(path)];
  };
  const [name, png] = await save('PNG');
  assert.deepEqual([name, png.readUInt32BE(16), png.readUInt32BE(20)], ['cube.png', 240, 180]);
  for (const [kind, expected, mark] of [
    ['JPEG', 'cube.jpg', 'JFIF'],
    ['WebP', 'cube.webp', 'WEBP'],
    ['GLB', 'cube.glb', 'glTF'],
    ['STL', 'cube.stl', 'gl-scene'],
  ]) {
    const [name, bytes] = await save(kind);
    assert.equal(name, expected);
    assert.ok(bytes.subarray(0, 64).includes(mark), kind);
  }

  await page.evaluate(() => {
    HTMLCanvasElement.prototype.toBlob = (give) => give(null);
    window.told = new Promise((resolve) => addEventListener('gl-problem', () => resolve()));
  });
  await page.click(SAVE);
  await page.click(await menuItem(page, 'PNG'));
  await page.evaluate(() => window.told);
  assert.match((await problemsOf(page))[0].message, /did not work\. This browser cannot encode/);
});

test('the keyboard and a screen reader can use it, and cancel a video', async (t) => {
  const page = await open(t, `<main><h1>Cube</h1>${SCENE}<button>Next</button></main>`);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return focused(page);
  };
  await page.evaluate(() => {
    window.heard = [];
    addEventListener('keydown', ({ key }) => window.heard.push(key));
  });
  await page.focus(SAVE);
  await press('ArrowDown');
  const names = await namesIn(page);
  assert.equal(await focused(page), 'PNG');
  await page.evaluate(AXE);
  assert.deepEqual(
    await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id)),
    [],
  );
  assert.deepEqual(
    [
      await press('ArrowUp'),
      await press('ArrowDown', 'ArrowDown'),
      await press('End'),
      await press('Home'),
      await press('w', 'w'),
    ],
    [names.at(-1), names[1], names.at(-1), 'PNG', 'WebM'],
  );
  assert.deepEqual([await press('Escape'), await isOpen(page)], ['Save', false]);
  await press('Enter');
  await namesIn(page);
  assert.deepEqual([await press('Tab'), await isOpen(page)], ['Next', false]);

  await page.focus(SAVE);
  await press('Space');
  await namesIn(page);
  await press('m', 'Enter');
  await page.waitForSelector('gl-scene >>> [part=recording]', { visible: true });
  assert.equal(await focused(page), 'Cancel recording');
  await press('Escape');
  await page.waitForSelector('gl-scene >>> [part=recording]', { hidden: true });
  assert.deepEqual([await focused(page), await problemsOf(page)], ['Save', []]);
  assert.deepEqual(await page.evaluate(() => window.heard), []);
});

test('it stays in the window, closes at a click elsewhere, and leaves out what the browser cannot make', async (t) => {
  const page = await open(
    t,
    `<div style="margin-top:310px;overflow:hidden;transform:scale(1)">${SCENE}</div>`,
    {
      beforeLoad: () => {
        const { isConfigSupported } = VideoEncoder;
        VideoEncoder.isConfigSupported = async (config) =>
          /avc/.test(config.codec) ? {} : isConfigSupported(config);
        HTMLCanvasElement.prototype.toDataURL = () => 'data:image/png;base64,';
      },
    },
  );
  await page.click(SAVE);
  assert.deepEqual(
    (await namesIn(page)).filter((name) => /Web|MP4/.test(name)),
    ['WebM'],
  );
  const [menu, button] = await Promise.all(
    [MENU, SAVE].map(async (part) => (await page.$(part)).boundingBox()),
  );
  assert.ok(menu.x >= 0 && menu.y >= 0 && menu.x + menu.width <= 360 && menu.y + menu.height <= button.y);
  await page.mouse.click(350, 410);
  assert.equal(await isOpen(page), false);
  await page.click(SAVE);
  await namesIn(page);
  await page.click(SAVE);
  await page.waitForSelector(MENU, { hidden: true });
});

test('it closes when its scene is moved or its buttons change, and opens at the next press', async (t) => {
  const page = await open(t, SCENE);
  for (const change of [(scene) => document.body.append(scene), (scene) => (scene.buttons = 'save reset')]) {
    await page.$eval(SAVE, (button) => button.click());
    await namesIn(page);
    await page.$eval('gl-scene', change);
    await whenReady(page);
    assert.equal(await isOpen(page), false);
  }
});
