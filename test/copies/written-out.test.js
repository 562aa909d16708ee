import fc from 'fast-check';
import { expectClose } from '../core/stage.js';
import { spy } from '../stage/watch.js';
import { countPixels, expect, expectSamePixels, mount, ready, unmountAll } from '../support/index.js';
import { change, labelsOf } from './support.js';

const SIZE = 80;
const STAGE = `<gl-light shadow position="2 9 3"></gl-light><gl-light type="ambient" intensity=".2"></gl-light>
  <gl-mesh shape="plane" rotation="-90 0 0" position="0 -3 0" scale="14"></gl-mesh>`;
const sceneOf = (content) =>
  mount(
    `<gl-scene width="${SIZE}" height="${SIZE}" resolution="1" eye="2 6 9" paused time="1">${STAGE}${content}</gl-scene>`,
  );

const tagOf = (names, children) =>
  fc.record({
    name: fc.constantFrom(...names),
    count: fc.option(fc.array(fc.constantFrom(2, 3, 1, 'ragged'), { minLength: 1, maxLength: 2 }), {
      freq: 3,
    }),
    isNamed: fc.boolean(),
    isThinned: fc.boolean(),
    isMirrored: fc.boolean(),
    children,
  });
const leaves = tagOf(['mesh', 'mesh', 'arrow', 'label'], fc.constant([]));
const groupOf = (child) => tagOf(['group'], fc.array(child, { minLength: 1, maxLength: 2 }));
const trees = groupOf(fc.oneof(leaves, groupOf(leaves)));

/** A tag with copies, or with `known` values for the names around it, its copies one by one. */
function write(tag, id, names, known) {
  const fill = (text, values) =>
    values ? text.replace(/\b([in]|[ab]\d+)\b/g, (name) => `(${values[name]})`) : text;
  const last = names.at(-1);
  const count = tag.count?.map((size) => (size !== 'ragged' ? size : last ? `1+${last}%2` : 2));
  const own = count && tag.isNamed ? count.map((_, k) => 'ab'[k] + id) : [];
  const seen = [...new Set([...names, ...(count ? ['n', 'i'] : []), ...own])];
  const wave = (k) =>
    `sin(${[k * id + k, 't', ...seen.map((name, j) => `${name}*${(1.3 + j * 0.71 + k * 0.37).toFixed(2)}`)].join('+')})`;
  const attributes = [
    `data-id="${id}" position="1.6*${wave(1)} ${wave(2)} 1.6*${wave(3)}"`,
    tag.name === 'label'
      ? ''
      : `rotation="60*${wave(4)} 90*${wave(5)} 0" scale="${tag.isMirrored ? '-.8 .7 .9' : '.8'}"`,
    /mesh|arrow/.test(tag.name) ? `color="hsl(180*${wave(6)} 80% 50%)"` : '',
  ].join(' ');
  const inside = (values) =>
    tag.name === 'label'
      ? `<gl-output value="${fill(wave(7), values)}"></gl-output>`
      : tag.children.map((child, k) => write(child, id * 3 + k, seen, values)).join('');
  const element = (more, values) =>
    `<gl-${tag.name} ${fill(attributes, values)} ${more}>${inside(values)}</gl-${tag.name}>`;
  const parts = seen.filter((name) => name !== 'n');
  if (!known)
    return element(
      (count ? `count="${count.join(' ')}" ` : '') +
        (own.length ? `index="${own.join(' ')}" ` : '') +
        (tag.isThinned ? `visible="(${['t', ...parts].join('+')})%3"` : ''),
    );
  const sizes = (count ?? []).map((size) => (typeof size === 'string' ? 1 + (known[last] % 2) : size));
  const n = sizes.reduce((a, b) => a * b, 1);
  return Array.from({ length: n }, (_, i) => {
    const indices = sizes.length > 1 ? [Math.floor(i / sizes[1]), i % sizes[1]] : [i];
    const values = {
      ...known,
      ...(count && { i, n }),
      ...Object.fromEntries(own.map((name, k) => [name, indices[k]])),
    };
    const isThere = !tag.isThinned || parts.reduce((sum, name) => sum + values[name], 1) % 3;
    return isThere ? element(`data-index="${values.i ?? 0}"`, values) : '';
  }).join('');
}

function boundsOf(scene, id) {
  const all = [...scene.querySelectorAll(`[data-id="${id}"]`)].flatMap((mesh) => mesh.bounds ?? []);
  const end = (side) => [0, 1, 2].map((k) => Math[side](...all.map((bounds) => bounds[side][k])));
  return all.length ? [...end('min'), ...end('max')] : [];
}

describe("a group's copies", () => {
  it('equal the same tags written out: in the picture, its shadows, picks, labels and bounds', async function () {
    this.timeout(120_000);
    let [hits, labels] = [0, 0];
    const check = async (tree) => {
      const copied = await sceneOf(write(tree, 1, []));
      const written = await sceneOf(write(tree, 1, [], {}));
      await ready();
      expectSamePixels(copied, written, { tolerance: 2, outliers: 3 });
      for (const { dataset } of copied.querySelectorAll('gl-mesh[data-id]'))
        expectClose(boundsOf(copied, dataset.id), boundsOf(written, dataset.id), 1e-5);
      for (let x = 12; x < SIZE; x += 8)
        for (let y = 12; y < SIZE; y += 8) {
          const [a, b] = [await copied.pick(x, y), await written.pick(x, y)];
          expect([a?.element.dataset.id, a?.index]).to.eql([
            b?.element.dataset.id,
            b ? +(b.element.dataset.index ?? 0) : undefined,
          ]);
          if (a) expectClose([...a.point, ...a.normal], [...b.point, ...b.normal], 1e-4);
          if (a?.element.dataset.id) hits++;
        }
      const [a, b] = [copied, written].map((scene) =>
        labelsOf(scene).sort((p, q) => p.text.localeCompare(q.text) || p.x - q.x),
      );
      expect(a.map(({ text, opacity }) => [text, opacity])).to.eql(
        b.map(({ text, opacity }) => [text, opacity]),
      );
      const places = (list) => list.flatMap(({ x, y, width }) => [x, y, width]);
      expectClose(places(a), places(b), 0.1);
      labels += a.length;
      unmountAll();
    };
    await fc.assert(fc.asyncProperty(trees, check), {
      seed: 14,
      numRuns: 20,
      endOnFailure: true,
      includeErrorInReport: true,
    });
    expect(Math.min(hits, labels), 'picks and labels that were compared').to.be.above(10);
  });

  it('draw in as many calls as one copy does', async () => {
    const scene =
      await mount(`<gl-scene eye="2 6 9"><gl-group count="1" position="i/9 0 0"><gl-mesh></gl-mesh>
      <gl-group count="2" rotation="0 90*i 0"><gl-mesh shape="cone" position="0 1 1"></gl-mesh><gl-arrow></gl-arrow></gl-group></gl-group></gl-scene>`);
    const calls = [];
    for (const count of [1, 30]) {
      await change(scene, 'gl-group', { count });
      let made = 0;
      const restores = ['drawElementsInstanced', 'drawArraysInstanced'].map((name) =>
        spy(WebGL2RenderingContext.prototype, name, { before: () => made++ }),
      );
      await change(scene, 'gl-mesh', { color: [0, count / 30, 0] });
      for (const restore of restores) restore();
      calls.push(made);
    }
    expect(countPixels(scene)).to.be.above(0);
    expect(calls).to.eql([4, 4]);
  });
});
