// No wrong frame, whatever the network does: what is asked for when, what shows meanwhile, and how a failure mends.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { glb, pack, simple } from '../models/build.js';
import { draco } from '../models/compressed.js';
import { chunkNameOf } from '../support/chunks.js';
import { newPage, pixelAt, problemsOf, startServer, whenReady } from '../support/pages.js';
import { STAND_INS } from '../support/stand-ins.js';

const HEAD = '<!doctype html><script src="/dist/gl-scene.js"></script>';
const SIZE = 'width="96" height="72"';

/** Runs in the page. It records each picture, and lets the test fire the timers of a second or more by hand. */
function instrument() {
  window.pictureOf = (viewer) => {
    const canvas = viewer.shadowRoot.querySelector('canvas');
    const copy = Object.assign(document.createElement('canvas'), {
      width: canvas.width,
      height: canvas.height,
    });
    copy.getContext('2d').drawImage(canvas, 0, 0);
    return copy.toDataURL();
  };
  window.shown = {};
  addEventListener(
    'gl-frame',
    ({ target }) => (window.shown[target.id] ??= []).push(window.pictureOf(target)),
    true,
  );
  const { setTimeout } = window;
  window.slowTimers = [];
  window.setTimeout = (run, delay, ...rest) =>
    delay >= 1000
      ? -window.slowTimers.push({ delay, fire: () => run(...rest) })
      : setTimeout(run, delay, ...rest);
}

/** Opens a page in which every chunk and file waits until the test answers it. They go by names such as 'pbr' and '/a.glb'. */
async function openHeld(t, html, { files = {}, allow } = {}) {
  const routes = { '/': HEAD + html };
  for (const [path, file] of Object.entries(files)) routes[path] = (_, response) => response.end(file);
  const { url } = await startServer(t, { routes });
  const page = await newPage(t, { allow, beforeLoad: instrument });
  const held = new Map();
  const all = [];

  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const path = request.url().replace(url, '');
    const name = chunkNameOf(path) ?? (path in files && path);
    if (!name) return request.continue();
    all.push(name);
    // It looks at a picture that is drawn already. The models here are one-sided sheets, which leave room for doubt.
    if (name === 'visibility') return request.continue();
    held.set(name, request);
  });
  await page.goto(url, { waitUntil: 'domcontentloaded' });

  const asked = async (...names) => {
    while (!names.every((name) => held.has(name))) await page.waitForRequest(() => true);
  };
  /** Answers a request, and gives the page the frames in which it could draw. */
  const answer = async (name, status) => {
    await asked(name);
    const request = held.get(name);
    held.delete(name);
    const ended = page.waitForResponse((response) => response.request() === request);
    await (status ? request.respond({ status }) : request.continue());
    await ended;
    if (!name.startsWith('/'))
      await page.waitForFunction(
        (src) => ![...document.scripts].some((tag) => tag.src === src),
        {},
        request.url(),
      );
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  };
  return { page, all, asked, answer };
}

/** Orders in which each name comes last once, alternately forward and backward. */
const ordersOf = (names) =>
  names.map((last, k) => [...(k % 2 ? names.toReversed() : names).filter((name) => name !== last), last]);

const finalPictures = (page) =>
  page.$$eval('gl-scene, gl-view', (viewers) =>
    Object.fromEntries(viewers.map((viewer) => [viewer.id, window.pictureOf(viewer)])),
  );

const codesOf = async (page) => (await problemsOf(page)).map(({ code }) => code);

test('an everyday scene is one request, and is right before any frame', async (t) => {
  const { page, all } = await openHeld(
    t,
    `<input name="k" value="2"><gl-scene ${SIZE} eye="0 0 5" controls fog="white 50 60" show="stats">
      <gl-light type="spot" position="0 3 3" decay="1"></gl-light><gl-light type="hemisphere"></gl-light>
      <gl-mesh shape="torus" shading="toon" position="0 2 0" scale="-1 1 1"><gl-texture pattern="mip-levels" as="normal"></gl-texture></gl-mesh>
      <gl-mesh id="own" vertices="0 0 0  1 0 0  0 1 0" transform="translate(k 0 0)" quaternion="0 0 1 0"></gl-mesh>
      <gl-mesh vertices="0 -2 0  1 -2 0" mode="lines" color="currentColor"></gl-mesh>
      <gl-mesh shape="plane" shading="unlit" color="#ff000040"></gl-mesh>
    </gl-scene>
    <script>window.atOnce = [own.matrices.model[12], own.bounds]</script>`,
  );
  await whenReady(page);
  assert.deepEqual(await page.evaluate('atOnce'), [-2, { min: [-3, -1, 0], max: [-2, 0, 0] }]);
  assert.deepEqual(await pixelAt(page), [255, 0, 0, 64]);
  assert.deepEqual(all, []);
});

test('the gestures that come before their chunk are kept from the page, and none is lost', async (t) => {
  const { page, all, answer } = await openHeld(
    t,
    `<body style="margin:0;height:3000px"><gl-scene ${SIZE} eye="0 0 5" controls><gl-mesh shape="plane" rotation="0 -45 0"></gl-mesh></gl-scene>`,
  );
  await whenReady(page);
  await page.mouse.move(10, 10);
  await page.mouse.down();
  await page.mouse.move(46, 10);
  await page.mouse.up();
  for (const key of ['ArrowDown', 'ArrowUp', 'ArrowDown', 'ArrowUp', '-']) await page.keyboard.press(key);
  const state = () =>
    page.$eval('gl-scene', ({ camera }) => [...camera.eye, scrollY].map((part) => +part.toFixed(3) || 0));
  assert.deepEqual(await state(), [0, 0, 5, 0]);
  await answer('handling');
  assert.deepEqual(await state(), [-(5 * Math.exp(0.15)).toFixed(3), 0, 0, 0]);
  assert.deepEqual(all, ['handling']);
});

for (const lesson of ['transforms', 'projection', 'motion', 'light-and-texture', 'left-handed'])
  test(`the five core tags of ${lesson}.html need the first script alone`, async (t) => {
    const { page, all } = await openHeld(t, '');
    const scenes = await page.evaluate(
      (html) => {
        const lesson = new DOMParser().parseFromString(html, 'text/html');
        for (const other of lesson.querySelectorAll(
          'script, gl-view, gl-matrix, gl-probe, gl-label, gl-arrow, gl-shader, gl-texture[src^="#"], [shape=teapot]',
        ))
          other.remove();
        for (const slider of lesson.querySelectorAll('gl-slider'))
          slider.outerHTML = `<input name="${slider.getAttribute('name')}" value="${slider.getAttribute('value') ?? 1}">`;
        for (const tag of lesson.querySelectorAll('[show]:not([show=stats])')) tag.removeAttribute('show');
        document.body.innerHTML = lesson.body.innerHTML;
        return document.querySelectorAll('gl-scene').length;
      },
      readFileSync(`demo/${lesson}.html`, 'utf8'),
    );
    // The markup check may be asked for, and never answers here. It draws nothing.
    const drawn = await page.$$eval(
      'gl-scene',
      (all) => all.filter((scene) => scene.stats.triangles + scene.stats.lines > 0).length,
    );
    assert.ok(scenes > 0);
    assert.equal(drawn, scenes);
    assert.deepEqual(
      all.filter((name) => name !== 'lint'),
      [],
    );
  });

test('chunks are asked for at once, and in any order of arrival every frame is the final picture', async (t) => {
  const names = [
    'teapot',
    'surfaces',
    'shadows',
    'pbr',
    'environment',
    'post',
    'arrow',
    'overlays',
    'custom-shaders',
    'live-textures',
    'view',
    'probe',
    'lint',
  ];
  const html = `<gl-scene id="main" ${SIZE} environment="studio" effects="vignette">
      <gl-light position="1 4 1" shadow></gl-light>
      <gl-mesh id="pot" shape="teapot" segments="3" shading="pbr" show="bounds"></gl-mesh>
      <gl-mesh surface="4*u - 2, -0.5, 4*v - 2" segments="2"></gl-mesh>
      <gl-arrow from="1 0 0" to="1 1 0"></gl-arrow>
      <gl-mesh position="-1.2 0 0"><gl-shader fragment="#red"></gl-shader></gl-mesh>
      <gl-mesh position="0 0 -1.5"><gl-texture src="#inset"></gl-texture></gl-mesh>
    </gl-scene>
    <script id="red" type="x-shader/x-fragment">void main() { gl_FragColor = vec4(1, 0, 0, 1); }</script>
    <gl-scene id="other" ${SIZE} background="teal"><gl-mesh color="gold"></gl-mesh></gl-scene>
    <gl-view id="inset" for="other"></gl-view><gl-probe for="pot"></gl-probe>`;
  let first;
  for (const order of ordersOf(names)) {
    const { page, asked, answer } = await openHeld(t, html);
    await asked(...names);
    for (const name of order) await answer(name);
    await whenReady(page);
    const pictures = await finalPictures(page);
    assert.deepEqual(pictures, (first ??= pictures), `${order}`);
    for (const [id, shown] of Object.entries(await page.evaluate('shown')))
      assert.deepEqual([...new Set(shown)], [pictures[id]], `${id} in the order ${order}`);
    await page.goto('about:blank');
  }
});

test('an equation asks for all of its code at once', async (t) => {
  const { page, all } = await openHeld(
    t,
    `<gl-scene ${SIZE}><gl-mesh equation="z = x*y"></gl-mesh></gl-scene>`,
  );
  await page.evaluate(() => new Promise(requestAnimationFrame).then(() => fetch('/')));
  assert.deepEqual(all.sort(), ['algebra', 'surfaces']);
});

test("a model's own light reaches a view of another space, whichever chunk comes last", async (t) => {
  const model = simple({
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: {
      KHR_lights_punctual: { lights: [{ type: 'directional', color: [1, 0, 0], intensity: 3 }] },
    },
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0 }, doubleSided: true }],
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } }],
  });
  const html = `<gl-scene id="main" ${SIZE} eye="0 0 2"><gl-mesh src="/a.glb"></gl-mesh></gl-scene>
    <gl-view id="view" for="main" space="view" eye="0 0 0" target="0 0 -1"></gl-view>`;
  for (const order of ordersOf(['models', 'gltf', 'pbr', 'view'])) {
    const { page, answer } = await openHeld(t, html, { files: { '/a.glb': glb(model) } });
    for (const name of ['/a.glb', ...order]) await answer(name);
    await whenReady(page);
    const [red, green] = await pixelAt(page, 'gl-view');
    assert.ok(red > green + 80, `${red} ${green} in the order ${order}`);
    assert.deepEqual(await pixelAt(page, 'gl-view'), await pixelAt(page));
  }
});

test('a model with shadows and a sky takes one round after the script', async (t) => {
  const round = ['/a.glb', '/sky.png', 'models', 'gltf', 'pbr', 'shadows', 'environment'];
  const { page, all, asked, answer } = await openHeld(
    t,
    `<gl-scene ${SIZE} eye="0 0 2" skybox="/sky.png"><gl-light shadow></gl-light><gl-mesh src="/a.glb"></gl-mesh></gl-scene>`,
    { files: { '/a.glb': glb(simple()), '/sky.png': STAND_INS['.png'] } },
  );
  await asked(...round);
  for (const name of round) await answer(name);
  await whenReady(page);
  assert.deepEqual(await pixelAt(page), [255, 0, 0, 255]);
  assert.deepEqual(all.sort(), [...round, 'visibility'].sort());
});

test('a model fetches the layers of materials only if it shows one, and waits for them', async (t) => {
  const coated = (clearcoatFactor) => {
    const extensions = {
      KHR_materials_clearcoat: {
        clearcoatFactor,
        clearcoatTexture: clearcoatFactor ? undefined : { index: 0 },
      },
      KHR_materials_ior: { ior: 2 },
    };
    return glb(
      simple({
        extensionsUsed: Object.keys(extensions),
        materials: [{ extensions }],
        textures: [{ source: 0 }],
        images: [{ uri: 'coat.png' }],
      }),
    );
  };
  for (const factor of [0, 1]) {
    const round = ['/a.glb', 'models', 'gltf', 'pbr', ...(factor ? ['layers'] : [])];
    const { page, all, answer } = await openHeld(
      t,
      `<gl-scene id="main" ${SIZE} eye="0 0 2"><gl-mesh src="/a.glb"></gl-mesh></gl-scene>`,
      { files: { '/a.glb': coated(factor), '/coat.png': STAND_INS['.png'] } },
    );
    for (const name of round) {
      assert.equal((await pixelAt(page))[3], 0, `before ${name}`);
      await answer(name);
    }
    await whenReady(page);
    assert.equal((await pixelAt(page))[3], 255);
    assert.deepEqual(all.filter((name) => name !== 'visibility').sort(), round.sort());
  }
});

function dracoFiles() {
  const { json, binary } = pack(draco());
  json.buffers[0].uri = 'a.bin';
  return { '/a.gltf': JSON.stringify(json), '/a.bin': binary };
}
const DRACO_PAGE = `<gl-scene ${SIZE} eye="0 0 2"><gl-mesh src="/a.gltf"></gl-mesh></gl-scene>`;

test('Draco with a side file takes two rounds after the script', async (t) => {
  const rounds = [
    ['/a.gltf', 'models', 'gltf', 'pbr'],
    ['/a.bin', 'draco'],
  ];
  const { page, all, asked, answer } = await openHeld(t, DRACO_PAGE, { files: dracoFiles() });
  for (const round of rounds) {
    await asked(...round);
    for (const name of round) await answer(name);
  }
  await whenReady(page);
  assert.equal((await pixelAt(page))[3], 255);
  assert.deepEqual(all.sort(), [...rounds.flat(), 'visibility'].sort());
});

test('a graph with axes takes one round after the script, and no markup check', async (t) => {
  const round = ['algebra', 'axes', 'surfaces'];
  const graph = '<gl-axes x="-3 3" y="-3 3"><gl-mesh equation="z = sin(x)*cos(y)"></gl-mesh></gl-axes>';
  const { page, all, asked, answer } = await openHeld(t, `<gl-scene>${graph}</gl-scene>`);
  await asked(...round);
  for (const name of round) await answer(name);
  await whenReady(page);
  assert.deepEqual(all.sort(), round);
});

const TEAPOT = `<gl-scene id="main" ${SIZE}><gl-mesh shape="teapot" shading="unlit" color="red"></gl-mesh></gl-scene>`;
const RED = [255, 0, 0, 255];
const fireLastTimer = (page) => page.evaluate(() => void window.slowTimers.at(-1).fire());

test('a long wait for a chunk shows a bar, and holds up no other scene', async (t) => {
  const { page, answer } = await openHeld(
    t,
    `${TEAPOT}<gl-scene id="plain" ${SIZE}><gl-mesh></gl-mesh></gl-scene>`,
  );
  await page.waitForFunction(() => document.getElementById('main').shadowRoot.querySelector('progress'));
  assert.deepEqual(Object.keys(await page.evaluate('shown')), ['plain']);
  assert.equal(await page.$('#plain >>> progress'), null);
  await answer('teapot');
  assert.deepEqual(await pixelAt(page), RED);
  assert.equal(await page.$('#main >>> progress'), null);
});

test('a failed chunk is tried again ever later, and then the picture and the problems mend', async (t) => {
  const { page, answer } = await openHeld(t, TEAPOT, { allow: ['missing-chunk'] });
  await answer('teapot', 503);
  await answer('messages');
  for (const status of [503, 503, undefined]) {
    assert.deepEqual(await codesOf(page), ['missing-chunk']);
    await fireLastTimer(page);
    await answer('teapot', status);
  }
  assert.deepEqual(await page.evaluate('slowTimers.map(({ delay }) => delay)'), [1000, 2000, 4000]);
  assert.deepEqual(await pixelAt(page), RED);
  assert.deepEqual(await codesOf(page), []);
  assert.equal(await page.$eval('gl-scene >>> [part=notice]', (notice) => notice.textContent), '');
});

test('with every chunk gone the notice says to reload, and all mends when the network returns', async (t) => {
  const { page, answer } = await openHeld(t, TEAPOT, { allow: ['missing-chunk'] });
  const notice = () => page.$eval('gl-scene >>> [part=notice]', (box) => box.textContent);
  for (const name of ['teapot', 'messages']) await answer(name, 404);
  await whenReady(page);
  assert.match(await notice(), /chunks\/teapot-\w+\.js.*reload the page/);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  for (const name of ['messages', 'teapot']) await answer(name);
  assert.deepEqual(await pixelAt(page), RED);
  assert.deepEqual([await codesOf(page), await notice()], [[], '']);
});

test('a problem about a chunk leaves when the markup no longer needs it', async (t) => {
  const { page, answer } = await openHeld(t, TEAPOT, { allow: ['missing-chunk'] });
  await answer('teapot', 503);
  await answer('messages');
  await page.$eval('gl-mesh', (mesh) => (mesh.shape = 'cube'));
  await whenReady(page);
  assert.deepEqual([await pixelAt(page), await codesOf(page)], [RED, []]);
});

test('what the reader tried while the chunk for the camera had failed is not played when it comes', async (t) => {
  const html = `<gl-scene ${SIZE} eye="0 0 5" controls><gl-mesh></gl-mesh></gl-scene>`;
  const { page, answer } = await openHeld(t, html, { allow: ['missing-chunk'] });
  const eye = () => page.$eval('gl-scene', ({ camera }) => camera.eye);
  await page.focus('gl-scene >>> canvas');
  await answer('handling', 503);
  await answer('messages');
  await page.keyboard.press('ArrowLeft');
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await answer('handling');
  assert.deepEqual(await eye(), [0, 0, 5]);
  await page.keyboard.press('ArrowLeft');
  assert.notDeepEqual(await eye(), [0, 0, 5]);
});

for (const [name, code] of [
  ['gltf', 'missing-chunk'],
  ['draco', 'missing-decoder'],
])
  test(`a model shows once its ${name} chunk, which failed, has come`, async (t) => {
    const { page, answer } = await openHeld(t, DRACO_PAGE, { files: dracoFiles(), allow: [code] });
    for (const each of ['/a.gltf', 'models', 'pbr', '/a.bin', 'draco', 'gltf', 'messages'])
      await answer(each, each === name && 503);
    await whenReady(page);
    assert.deepEqual(await codesOf(page), [code]);
    await page.evaluate(() => dispatchEvent(new Event('online')));
    for (const each of [name, '/a.gltf', '/a.bin']) await answer(each);
    await whenReady(page);
    assert.deepEqual([(await pixelAt(page))[3], await codesOf(page)], [255, []]);
  });
