// Saved STL files are read back by three.js.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Box3, Triangle, Vector3 } from 'three';
import { STLLoader } from 'three/examples/jsm/loaders/STLLoader.js';
import { pageOf } from '../support/figures.js';
import { openPage, SCRIPT_ON_DISK, writeFiles } from '../support/pages.js';
import { refusalOf, savedFile, sceneOf, show } from '../support/saved.js';

const STL = { type: 'model/stl' };
const { PI } = Math;

/** The volume, the box, and how many edges lack a twin that runs the other way between the very same numbers. */
function measure(bytes) {
  const { position, normal } = new STLLoader().parse(new Uint8Array(bytes).buffer).attributes;
  const edges = new Map();
  const count = (from, to, by) => {
    const key = `${from.toArray()} ${to.toArray()}`;
    edges.set(key, (edges.get(key) ?? 0) + by);
  };
  let volume = 0;
  for (let at = 0; at < position.count; at += 3) {
    const corners = [0, 1, 2].map((k) => new Vector3().fromBufferAttribute(position, at + k));
    const face = new Triangle(...corners).getNormal(new Vector3());
    assert.ok(face.distanceTo(new Vector3().fromBufferAttribute(normal, at)) < 0.01, 'A normal is wrong');
    volume += corners[0].dot(corners[1].clone().cross(corners[2])) / 6;
    corners.forEach((corner, k) => {
      count(corner, corners[(k + 1) % 3], 1);
      count(corners[(k + 1) % 3], corner, -1);
    });
  }
  const { min, max } = new Box3().setFromBufferAttribute(position);
  const box = [...min, ...max].map((part) => +part.toFixed(4) + 0);
  return { volume, box, open: [...edges.values()].filter(Boolean).length };
}

test('STL', async (t) => {
  const folder = writeFiles(t, { 'page.html': pageOf('', `<script src="${SCRIPT_ON_DISK}"></script>`) });
  const page = await openPage(t, join(folder, 'page.html'));
  const saved = async (content, attributes = '') => {
    await show(page, sceneOf(content, `width="32" height="32" ${attributes}`));
    return measure(await savedFile(page, STL));
  };
  const assertSolid = async (content, expected, attributes) => {
    const { open, volume } = await saved(content, attributes);
    assert.equal(open, 0, `${content} has open edges`);
    assert.ok(expected ? Math.abs(volume / expected - 1) < 0.04 : volume > 0, `${content} holds ${volume}`);
  };

  await t.test('every closed shape is watertight and faces out, however it is divided', async () => {
    const volumes = {
      cube: 1,
      sphere: PI / 6,
      pyramid: 1 / 3,
      cylinder: PI / 4,
      cone: PI / 12,
      torus: 2 * PI ** 2 * 0.35 * 0.15 ** 2,
      icosahedron: (5 / 12) * (3 + Math.sqrt(5)) * (0.5 / Math.sin((2 * PI) / 5)) ** 3,
      teapot: undefined,
    };
    for (const [shape, volume] of Object.entries(volumes)) {
      await assertSolid(`<gl-mesh shape="${shape}"></gl-mesh>`, volume);
      const divided = (shape === 'icosahedron' ? [] : ['1', '3', '7 3', '2 5']).map(
        (segments, k) =>
          `<gl-mesh shape="${shape}" segments="${segments}" position="${2 * k} 0.3 0" rotation="10 20 30"></gl-mesh>`,
      );
      if (divided.length) await assertSolid(divided.join(''));
    }
  });

  await t.test(
    'so are letters, tubes, arrows, and closed surfaces whichever way they are wound',
    async () => {
      const ball = (sign) =>
        `<gl-mesh surface="cos(u)*sin(v) ${sign}sin(u)*sin(v) cos(v)" u="0 2*pi" v="0 pi"></gl-mesh>`;
      await assertSolid('<gl-mesh text="Bag 8%"></gl-mesh>');
      await assertSolid(ball(''), (4 / 3) * PI);
      await assertSolid(ball('-'), (4 / 3) * PI);
      await assertSolid('<gl-mesh equation="x^2 + y^2 + z^2 = 0.64"></gl-mesh>', (4 / 3) * PI * 0.512);
      await assertSolid(
        '<gl-mesh curve="cos(u) sin(u) 0" u="0 2*pi" radius="0.1"></gl-mesh>',
        2 * PI * PI * 0.01,
      );
      await assertSolid('<gl-mesh curve="cos(u) sin(u) u/5" u="0 9" radius="0.1"></gl-mesh>');
      await assertSolid('<gl-arrow to="1 2 0"></gl-arrow>');
    },
  );

  await t.test('mirrors, a left-handed scene and side="back" leave the faces outward', async () => {
    const mirrored =
      '<gl-group scale="-1 1 1"><gl-mesh count="2" scale="1 2*i-1 3" position="2*i 0 0"></gl-mesh></gl-group>';
    for (const attributes of ['', 'handedness="left"']) {
      await assertSolid(mirrored, 6, attributes);
      await assertSolid('<gl-mesh side="back"></gl-mesh>', 1, attributes);
      await assertSolid('<gl-mesh text="o"></gl-mesh>', undefined, attributes);
    }
  });

  await t.test('a cut solid is closed by its caps', async () => {
    const corner = 'cut="x > 0.1 and y > 0.1 and z > 0.1"';
    for (const attributes of ['', 'handedness="left"']) {
      await assertSolid(`<gl-mesh ${corner}></gl-mesh>`, 1 - 0.4 ** 3, attributes);
      await assertSolid(
        '<gl-mesh shape="sphere" scale="-1 1 1" cut="x + y > 0"></gl-mesh>',
        PI / 12,
        attributes,
      );
    }
    await assertSolid(
      `<gl-mesh shape="sphere" rotation="10 20 30" cut="x > 0 and y > 0 and z > 0"></gl-mesh>`,
      (7 * PI) / 48,
    );
    await assertSolid('<gl-mesh shape="torus" cut="y > 0"></gl-mesh>', PI ** 2 * 0.35 * 0.15 ** 2);
    await assertSolid('<gl-mesh count="3" position="2*i 0 0" cut="x > 2.25"></gl-mesh>', 1.75);
    await assertSolid('<gl-mesh shape="torus" scale="40" cut="x + 0.3*y > 5 or z > 10"></gl-mesh>');
    await assertSolid('<gl-mesh cut="x > 0 or y > 0"></gl-mesh>', 1 / 4);
    await assertSolid('<gl-mesh shape="teapot" cut="z > 0.1"></gl-mesh>');
    for (const sign of ['', '-'])
      await assertSolid(
        `<gl-mesh surface="cos(u)*sin(v) ${sign}sin(u)*sin(v) cos(v)" u="0 2*pi" v="0 pi" cut="x > 0"></gl-mesh>`,
        (2 / 3) * PI,
      );
    await saved('<gl-mesh></gl-mesh>');
    await assertSolid(
      `<gl-mesh src="${await page.evaluate(() => window.saved)}" ${corner}></gl-mesh>`,
      1 - 0.4 ** 3,
    );
  });

  await t.test('the up of the scene is z, and what is far from the camera stays far', async () => {
    const box = '<gl-mesh position="1 2 3" scale="2 4 6"></gl-mesh>';
    assert.deepEqual((await saved(box)).box, [0, -6, 0, 2, 0, 4]);
    assert.deepEqual((await saved(box, 'up="0 0 1"')).box, [0, 0, 0, 2, 4, 6]);
    assert.deepEqual((await saved(box, 'up="0 0 -1"')).box, [0, -4, -6, 2, 0, 0]);
    assert.deepEqual((await saved(box, 'handedness="left"')).box, [0, 0, 0, 2, 6, 4]);
  });

  await t.test('a loaded STL comes back in its own units and axes', async () => {
    const { box } = await saved('<gl-mesh position="10 20 30" scale="20 40 60"></gl-mesh>');
    const src = await page.evaluate(() => window.saved);
    for (const [more, attributes] of [
      [''],
      ['fit rotation="-90 0 0"'],
      ['scale="0.01"', 'up="0 0 1"'],
      ['fit', 'handedness="left"'],
    ]) {
      const found = await saved(`<gl-mesh src="${src}" ${more}></gl-mesh>`, attributes);
      assert.deepEqual([found.box, Math.round(found.volume), found.open], [box, 48000, 0]);
    }
    const beside = await saved(
      `<gl-mesh src="${src}" rotation="-90 0 0"></gl-mesh><gl-mesh position="1 1 1"></gl-mesh>`,
    );
    assert.deepEqual(beside.box, box);
  });

  await t.test('a plot ends at its axes, and what is hidden or no surface is left out', async () => {
    const { box } =
      await saved(`<gl-axes x="0 1" y="0 1" z="0 1"><gl-mesh equation="z = 2*x"></gl-mesh></gl-axes>
      <gl-mesh hidden scale="9"></gl-mesh><gl-mesh curve="9*u 0 0"></gl-mesh>`);
    assert.deepEqual(
      [box[2], box[5]].map((part) => +part.toFixed(2)),
      [-0.5, 0.5],
    );
    assert.ok(box.every((part) => Math.abs(part) < 0.502));
  });

  await t.test('a scene with no surface, or with too many, is refused', async () => {
    await show(page, sceneOf('<gl-mesh curve="u u 0"></gl-mesh>'));
    assert.match(await refusalOf(page, STL), /only surfaces.*needs a radius/);
    await show(page, sceneOf('<gl-mesh shape="sphere" count="5000"></gl-mesh>', 'hidden'));
    assert.match(await refusalOf(page, STL), /RangeError.*10,000,000 triangles/);
  });
});
