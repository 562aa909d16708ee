// The library's files, and the models of the media library.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { modelOf, sceneOf } from '../../../test/support/figures.js';
import { STAND_INS, texturedSquare } from '../../../test/support/stand-ins.js';
import { assertDrawn, htmlOf, inBlock, POST, publish, site, upload } from './session.js';

const loadsScript = async (url) => (await htmlOf(url)).includes('library/gl-scene.js');

test('the script loads only where a tag is shown', async () => {
  assert.equal(await loadsScript((await publish(POST)).link), true);
  assert.equal(await loadsScript((await publish('Write <code>&lt;gl-scene&gt;</code>.')).link), false);
  await publish(inBlock(POST));
  assert.match(await htmlOf(`${site.url}/?s=Before`), /wp-block-post-excerpt/);
  assert.equal(await loadsScript(`${site.url}/?s=Before`), false, 'a list of excerpts');
});

test("an Author's uploaded model is drawn, with the plug-in's decoder and worker, wherever the script is", async (t) => {
  const model = await upload('square.glb', await texturedSquare({ compressed: true, padding: 2 ** 17 }));
  const { link } = await publish(sceneOf(modelOf(model.source_url)));
  for (const [query, script] of [
    ['', '/library/gl-scene.js'],
    ['&optimised', '/joined.js'],
  ]) {
    const page = await assertDrawn(t, { link: link + query });
    const fetched = page.requests.join(' ');
    for (const part of [script, '/library/chunks/draco', '/library/workers/'])
      assert.ok(fetched.includes(part), part);
    assert.equal(fetched.includes('/gl-scene.js'), !query);
  }
});

const binaryStl = (header) =>
  Buffer.concat([Buffer.from(header.padEnd(80)), Buffer.of(1, 0, 0, 0), Buffer.alloc(50)]);

const zipOf = (name) => Buffer.from(zipSync({ [name]: Buffer.from('#usda 1.0') }, { level: 0 }));

test('each model format is accepted, as people save it', async () => {
  for (const [name, content, type] of [
    ['a.gltf', '\ufeff {"asset":{"version":"2.0"}}', 'model/gltf+json'],
    ['a.obj', STAND_INS['.obj'], 'model/obj'],
    ['B.OBJ', `# A comment\r${STAND_INS['.obj'].replaceAll('\n', '\r')}`, 'model/obj'],
    ['a.mtl', '# A comment\r\nnewmtl a\r\nKd 1 1 1\r\n', 'model/mtl'],
    ['a.stl', STAND_INS['.stl'], 'model/stl'],
    ['b.stl', binaryStl('solid, but binary'), 'model/stl'],
    ['a.ply', STAND_INS['.ply'], 'model/x-ply'],
    ['a.usdz', zipOf('scene.usda'), 'model/vnd.usdz+zip'],
  ]) {
    assert.equal((await upload(name, content)).mime_type, type, name);
  }
});

test('a file that only has the name of a model is refused, with the cause', async () => {
  const page = `<!doctype html>\n${STAND_INS['.obj']}`;
  const files = ['glb', 'gltf', 'obj', 'mtl', 'stl', 'ply', 'usdz'].flatMap((ending) =>
    [page, STAND_INS['.png'], 'Some text'].map((content) => [`a.${ending}`, content]),
  );
  for (const [name, content] of [
    ...files,
    ['a.stl', binaryStl('<html>')],
    ['a.gltf', '{"a":1}'],
    ['a.usdz', zipOf('page.html')],
  ]) {
    assert.match((await upload(name, content)).message, /content is not of that format/, name);
  }
});

test('other uploads are judged as before', async () => {
  assert.equal((await upload('a.png', STAND_INS['.png'])).mime_type, 'image/png');
  for (const name of ['a.php', 'a.glb.php', 'a.html', 'a.svg', 'a.bin']) {
    assert.match((await upload(name, STAND_INS['.glb'])).message, /not allowed/, name);
  }
});
