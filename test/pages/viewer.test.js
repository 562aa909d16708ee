import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import { clip, glb, list, pack, simple, square, unlit } from '../models/build.js';
import { openPage, pixelAt, startServer, whenReady, writeFiles } from '../support/pages.js';

const SAMPLES = ['robot.glb', 'armillary.glb', 'housing.stl'];
const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const WHITE = [255, 255, 255, 255];

/** A BMP file of one pixel. Browsers go by an image's bytes, not by its name. */
function image([red, green, blue]) {
  const bytes = Buffer.alloc(58);
  bytes.write('BM');
  for (const [at, value] of Object.entries({ 2: 58, 10: 54, 14: 40, 18: 1, 22: 1, 26: 0x180001 }))
    bytes.writeUInt32LE(value, +at);
  bytes.set([blue, green, red], 54);
  return bytes;
}

/** An unlit square that shows its texture, as scene.gltf and scene.bin in a folder. */
function gltf(folder = '', uri = 'texture.png') {
  const materials = [unlit({ baseColorTexture: { index: 0 } })];
  const { json, binary } = pack(simple({ materials, textures: [{ source: 0 }], images: [{ uri }] }));
  json.buffers[0].uri = 'scene.bin';
  return { [`${folder}scene.gltf`]: JSON.stringify(json), [`${folder}scene.bin`]: binary };
}

const OBJ = 'mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n';

const zip = (files, options) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]),
      ),
      options,
    ),
  );

/** Changes the first entry in an archive's directory. */
function edited(archive, edit) {
  edit(archive.subarray(archive.indexOf('PK\x01\x02')));
  return archive;
}

async function dropOn(page, paths) {
  const session = await page.createCDPSession();
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 400, data });
}

/** The viewer, with the ways to use it. Each resolves to what the page then says. */
async function openViewer(t, address = 'demo/viewer.html', allow = []) {
  const viewport = { width: 900, height: 600 };
  const page = await openPage(t, address, { viewport, allow: ['not-supplied', 'mtl-missing', ...allow] });
  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
  const settled = async () => {
    await page.waitForFunction(() => !/Opening…|Loading…/.test(document.querySelector('.panel').textContent));
    await whenReady(page);
    return (await textOf('#failure')) + (await textOf('#messages'));
  };
  const opening = (handOver) => async (files) => {
    const folder = writeFiles(t, files);
    await page.evaluate(() => {
      window.hasBegun = new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.querySelector('#messages'), { childList: true }),
      ).then(() => {});
    });
    await handOver([...new Set(Object.keys(files).map((name) => join(folder, name.split('/')[0])))]);
    await page.evaluate(() => window.hasBegun);
    return settled();
  };
  return {
    page,
    textOf,
    drop: opening((paths) => dropOn(page, paths)),
    choose: opening(async (paths) => (await page.$('#files')).uploadFile(...paths)),
    select: (selector, value) => page.select(selector, value).then(settled),
    optionsOf: (selector) => page.$$eval(`${selector} option`, (options) => options.map(({ text }) => text)),
    assertShows: async (color) => assert.deepEqual(await pixelAt(page), color),
  };
}

test('the viewer plays its samples from disk, and opens files, folders and archives', async (t) => {
  const { page, choose, drop, select, optionsOf, assertShows, textOf } = await openViewer(t);
  assert.deepEqual(await optionsOf('#clips'), ['Wave', 'Dance', 'Idle', 'All together', 'None']);
  assert.equal((await pixelAt(page))[3], 255);
  for (const name of SAMPLES) {
    assert.equal(await select('#models', name), '');
    assert.match(await textOf('#facts'), /^[\d,]+ triangles/, name);
  }

  const { 'scene.gltf': json, ...rest } = gltf('', 'my%20%C3%A9.png');
  assert.equal(await choose({ 'é #1?.gltf': json, ...rest, 'my é.png': image(RED) }), '');
  await assertShows(RED);
  assert.equal(await textOf('#facts'), '2 triangles\n1 × 1 × 0 units');

  assert.equal(await drop({ ...gltf('m/'), 'm/texture.png': image(GREEN), 'm/._a.gltf': 'x' }), '');
  await assertShows(GREEN);
  assert.deepEqual(await optionsOf('#models'), ['m/scene.gltf', ...SAMPLES]);

  const fromMac = { 'm/': '', ...gltf('m/'), 'm/texture.png': image(RED), '__MACOSX/m/._scene.gltf': 'x' };
  assert.equal(await drop({ 'm.zip': zip(fromMac) }), '');
  await assertShows(RED);
  assert.deepEqual(await optionsOf('#models'), ['m/scene.gltf', ...SAMPLES]);

  // Windows writes backslashes, and é as 0x82.
  const fromWindows = zip({ ...gltf('.\\m\\', 'caf%C3%A9.png'), 'm\\caf_.png': image(GREEN) });
  fromWindows[fromWindows.lastIndexOf('_.png')] = 0x82;
  assert.equal(await choose({ 'Download.ZIP': fromWindows }), '');
  await assertShows(GREEN);

  // Large files are unpacked in workers, a few at a time.
  const padded = (text) => text + ' '.repeat(3e6);
  const large = { 'a.txt': padded(''), 'b.txt': padded(''), ...gltf(), 'texture.png': image(RED) };
  assert.equal(await drop({ 'a.zip': zip({ ...large, 'scene.gltf': padded(large['scene.gltf']) }) }), '');
  await assertShows(RED);

  const nested = { 'source/model.zip': zip(gltf()), 'textures/Texture.PNG': image(GREEN) };
  assert.match(
    await drop({ 'a.zip': zip(nested) }),
    /took "a\/textures\/Texture.PNG" for "a\/source\/model\/texture.png"/,
  );
  await assertShows(GREEN);
});

for (const place of ['disk', 'a server']) {
  test(`from ${place}, each opening has its own files, and the viewer names those that are missing`, async (t) => {
    const server = place !== 'disk' && (await startServer(t));
    const address = server ? new URL('/demo/viewer.html', server.url).href : undefined;
    const { drop, assertShows, textOf } = await openViewer(t, address);
    await drop({ ...gltf(), 'texture.png': image(RED) });
    await assertShows(RED);
    assert.match(await drop(gltf()), /^The model needs a file [^"]* Missing: "texture.png"\.$/);
    await assertShows(WHITE);

    await drop({ 'scene.gltf': gltf()['scene.gltf'] });
    assert.match(await textOf('#failure'), /Missing: "scene.bin", "texture.png"\./);
    assert.equal(await drop({ 'scene.bin': gltf()['scene.bin'], 'texture.png': image(GREEN) }), '');
    await assertShows(GREEN);
    assert.equal(await drop({ 'texture.png': image(RED) }), '');
    await assertShows(RED);
    assert.equal(await drop({ 'other.png': image(GREEN) }), 'The model does not ask for "other.png".');

    assert.match(await drop({ 'a.obj': OBJ }), /Missing: "a.mtl"\./);
    assert.match(await drop({ 'a.mtl': 'newmtl m\nmap_Kd C:\\art\\wood.png' }), /Missing: "wood.png"\./);
    // A file of the site is none of the model's.
    assert.match(await drop(gltf('', '../icon.svg')), /Missing: "icon.svg"/);
    if (server) assert.doesNotMatch(JSON.stringify(server.requests), /opening|texture\.png|\.mtl/);
  });
}

test("a side file is found anywhere among those chosen, but not among another model's", async (t) => {
  const { drop, choose, select, assertShows } = await openViewer(t);
  await choose({ ...gltf('', '../../maps/texture.png'), 'texture.png': image(RED) });
  await assertShows(RED);
  await drop({ ...gltf('p/m/', 'maps/a.png'), 'p/m/a.png': image(RED), 'p/art/maps/a.png': image(GREEN) });
  await assertShows(GREEN);
  await drop({ ...gltf('p/m/'), 'p/a/texture.png': image(GREEN), 'p/m/z/texture.png': image(RED) });
  await assertShows(RED);

  assert.match(
    await drop({ ...gltf('p/a/'), ...gltf('p/b/'), 'p/b/texture.png': image(GREEN) }),
    /Missing: "texture.png"/,
  );
  await assertShows(WHITE);
  await drop({ 'texture.png': image(RED) });
  await assertShows(RED);
  assert.equal(await select('#models', 'p/b/scene.gltf'), '');
  await assertShows(GREEN);
});

test('what is no model gets a message, after any file, and the next file opens', async (t) => {
  const allow = ['format-unsupported', 'format-archive', 'format-unknown'];
  const { drop, assertShows } = await openViewer(t, undefined, allow);
  assert.match(await drop({ 'a.png': image(RED) }), /^There is no model in what you opened: "a.png"/);
  assert.match(await drop({ 'm/.DS_Store': '' }), /^There is no file/);

  const small = () => zip({ 'a.obj': OBJ }, { level: 0 });
  const claimsGigabyte = (entry) => entry.writeUInt32LE(2 ** 30, 24);
  const many = Object.fromEntries(Array.from({ length: 10_001 }, (_, k) => [`f${k}`, '']));
  const deep = [1, 2, 3].reduce((inner) => zip({ 'a.zip': inner }), small());
  const cases = [
    [{ 'a.fbx': 'Kaydara FBX Binary', 'texture.png': image(RED) }, /^gl-scene does not read FBX.*Blender/],
    [{ 'a.3mf': small() }, /^gl-scene does not read .3mf.*slicer/],
    [{ 'a.zip': zip({ 'a.STEP': 'ISO-10303-21;' }) }, /^gl-scene does not read STEP.*FreeCAD/],
    [{ 'a.rar': 'Rar!' }, /^This is an archive.*Unpack it yourself/],
    [{ 'a.txt': 'Hello' }, /^This is not a glTF/],
    [{ '<b>.zip': small().subarray(0, 60) }, /^"<b>.zip" is damaged/],
    [{ 'a.zip': edited(small(), (entry) => entry.writeUInt32LE(OBJ.length - 12, 24)) }, /has a password/],
    [
      {
        'a.zip': edited(
          zip({ a: Buffer.alloc(2 ** 21) }, { level: 0 }),
          (entry) => ((entry[10] = 8), claimsGigabyte(entry)),
        ),
      },
      /limit of 512 MB/,
    ],
    [{ 'a.zip': zip(many, { level: 0 }) }, /limit of 10,000 files/],
    [{ 'a.zip': deep }, /inside 3 other archives/],
  ];
  for (const [files, message] of cases) {
    assert.equal(await drop({ ...gltf(), 'texture.png': image(GREEN) }), '');
    await assertShows(GREEN);
    assert.match(await drop(files), message);
  }
  assert.equal(await drop({ 'no ending': glb(simple()) }), '');
  await assertShows(RED);
});

/** The box around what is drawn, as shares of the picture: left, top, right, bottom. */
const drawnBox = (page) =>
  page.$eval('gl-scene', (scene) => {
    const { width, height } = scene.shadowRoot.querySelector('canvas');
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    context.drawImage(scene.shadowRoot.querySelector('canvas'), 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    let box = [1, 1, 0, 0];
    for (let k = 0; k < width * height; k++) {
      if (!data[4 * k + 3]) continue;
      const [x, y] = [(k % width) / (width - 1), Math.floor(k / width) / (height - 1)];
      box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
    }
    return box;
  });

async function assertInFrame(page) {
  const [left, top, right, bottom] = await drawnBox(page);
  assert.ok(
    0 < left && left < right && right < 1 && 0 < top && top < bottom && bottom < 1,
    `${[left, top, right, bottom]}`,
  );
}

test('a model stays in the frame, and has none of the camera or the settings of the last', async (t) => {
  const { page, drop, select, textOf } = await openViewer(t);
  const facet = (...corners) =>
    `facet normal 0 0 0\nouter loop\n${corners.map((at) => `vertex ${at}\n`).join('')}endloop\nendfacet\n`;
  const part = {
    'part.stl': `solid\n${facet('0 0 50', '1 0 50', '0 1 50')}${facet('0 0 50', '0 0 51', '1 0 50')}endsolid\n`,
  };
  await drop(part);
  const fresh = [await drawnBox(page), await textOf('#markup')];
  await select('#up', '-90 0 0');
  await assertInFrame(page);

  await select('[name=shading]', 'normals');
  await page.click('[value=wireframe]');
  for (const button of ['left', 'right']) {
    await page.mouse.move(200, 400);
    await page.mouse.down({ button });
    await page.mouse.move(260, 430);
    await page.mouse.up({ button });
  }
  await drop(part);
  assert.deepEqual([await drawnBox(page), await textOf('#markup')], fresh);

  const travel = (name, x, y) => clip(name, 0, 'translation', [0, 2], list(3, [0, 0, 0, x, y, 0]));
  await drop({ 'a.glb': glb(simple({ animations: [travel('Walk', 10, 0), travel('Fall', 0, -10)] })) });
  for (const name of ['Walk', 'Fall']) {
    if (name === 'Fall') await select('#clips', name);
    for (const time of [0, 1.99]) {
      await page.$eval('gl-scene', (scene, time) => void Object.assign(scene, { paused: true, time }), time);
      await whenReady(page);
      await assertInFrame(page);
    }
  }
});

const slide = (name, x) => clip(name, 0, 'translation', [0, 1], list(3, [x, 0, 0, x, 0, 0]));

test('every clip can be played, and the markup gives what is shown', async (t) => {
  const { page, drop, select, optionsOf } = await openViewer(t);
  const names = ['Take', 'Take', undefined, 'say "hi" &amp; <b>'];
  await drop({ 'a "b" &lt;.glb': glb(simple({ animations: names.map(slide) })) });
  const offered = ['Take', 'Take (2)', 'Clip 2', names[3]];
  assert.deepEqual(await optionsOf('#clips'), [...offered, 'All together', 'None']);
  for (const [x, name] of offered.entries()) {
    await select('#clips', name);
    const [left, src, animation] = await page.evaluate(() => {
      const pasted = new DOMParser().parseFromString(
        document.querySelector('#markup').textContent,
        'text/html',
      );
      const { attributes } = pasted.querySelector('gl-mesh');
      return [document.querySelector('gl-mesh').bounds.min[0], ...[...attributes].map(({ value }) => value)];
    });
    assert.deepEqual([left, decodeURIComponent(src), animation], [x - 0.5, 'a "b" &lt;.glb', name]);
  }
});

test('the viewer offers the variants and cameras that a model has, and scrubs its clip', async (t) => {
  const { page, drop, select, optionsOf, textOf, assertShows } = await openViewer(t);
  const isOffered = (id) => page.$eval(id, (control) => control.checkVisibility());
  const mappings = [{ material: 1, variants: [0] }];
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await drop({
    'a.glb': glb(
      simple({
        extensionsUsed: ['KHR_materials_variants'],
        extensions: { KHR_materials_variants: { variants: [{ name: 'Moss' }] } },
        meshes: [{ primitives: [square(2, {}, { extensions: { KHR_materials_variants: { mappings } } })] }],
        materials: [RED, GREEN].map((color) => unlit({ baseColorFactor: color.map((part) => part / 255) })),
        cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
        nodes: [{ mesh: 0 }, { name: 'Close', camera: 0, translation: [0, 0, 3] }],
        animations: [clip('Rise', 0, 'translation', [0, 4], list(3, [0, 0, 0, 0, 1, 0]))],
      }),
    ),
  });
  assert.deepEqual(await optionsOf('#variants'), ['Default', 'Moss']);
  await select('#variants', 'Moss');
  await select('#cameras', 'Close');
  await assertShows(GREEN);
  assert.deepEqual(await page.$eval('gl-scene', ({ camera }) => camera.eye), [0, 0, 3]);
  assert.match(await textOf('#markup'), /variant="Moss"\s+camera="Close"/);

  await page.focus('#time');
  await page.keyboard.press('End');
  await whenReady(page);
  assert.deepEqual(
    [await textOf('#seconds'), await page.$eval('gl-mesh', ({ bounds }) => bounds.max[1])],
    ['4.00 s', 3],
  );
  await page.click('#time');
  await whenReady(page);
  assert.ok(Math.abs((await page.$eval('gl-mesh', ({ bounds }) => bounds.max[1])) - 2.5) < 0.02);
  assert.equal(await page.$eval('gl-scene', ({ paused }) => paused), false);

  await drop({ 'b.glb': glb(simple()) });
  assert.deepEqual(
    await Promise.all(['#clips', '#time', '#variants', '#cameras'].map(isOffered)),
    Array(4).fill(false),
  );
  assert.doesNotMatch(await textOf('#markup'), /animation|variant|camera/);
});

test('a label and a view that were set by hand are in the markup, which gives them again', async (t) => {
  const { page, drop, textOf } = await openViewer(t);
  await drop({
    'a.glb': glb(simple({ nodes: [{ mesh: 0, translation: [7, 0, 0], scale: [0.02, 0.02, 0.02] }] })),
  });
  await page.click('#view');
  await page.click('#labels');
  await page.$eval('gl-scene', (scene) => scene.scrollIntoView());
  await page.focus('gl-scene >>> canvas');
  await page.keyboard.press('ArrowLeft');
  await whenReady(page);
  await page.click('gl-scene');
  await whenReady(page);
  const markup = await textOf('#markup');
  const numbersOf = (name) => markup.match(`${name}="(.*?)"`)[1].split(' ').map(Number);
  const { eye } = await page.$eval('gl-scene', ({ camera }) => camera);
  for (const [name, wanted] of Object.entries({ eye, target: [7, 0, 0], position: [7, 0, 0] }))
    assert.ok(
      numbersOf(name).every((part, k) => Math.abs(part - wanted[k]) < 2e-4),
      `${name} in ${markup}`,
    );
  await page.click('#labels');
  assert.doesNotMatch(await textOf('#markup'), /gl-label/);
});

test('a part gets its edges, and its dimensions in a unit', async (t) => {
  const { page, select, textOf } = await openViewer(t);
  await select('#models', 'housing.stl');
  await page.click('[value=edges]');
  await page.click('#sizes');
  assert.equal(await select('#unit', 'mm'), '');
  const lengths = await page.$$eval('gl-scene >>> [part=dimensions] text', (all) =>
    all.map((text) => text.textContent),
  );
  assert.deepEqual(lengths.map((text) => text.replace(/\s/, ' ')).sort(), ['30 mm', '60 mm', '80 mm']);
  assert.match(await textOf('#markup'), /unit="mm"[^]*show="edges dimensions"/);
  await page.click('#sizes');
  assert.doesNotMatch(await textOf('#markup'), /unit/);
});
