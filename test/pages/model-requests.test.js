// What a model asks for once its own file has come, and when.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { test } from 'node:test';
import { pack, simple, square, unlit } from '../models/build.js';
import { draco, KTX2 } from '../models/compressed.js';
import { newPage, pixelAt, problemsOf, startServer, whenReady } from '../support/pages.js';
import { STAND_INS } from '../support/stand-ins.js';

const PAGE = `<!doctype html><script src="/dist/gl-scene.js"></script>
  <gl-scene eye="0 0 3"><gl-mesh src="/model.gltf"></gl-mesh></gl-scene>`;
const BLUE = [51, 102, 204, 255];
const IMAGES = { '/used.png': STAND_INS['.png'], '/used.ktx2': Buffer.from(KTX2.ETC1S, 'base64') };

/** A model as /model.gltf and /model.bin, with images beside them. */
function filesOf(description, edit) {
  const { json, binary } = pack(description);
  json.buffers[0].uri = 'model.bin';
  json.buffers.push({ uri: 'unused.bin', byteLength: 4 });
  edit?.(json);
  return { '/model.gltf': JSON.stringify(json), '/model.bin': binary, ...IMAGES };
}

const textured = (model, uri) => ({
  ...model,
  extensionsUsed: [...model.extensionsUsed, ...(uri.endsWith('.ktx2') ? ['KHR_texture_basisu'] : [])],
  materials: [unlit({ baseColorTexture: { index: 0 } }), unlit({ baseColorTexture: { index: 1 } })],
  textures: [{ source: 0 }, { source: 1 }],
  images: [{ uri }, { uri: 'unused.png' }],
});

/**
 * Opens the page. `files` holds bytes or routes. Whatever matches a pattern of `round` gets no answer until every
 * pattern has been asked for, so a model that takes them in turn never loads.
 */
async function visit(t, files, { round = [], allow = [] } = {}) {
  const routes = { '/': PAGE };
  for (const [path, file] of Object.entries(files))
    routes[path] = typeof file === 'function' ? file : (_, response) => response.end(file);
  const origin = await startServer(t, { routes });

  const requests = [];
  const held = [];
  const gate = createServer((incoming, response) => {
    const answer = () =>
      request(origin.url + incoming.url, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode, reply.headers));
        response.on('close', () => reply.destroy());
      })
        .on('error', () => response.destroy())
        .end();
    requests.push(incoming.url.split('?')[0]);
    if (!round.some((pattern) => pattern.test(incoming.url))) return answer();
    held.push(answer);
    if (round.every((pattern) => requests.some((path) => pattern.test(path))))
      for (const release of held.splice(0)) release();
  });
  await once(gate.listen(0, '127.0.0.1'), 'listening');
  t.after(() => gate.close().closeAllConnections());

  // The Draco square has no texture coordinates.
  const page = await newPage(t, { allow: [...allow, 'no-uvs'] });
  await page.goto(`http://127.0.0.1:${gate.address().port}`, { waitUntil: 'domcontentloaded' });
  await whenReady(page);
  return { page, requests };
}

const withMeshopt = (json) => json.extensionsUsed.push('EXT_meshopt_compression');

/** For each model: its files, and all that it must ask for in one round. */
const ROUNDS = {
  'a buffer and an image': [filesOf(textured(simple(), 'used.png')), [/model\.bin/, /used\.png/]],
  'Draco on the main thread': [filesOf(textured(draco(), 'used.png')), [/model\.bin/, /used\.png/, /draco/]],
  'meshopt on the main thread': [filesOf(simple(), withMeshopt), [/model\.bin/, /meshopt/]],
  'Draco and KTX2 in the worker': [
    filesOf(textured(draco(), 'used.ktx2')),
    [/model\.bin/, /used\.ktx2/, /draco/, /basis/, /worker/],
  ],
  'meshopt in the worker, which holds it': [
    filesOf(textured(simple({ extras: new Uint8Array(2 ** 21) }), 'used.png'), withMeshopt),
    [/model\.bin/, /used\.png/, /worker/],
  ],
};

for (const [what, [files, round]] of Object.entries(ROUNDS)) {
  test(
    `one round after the model's file, and nothing twice or unused: ${what}`,
    { timeout: 60_000 },
    async (t) => {
      const { page, requests } = await visit(t, files, { round });
      assert.equal((await pixelAt(page))[3], 255);
      const asked = requests.filter((path) => /\.(bin|png|ktx2)$|draco|basis|meshopt|worker/.test(path));
      assert.equal(asked.length, round.length, asked.join());
    },
  );
}

test('a parser that is still on its way holds up no side file', { timeout: 60_000 }, async (t) => {
  const round = [/gltf-[\da-f]{8}/, /model\.bin/, /used\.png/];
  const { page } = await visit(t, filesOf(textured(simple(), 'used.png')), { round });
  assert.deepEqual(await pixelAt(page), BLUE);
});

test(
  'JSON too long for the page to read has the worker ask for it all at once',
  { timeout: 60_000 },
  async (t) => {
    const files = filesOf({ ...textured(draco(), 'used.png'), extras: ' '.repeat(2 ** 23) });
    const { page } = await visit(t, files, { round: [/model\.bin/, /used\.png/, /draco/] });
    assert.equal((await pixelAt(page))[3], 255);
  },
);

test('two images with one name both reach the worker', async (t) => {
  const model = textured(simple(), 'used.ktx2');
  model.images[1].uri = 'used.ktx2';
  model.meshes[0].primitives.push(square(0.5, {}, { material: 1 }));
  const { page } = await visit(t, filesOf(model));
  assert.deepEqual(await problemsOf(page), []);
});

test('a missing buffer is the one problem, and stops the image beside it', { timeout: 60_000 }, async (t) => {
  let refuse, stopped;
  const files = filesOf(textured(simple(), 'used.png'));
  const imageAsked = new Promise((resolve) => (refuse = resolve));
  files['/model.bin'] = (_, response) => imageAsked.then(() => response.writeHead(404).end());
  files['/used.png'] = (_, response) => {
    stopped = once(response, 'close');
    response.write('\x89PNG', refuse);
  };
  const { page } = await visit(t, files, { allow: ['http-status'] });
  const [{ message }, ...others] = await problemsOf(page);
  assert.match(message, /model\.bin/);
  assert.deepEqual(others, []);
  await stopped;
});

test('an image past the limit leaves the buffer beside it to draw', { timeout: 60_000 }, async (t) => {
  let release;
  const files = filesOf(textured(simple(), 'used.png'));
  const binary = files['/model.bin'];
  const imageRefused = new Promise((resolve) => (release = resolve));
  files['/model.bin'] = (_, response) => imageRefused.then(() => response.end(binary));
  files['/used.png'] = (_, response) =>
    response
      .on('close', release)
      .writeHead(200, { 'Content-Length': 2 ** 30, 'Content-Type': 'image/png' })
      .write('\x89PNG');
  const { page } = await visit(t, files, { allow: ['model-too-large'] });
  assert.equal((await problemsOf(page)).length, 1);
  assert.equal((await pixelAt(page))[3], 255);
});

test('a parser that does not arrive is a missing chunk', async (t) => {
  const files = filesOf({ ...draco(), extras: new Uint8Array(2 ** 17) });
  for (const folder of ['chunks', 'workers'])
    for (const name of readdirSync(`dist/${folder}`).filter((name) => /gltf-[\da-f]{8}|worker/.test(name)))
      files[`/dist/${folder}/${name}`] = (_, response) => response.writeHead(404).end();
  const { page } = await visit(t, files, { allow: ['missing-chunk'] });
  assert.match((await problemsOf(page))[0].message, /gltf-[\da-f]{8}/);
});

test('a side file that is named in an old code page gets a message about the encoding', async (t) => {
  const latin1 = (text) => (_, response) => response.end(Buffer.from(text, 'latin1'));
  const obj = (library) => latin1(`mtllib ${library}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n`);
  const scenes = ['a', 'b'].map((name) => `<gl-scene><gl-mesh src="/${name}.obj"></gl-mesh></gl-scene>`);
  const { url } = await startServer(t, {
    routes: {
      '/': `<!doctype html><script src="/dist/gl-scene.js"></script>${scenes.join('')}`,
      '/a.obj': obj('a.mtl'),
      '/a.mtl': latin1('newmtl m\nmap_Kd grün.png\n'),
      '/b.obj': obj('würfel.mtl'),
    },
  });
  const page = await newPage(t, { allow: ['name-encoding'] });
  await page.goto(url);
  await whenReady(page);
  const problems = await problemsOf(page);
  assert.equal(problems.length, 2);
  for (const { message } of problems) assert.match(message, /encoding.*UTF-8.*rename/);
});
