import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { glb, simple } from '../models/build.js';
import { draco, ktx2 } from '../models/compressed.js';
import { openPage, pixelAt, problemsOf, SCRIPT_ON_DISK, startServer, writeFiles } from '../support/pages.js';

const RED = [255, 0, 0, 255];
const RED_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC',
  'base64',
);
const STRICT = "default-src 'self'";

const pageOf = (src, script = '/dist/gl-scene.js') =>
  `<!doctype html><script src="${script}"></script><gl-scene eye="0 0 3"><gl-mesh src="${src}"></gl-mesh></gl-scene>`;

/** A white square with a red image in the file, padded past the size at which parsing goes to a worker. */
function large() {
  const model = simple({
    textures: [{ source: 0 }],
    images: [{ bufferView: new Uint8Array(RED_PNG) }],
    extras: new Uint8Array(2 ** 25),
  });
  model.materials[0].pbrMetallicRoughness = { baseColorTexture: { index: 0 } };
  return glb(model);
}

async function openUnder(t, policy, bytes, options) {
  const routes = { '/page': pageOf('/model.glb'), '/model.glb': (_, response) => response.end(bytes) };
  const server = await startServer(t, { headers: { 'Content-Security-Policy': policy }, routes });
  return Object.assign(await openPage(t, `${server.url}/page`, options), { requests: server.requests });
}

test('a large, textured model loads in a worker under a strict policy, and fetches no decoder', async (t) => {
  const page = await openUnder(t, STRICT, large());
  assert.deepEqual(await pixelAt(page), RED);
  assert.deepEqual(page.violations, []);
  assert.ok(page.requests.some((path) => path.includes('worker')));
  assert.deepEqual(
    page.requests.filter((path) => /draco|basis|meshopt/i.test(path)),
    [],
  );
});

test('a large model loads where workers are forbidden', async (t) => {
  assert.deepEqual(await pixelAt(await openUnder(t, `${STRICT}; worker-src 'none'`, large())), RED);
});

for (const [name, model] of Object.entries({ Draco: draco(), Basis: ktx2('ETC1S') })) {
  test(`${name} needs only 'wasm-unsafe-eval', and says so where that is missing`, async (t) => {
    const refused = await openUnder(t, STRICT, glb(model), { allow: ['decoder-blocked'] });
    assert.match((await problemsOf(refused))[0].message, /wasm-unsafe-eval/);
    const page = await openUnder(t, `${STRICT} 'wasm-unsafe-eval'; worker-src 'none'`, glb(model));
    assert.equal((await pixelAt(page))[3], 255);
    assert.deepEqual(
      page.violations.filter((violation) => !violation.startsWith('worker-src')),
      [],
    );
  });

  test(`the one-file build, with no chunks folder, names the ${name} decoder as missing`, async (t) => {
    const padded = { ...model, extras: new Uint8Array(2 ** 17) };
    for (const [where, policy, usesWorker] of [
      ['in the worker', 'worker-src blob:', true],
      ['on the main thread', "worker-src 'none'", false],
    ]) {
      const root = writeFiles(t, {
        'gl-scene.full.js': readFileSync('dist/gl-scene.full.js'),
        'model.glb': glb(padded),
        'index.html': pageOf('model.glb', 'gl-scene.full.js'),
      });
      const server = await startServer(t, { root, headers: { 'Content-Security-Policy': policy } });
      const page = await openPage(t, server.url, { allow: ['missing-decoder'] });
      const [{ message }, ...others] = await problemsOf(page);
      // A chunk that failed is asked for again a second later.
      const asked = [...new Set(server.requests)].filter((path) => path.startsWith('/chunks/'));
      assert.deepEqual([others.length, asked.length], [0, 1], where);
      for (const words of [`the ${name} decoder`, server.url + asked[0], 'Keep the chunks folder'])
        assert.ok(message.includes(words), `${where}: ${message}`);
      assert.equal(page.violations.length === 0, usesWorker, where);
    }
  });

  test(`${name} decodes in the worker with no more than 'wasm-unsafe-eval', from one request`, async (t) => {
    const padded = glb({ ...model, extras: new Uint8Array(2 ** 17) });
    const page = await openUnder(t, `${STRICT} 'wasm-unsafe-eval'`, padded);
    assert.equal((await pixelAt(page))[3], 255);
    assert.deepEqual(page.violations, []);
    assert.ok(page.requests.some((path) => path.includes('worker')));
    assert.equal(page.requests.filter((path) => /draco|basis|decoder/i.test(path)).length, 1);
  });

  for (const script of [SCRIPT_ON_DISK, SCRIPT_ON_DISK.replace(/js$/, 'full.js')]) {
    test(`${name} decodes on a page opened from disk, with ${script.split('/').pop()}`, async (t) => {
      const src = `data:model/gltf-binary;base64,${Buffer.from(glb(model)).toString('base64')}`;
      const page = await openPage(t, join(writeFiles(t, { 'page.html': pageOf(src, script) }), 'page.html'));
      assert.equal((await pixelAt(page))[3], 255);
    });
  }
}
