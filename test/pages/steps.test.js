// Steps in a whole page: its address and history, its scrolling, paper and fullscreen.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { newStillPage } from '../support/lessons.js';
import { startServer, whenReady } from '../support/pages.js';

const HEAD =
  '<!doctype html><html lang="en"><title>Steps</title><meta name="viewport" content="width=device-width"><script src="/dist/gl-scene.js"></script><body style="margin:0">';
const scene = (inside = '') => `<gl-scene eye="0 0 5" controls buttons="fullscreen"><gl-mesh></gl-mesh>
  <gl-label position="0 0 0.6"><a href="#côté">Side</a></gl-label>${inside}</gl-scene>`;
const steps = (mode = 'buttons') => `<gl-steps mode="${mode}">
  <gl-step>Front</gl-step><gl-step id="côté" eye="0 0 6">Side <a href="#far">on</a></gl-step>
  <gl-step id="far" eye="0 0 7">Far</gl-step><gl-step eye="0 0 8">Last</gl-step></gl-steps>`;
const SPACE = '<div style="height:1500px"></div>';

async function open(t, html, { hash = '', viewport = { width: 360, height: 640 } } = {}) {
  const { url } = await startServer(t, { routes: { '/': HEAD + html } });
  const page = await newStillPage(t, viewport);
  await page.evaluateOnNewDocument(() => {
    window.drawn = new Set();
    addEventListener('gl-frame', ({ target }) => window.drawn.add(target.camera.eye[2]), true);
  });
  await page.goto(`${url}/${hash}`);
  await whenReady(page);
  return page;
}

const frames = (page) =>
  page.evaluate(async () => {
    for (let count = 3; count--;)
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  });

/** The step, the step whose eye the camera has, and the address's hash. */
async function placeOf(page) {
  await frames(page);
  return page.evaluate(() => [
    document.querySelector('gl-steps').value,
    document.querySelector('gl-scene').camera.eye[2] - 5,
    decodeURIComponent(location.hash),
  ]);
}

const boxOf = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

async function assertInSight(page, ...selectors) {
  for (const selector of selectors) {
    const { top, bottom } = await boxOf(page, selector);
    assert.ok(top >= -1 && bottom <= page.viewport().height, `${selector} is at ${top}`);
  }
}

test('a hotspot goes to its step and the page stays; back, forward and reload follow the address', async (t) => {
  const page = await open(t, scene() + steps() + SPACE);
  await page.click('gl-label a');
  assert.deepEqual([await placeOf(page), await page.evaluate('scrollY')], [[1, 1, '#côté'], 0]);
  await page.click('gl-step a');
  assert.deepEqual(await placeOf(page), [2, 2, '#far']);
  for (const [move, place] of [
    ['goBack', [1, 1, '#côté']],
    ['goBack', [0, 0, '']],
    ['goForward', [1, 1, '#côté']],
  ]) {
    await page[move]();
    assert.deepEqual(await placeOf(page), place);
  }
  await page.click('gl-steps >>> [part=next]');
  await page.reload();
  await whenReady(page);
  assert.deepEqual(await placeOf(page), [2, 2, '#far']);
  assert.deepEqual(await page.evaluate('[...drawn]'), [7]);
  await page.click('gl-steps >>> [part=next]');
  assert.deepEqual(await placeOf(page), [3, 3, '']);

  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  const { violations } = await page.evaluate('axe.run("gl-steps")');
  assert.deepEqual(violations, []);
});

test('steps that wake while the page is still coming open at the step of its address', async (t) => {
  let finish;
  const [start, rest] = (HEAD + scene() + steps()).split('<gl-step>Front');
  const slowly = (_, response) => {
    response.setHeader('Content-Type', 'text/html; charset=utf-8').write(`${start}<gl-step id="first">Front`);
    finish = () => response.end(rest);
  };
  const { url } = await startServer(t, { routes: { '/': slowly } });
  for (const [hash, index] of [
    ['#first', 0],
    ['#far', 2],
  ]) {
    const page = await newStillPage(t);
    const loaded = page.goto(`${url}/${hash}`);
    await page.waitForSelector('gl-step[aria-current]');
    finish();
    await loaded;
    await whenReady(page);
    assert.deepEqual(await placeOf(page), [index, index, hash]);
  }
});

for (const mode of ['buttons', 'scroll'])
  test(`with ${mode}, an address or a link from afar shows the step with its picture`, async (t) => {
    const page = await open(t, `<a href="#côté">Go</a>${SPACE}${scene()}${steps(mode)}${SPACE}`, {
      hash: '#far',
    });
    assert.deepEqual(await placeOf(page), [2, 2, '#far']);
    await assertInSight(page, 'gl-scene', '#far');
    await page.evaluate(() => scrollTo(0, 0));
    await frames(page);
    await page.click('a');
    assert.deepEqual(await placeOf(page), [1, 1, '#côté']);
    await assertInSight(page, 'gl-scene', '#côté');
  });

for (const [name, around, viewport] of [
  ['on a phone', '<div>', { width: 360, height: 640 }],
  ['on a sideways phone', '<div>', { width: 667, height: 320 }],
  [
    'beside the picture',
    '<div style="display:grid;grid-template-columns:1fr 1fr">',
    { width: 900, height: 600 },
  ],
  ['in a grid of one column', '<div style="display:grid">', { width: 360, height: 640 }],
  ['in a box that scrolls', '<div id="box" style="height:400px;overflow:auto">', { width: 400, height: 600 }],
])
  test(`scrolling ${name} passes each step both ways, with the picture in sight and its caption clear of it`, async (t) => {
    const page = await open(t, `${around}${scene()}${steps('scroll')}${SPACE}</div>`, { viewport });
    const scroll = async (by) => {
      await page.evaluate((by) => (window.box ?? window).scrollBy(0, by), by);
      return placeOf(page);
    };
    const seen = [0];
    for (const [by, end] of [
      [40, 3],
      [-40, 0],
    ])
      for (let scrolls = 0; scrolls < 100 && seen.at(-1) !== end; scrolls++) {
        const [index, eye] = await scroll(by);
        assert.equal(eye, index);
        if (index === seen.at(-1)) continue;
        seen.push(index);
        const [picture, caption] = [await boxOf(page, 'gl-scene'), await boxOf(page, '[aria-current]')];
        assert.ok(by < 0 || caption.top >= picture.bottom || caption.left >= picture.right);
        await assertInSight(page, 'gl-scene');
      }
    assert.deepEqual(seen, [0, 1, 2, 3, 2, 1, 0]);
    await page.$eval('gl-steps', (tag) => (tag.value = 2));
    assert.deepEqual(await scroll(1), [2, 2, '']);
    await assertInSight(page, '#far');
    await scroll((await boxOf(page, 'gl-steps')).bottom);
    assert.ok((await boxOf(page, 'gl-scene')).bottom <= 1, 'the picture leaves with the last caption');
  });

for (const [name, html] of Object.entries({
  'beside the scene': scene() + steps(),
  'that scroll': scene() + steps('scroll'),
  'inside the scene': scene(steps()),
}))
  test(`steps ${name} print every caption and no button, and work in fullscreen`, async (t) => {
    const page = await open(t, html + SPACE);
    const text = () => page.evaluate(() => document.body.innerText.replace(/\s+/g, ' ').trim());
    const onScreen = await text();
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    await page.emulateMediaType('print');
    assert.equal(await text(), 'Side Front Side on Far Last');
    assert.equal((await boxOf(page, 'gl-steps >>> [part=next]')).width, 0);
    await page.evaluate(() => dispatchEvent(new Event('afterprint')));
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.emulateMediaType('screen');
    assert.equal(await text(), onScreen);

    const holder = name.startsWith('inside') ? 'gl-steps' : 'gl-scene';
    await page.click('gl-scene >>> [part~=fullscreen]');
    await page.waitForSelector(`${holder} >>> [part=next]`, { visible: true });
    await frames(page);
    await page.click(`${holder} >>> [part=next]`);
    await page.click(holder === 'gl-steps' ? 'gl-step a' : 'gl-scene >>> [part=steps] a');
    await page.waitForFunction(() => document.querySelector('gl-scene').camera.eye[2] === 7);
    await page.evaluate(() => document.exitFullscreen());
    assert.deepEqual(await placeOf(page), [2, 2, '#far']);
    assert.equal(await page.$('gl-scene >>> [part=steps]'), null);
    await assertInSight(page, 'gl-scene', '#far');
  });
