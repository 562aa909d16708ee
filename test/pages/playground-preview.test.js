import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import {
  assertCentre,
  BLUE,
  gltfWithSideFiles,
  modelOf,
  objWithSideFiles,
  pageOf,
  picturesOf,
  sceneOf,
  textured,
} from '../support/figures.js';
import { newPage, writeFiles } from '../support/pages.js';
import {
  ANY,
  saveAs,
  drawn,
  drop,
  fragmentOf,
  ON_DISK,
  openPlayground,
  paste,
  served,
  textOf,
  textsOf,
  untilSaid,
  write,
} from '../support/playground.js';
import { STAND_INS } from '../support/stand-ins.js';

const PNG = STAND_INS['.png'];
const cube = (color) => `<gl-mesh shading="unlit" color="${color}"></gl-mesh>`;

/** The ways to write each part of a figure. */
const PARTS = {
  camera: ['', 'eye="0 1 4"', 'fov="20"', 'fvo="20"', 'projection="orthographic"'],
  paint: ['color="red"', 'colour="red"', 'color="paint"', 'color="rde"'],
  size: ['', 'scale="5"', 'scale="size"', 'scale="size 1 1"', 'position="9 0 0"'],
  inside: ['', '<gl-texture pattern="bricks"></gl-texture>', '<gl-texture src="none.png"></gl-texture>'],
  end: ['</gl-mesh>', '</gl-mesh>', '</gl-msh>'],
  beside: ['', '<gl-mesh shape="cone" position="2 0 0"></gl-mesh>', '<gl-ligth></gl-ligth>'],
  option: ['<option>lime', '<option>blue', '<option value="gold">blue', '<option>red<option selected>teal'],
  range: ['value="2" max="9"', 'value="7" max="9"', 'value="7" max="3"', 'max="4"'],
  after: ['', '<gl-mesh></gl-mesh>', '<gl-slider min="2" max="1"></gl-slider>'],
};

const figureOf = (parts) => `<gl-scene width="96" height="64" ${parts.camera}>
<gl-mesh ${parts.paint} ${parts.size}>${parts.inside}${parts.end}
${parts.beside}
</gl-scene>
<select name="paint">${parts.option}</select>
<input type="range" name="size" ${parts.range}>
${parts.after}`;

test('after any edits, the picture and the problems are those of a fresh load', async (t) => {
  const parts = Object.fromEntries(Object.entries(PARTS).map(([name, [first]]) => [name, first]));
  const page = await openPlayground(t, await served(t), fragmentOf(figureOf(parts)), { allow: ANY });
  const shown = async () => [await picturesOf(await drawn(page)), await textsOf(page, '#problems li')];
  const anyEdit = fc.oneof(
    ...Object.entries(PARTS).map(([name, ways]) =>
      fc.record({ [name]: fc.constantFrom(...ways) }, { noNullPrototype: true }),
    ),
  );
  const runs = [
    [{ paint: 'colour="red"' }],
    [{ size: 'scale="5"' }],
    [{ beside: '<gl-mesh surface="9*u u*v 9*v"></gl-mesh><gl-arrow to="0 12 0"></gl-arrow>' }],
    [
      { paint: 'color="paint"', size: 'scale="size 1 1"' },
      { option: '<option>blue', range: 'value="7" max="3"' },
    ],
    ...fc.sample(fc.array(anyEdit, { minLength: 2, maxLength: 3 }), { seed: 13, numRuns: 4 }),
  ];
  const seen = new Set();
  for (const edits of runs) {
    for (const edit of edits) await write(page, figureOf(Object.assign(parts, edit)));
    const edited = await shown();
    await page.reload();
    assert.deepEqual(edited, await shown(), figureOf(parts));
    seen.add(`${edited}`);
  }
  assert.ok(seen.size > runs.length / 2, 'the edits make a difference');
  assert.deepEqual(page.violations, []);
});

test('what the reader set by hand outlasts an edit, unless the edit is to that', async (t) => {
  const figure = (
    color,
    camera = '',
    value = 1,
    scale = 'a',
  ) => `<gl-scene controls width="96" height="64" ${camera}>
    <gl-mesh rotation="0 t 0" color="${color}" scale="${scale}"></gl-mesh></gl-scene>
    <gl-slider name="a" max="9" value="${value}"></gl-slider><input type="checkbox" name="b">`;
  const page = await openPlayground(t, await served(t), fragmentOf(figure('gold')));
  const preview = await drawn(page);
  const camera = () => preview.$eval('gl-scene', async (scene) => (await scene.ready, scene.camera));
  const inputs = () => preview.$$eval('gl-slider, input', ([slider, box]) => [slider.value, box.checked]);
  const direction = ({ eye, target }) => ((eye[0] - target[0]) / (eye[2] - target[2])).toFixed(6);
  const home = await camera();
  await preview.click('input');
  await preview.focus('gl-slider >>> input');
  await page.keyboard.press('End');
  await preview.focus('gl-scene >>> canvas');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.down('Shift');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.up('Shift');
  const moved = await camera();
  assert.notDeepEqual(moved.target, home.target);

  for (const color of ['red', 'blue']) await write(page, figure(color));
  assert.deepEqual([await camera(), await inputs()], [moved, [9, true]]);
  await write(page, figure('red', '', 2, 0.01));
  assert.deepEqual(await inputs(), [2, true]);
  assert.equal(direction(await camera()), direction(moved));
  assert.ok(Math.hypot(...(await camera()).target) < 0.01, 'the pan would have lost the small cube');
  await write(page, figure('gold', 'eye="0 0 5"'));
  assert.deepEqual((await camera()).eye, [0, 0, 5]);

  await preview.click('gl-scene >>> [part=pause]');
  await write(page, figure('red', 'eye="0 0 5"'));
  assert.equal(await textOf(preview, 'gl-scene >>> [part=pause]'), 'Pause');
});

test('an image whose host never answers holds up neither marks nor a PNG', async (t) => {
  const folder = await served(t, { routes: { '/demo/never.png': () => {} } });
  const waiting = '<gl-mesh position="0 0 -3"><gl-texture src="never.png"></gl-texture></gl-mesh>';
  const page = await openPlayground(t, folder, fragmentOf(sceneOf(cube('red'))), { allow: ANY });
  await paste(page, sceneOf(cube('rde') + waiting));
  await untilSaid(page, /"red"/, '#problems');
  await paste(page, sceneOf(cube('#3366cc') + waiting));
  await untilSaid(page, /^Line 1 <gl-texture> src="never.png": This is still loading[^<]*$/, '#problems');
  const png = readFileSync(await saveAs(page, 'PNG', writeFiles(t, {})));
  assert.equal(png.readUInt32BE(16), 128, 'its width');
  assert.match(await textOf(page, '#status'), /Saved scene\.png without never\.png/);
  const centre = await page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(128, 128).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(64, 64, 1, 1).data];
    },
    [...png],
  );
  assert.deepEqual(centre, BLUE);
  await assertCentre(await write(page, sceneOf(cube('lime'))), [0, 255, 0, 255]);
  assert.deepEqual(await textsOf(page, '#problems li'), []);
});

for (const place of ['a server', 'disk'])
  test(`from ${place}, a missing file is explained by what the draft holds`, async (t) => {
    const folder = join(writeFiles(t, {}), 'kit');
    mkdirSync(join(folder, 'parts'), { recursive: true });
    const { json } = gltfWithSideFiles();
    const { 'square.obj': obj, 'square.mtl': mtl } = objWithSideFiles(PNG);
    const held = { 'wood.png': PNG, 'model.gltf': json, 'square.obj': obj, 'parts/square.mtl': mtl };
    for (const [name, content] of Object.entries(held)) writeFileSync(join(folder, name), content);
    const demo = place === 'disk' ? ON_DISK : await served(t);
    const page = await openPlayground(t, demo, fragmentOf(sceneOf(cube('red'))), { allow: ANY });
    await drop(page, [folder]);
    for (const [markup, expected] of [
      [sceneOf(textured('wood.png')), /Did you mean "kit\/wood\.png"\?$/],
      [sceneOf(textured('kit/wod.png')), /Did you mean "kit\/wood\.png"\?$/],
      [`${sceneOf(cube('red'))}<img src="wood.png" alt="">`, /<img> .*Did you mean "kit\/wood\.png"\?$/],
      [sceneOf(modelOf('fox.glb')), /no such file: drop the file on the page or use Add files\.$/],
      [sceneOf(modelOf('kit/model.gltf')), /needs "kit\/scene\.bin", which this draft lacks/],
      [sceneOf(modelOf('kit/square.obj')), /looks for "kit\/square\.mtl", but .* "kit\/parts\/square\.mtl"/],
    ]) {
      await write(page, markup);
      await untilSaid(page, expected, '#problems');
      assert.equal((await textsOf(page, '#problems li')).length, 1, markup);
    }
  });

test('for a reader in dark mode, an embed is light unless its address says otherwise', async (t) => {
  const frames = ['', '?scheme=dark', '?scheme=auto'].map(
    (query) => `<iframe src="embed.html${query}${fragmentOf(sceneOf(cube('red')))}"></iframe>`,
  );
  const folder = await served(t, { routes: { '/demo/post': pageOf(frames.join(''), '') } });
  const page = await newPage(t);
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await page.goto(`${folder}/post`);
  const texts = await page.$$eval('iframe', (all) =>
    all.map(({ contentDocument }) => getComputedStyle(contentDocument.body).color),
  );
  assert.deepEqual(texts, ['rgb(0, 0, 0)', 'rgb(255, 255, 255)', 'rgb(255, 255, 255)']);
});

test('a hotspot goes to its step, which stays while it is edited', async (t) => {
  const markup = (away) => `<gl-scene eye="0 0 5"><gl-mesh></gl-mesh>
    <gl-label position="0 0 1"><a href="#far">Far</a></gl-label></gl-scene>
    <gl-steps><gl-step>Near</gl-step><gl-step id="far" eye="0 0 ${away}" duration="0">Far</gl-step></gl-steps>`;
  const page = await openPlayground(t, await served(t), fragmentOf(markup(8)));
  const preview = await drawn(page);
  const state = () => preview.$eval('gl-scene', ({ camera }) => [camera.eye[2], location.hash]);
  const [, hash] = await state();
  await preview.click('gl-label a');
  assert.deepEqual(await state(), [8, hash]);
  await write(page, markup(9));
  assert.deepEqual(await state(), [9, hash]);
});

test('a handle stays where the reader put it, until its own markup is edited', async (t) => {
  const markup = (
    height,
    value,
  ) => `<gl-scene eye="0 0 5"><gl-mesh id="line" curve="u ${height} 0" u="-2 2"></gl-mesh>
    <gl-handle name="P" value="${value}" on="line" step="0.5"></gl-handle></gl-scene>`;
  const page = await openPlayground(t, await served(t), fragmentOf(markup(0, '0 0')));
  const preview = await drawn(page);
  const point = () => preview.$eval('gl-handle', ({ value }) => value);
  await preview.focus('gl-handle >>> input');
  await page.keyboard.press('ArrowRight');
  await write(page, markup(1, '0 0'));
  assert.deepEqual(await point(), [0.5, 1, 0]);
  await write(page, markup(1, '-1 0'));
  assert.deepEqual(await point(), [-1, 1, 0]);
});
