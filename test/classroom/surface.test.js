import fc from 'fast-check';
import {
  allowProblems,
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  mountAll,
  pixelAt,
} from '../support/index.js';
import { boxOf, expectNear, FLAT, pixelOf } from './support.js';

const flat = (mesh, scene = '') =>
  mount(`<gl-scene ${FLAT} paused ${scene}><gl-mesh ${mesh}></gl-mesh></gl-scene>`);
const SQUARE = 'u="-1 1" v="-1 1"';

describe('surface', () => {
  it('has two triangles a cell, and the normals of its formula', async () => {
    const scene = await flat(`surface="u v u*u/2" ${SQUARE} segments="40 3" shading="normals"`);
    expect(scene.stats.triangles).to.equal(240);
    for (const column of [50, 75, 149]) {
      const x = (column + 0.5 - 100) / 50;
      expectColor(
        pixelAt(scene, column, 100),
        [-x, 0, 1].map((part) => 127.5 + (127.5 * part) / Math.hypot(x, 1)),
      );
    }
  });

  it('follows one formula after another, and leaves alone a mesh that keeps the first', async () => {
    const plot = `surface="u v 0" ${SQUARE} segments="40" shading="normals" scale=".5"`;
    for (const twin of ['', `></gl-mesh><gl-mesh ${plot} position="1.5 0 0"`]) {
      const scene = await flat(plot + twin);
      for (const slope of [1, -1, 0.5, 2]) {
        scene.firstChild.surface = `u v ${slope}*u`;
        await scene.ready;
        expectColor(
          pixelAt(scene),
          [-slope, 0, 1].map((part) => 127.5 + (127.5 * part) / Math.hypot(slope, 1)),
        );
        expectNear(scene.firstChild.bounds.max, [0.5, 0.5, Math.abs(slope) / 2], 1e-6);
        if (twin) expectColor(pixelAt(scene, 175, 100), [127.5, 127.5, 255]);
      }
    }
  });

  it('gives the picture of a new scene with the same markup, after any changes', async () => {
    const change = fc.oneof(
      fc.tuple(
        fc.constant('surface'),
        fc.constantFrom('u v u*v', 'u v sin(u+t)', 'u v sqrt(u)', '3*u v 0', 'u+9 v 0', 'u t*v 0'),
      ),
      fc.tuple(fc.constant('u'), fc.constantFrom('-1 1', '0 2', '-1 t')),
      fc.tuple(fc.constant('color'), fc.constantFrom('red', 'u v 1', '1 u v u', '0 v t/2')),
      fc.tuple(fc.constant('segments'), fc.constantFrom('4', '9')),
      fc.tuple(fc.constant('time'), fc.constantFrom('1', '2')),
    );
    const property = fc.asyncProperty(fc.array(change, { minLength: 6 }), async (changes) => {
      const scene = await flat(`surface="u v 0" ${SQUARE} segments="9" rotation="30 30 0"`, 'time="1"');
      scene.insertAdjacentHTML('beforeend', '<gl-mesh scale=".1"></gl-mesh>');
      for (const [name, value] of changes) {
        (name === 'time' ? scene : scene.firstChild).setAttribute(name, value);
        await scene.ready;
      }
      const fresh = await mount(scene.outerHTML);
      expectSamePixels(scene, fresh, { tolerance: 1 });
      for (const each of [scene, fresh]) each.remove();
    });
    await fc.assert(property, { seed: 6, numRuns: 30, includeErrorInReport: true });
  });

  it('is smooth across a seam and at a pole', async () => {
    const sphere =
      'surface="sin(v)*sin(u) -cos(v) sin(v)*cos(u)" u="0 tau" v="0 pi" segments="8 32" shading="normals"';
    expectColor(pixelAt(await flat(`${sphere} position="0.01 -0.01 0"`)), [127.5, 127.5, 255]);
    expectColor(
      pixelAt(await flat(`${sphere} position="0.01 -0.01 0" rotation="90 0 0"`)),
      [127.5, 127.5, 255],
    );
  });

  it('faces the camera of a left-handed scene', async () => {
    allowProblems('nothing-in-view');
    const scene = await flat(`surface="u v 0" ${SQUARE} side="front" shading="normals"`, 'handedness="left"');
    scene.eye = '0 0 -5';
    await scene.ready;
    expectColor(pixelAt(scene), [127.5, 127.5, 0, 255]);
  });

  it('takes colour and texture coordinates from u and v', async () => {
    expectColor(
      pixelAt(await flat(`surface="u v 0" u="0 2" color="u/2 v 1" shading="unlit"`), 125, 87),
      [65, 63.75, 255],
    );
    expectColor(pixelAt(await flat(`surface="u v 0" u="0 2" shading="uv"`), 125, 87), [65, 63.75, 0]);
  });

  it('leaves a hole where it is not finite, and the hole can move', async () => {
    const scene = await flat(`surface="u v sqrt(u*u+v*v-t*t)" ${SQUARE}`, 'time="0.5"');
    const covered = () => [0, 0.4, 0.6, 0.9].map((x) => pixelAt(scene, ...pixelOf(x, 0))[3]);
    expect(covered()).to.eql([0, 0, 255, 255]);
    scene.time = 0.8;
    await scene.ready;
    expect(covered()).to.eql([0, 0, 0, 255]);
  });

  it('follows time and inputs, and gives way to the shape again', async () => {
    const page = await mountAll(
      '<gl-scene paused><gl-mesh surface="u a*t*u v" u="0 b"></gl-mesh></gl-scene><input name="a" value="2"><input name="b" value="1">',
    );
    const [scene, a, b] = page.children;
    const mesh = scene.firstElementChild;
    scene.time = 3;
    expectNear(mesh.bounds.max, [1, 6, 1]);
    a.value = b.value = 4;
    a.dispatchEvent(new Event('input', { bubbles: true }));
    expectNear(mesh.bounds.max, [4, 48, 1]);
    mesh.removeAttribute('surface');
    expect(scene.stats.triangles).to.equal(12);
  });

  it('is framed with room for its motion', async () => {
    const scene = await mount(
      '<gl-scene paused width="200" height="200"><gl-mesh surface="u 3*sin(t)*u*v v"></gl-mesh></gl-scene>',
    );
    expect(scene.firstElementChild.bounds.max[1]).to.equal(0);
    for (const time of [Math.PI / 2, -Math.PI / 2]) {
      scene.time = time;
      await scene.ready;
      for (const side of boxOf(scene)) expect(side).to.be.within(1, 199);
    }
  });

  it('is drawn in one call for tags with one formula', async () => {
    const scene = await mount(
      `<gl-scene paused>${[0, 2].map((x) => `<gl-mesh position="${x} 0 0" surface="u t*u v"></gl-mesh>`).join('')}</gl-scene>`,
    );
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it('says why nothing is drawn', async () => {
    expect(expectProblem(await flat('surface="u v sqrt(-1-u)"'), 'empty-plot').message).to.include('hole');
    expect(expectProblem(await flat('curve="1 2 3"'), 'empty-plot').message).to.include('one point');
    expectProblem(await flat('surface="u v 0" segments="5000"'), 'limit');
  });
});

describe('curve and wide lines', () => {
  it('are as wide as asked, with round ends', async () => {
    const scene = await flat('curve="u 0 0" u="-1 1" segments="5" line-width="20" color="#36c"');
    expect(scene.stats.lines).to.equal(5);
    expectNear(boxOf(scene), [40, 90, 160, 110], 0);
    expect(countPixels(scene)).to.be.closeTo(100 * 20 + Math.PI * 100, 12);
    expectColor(pixelAt(scene), [51, 102, 204, 255]);
  });

  it('have soft edges', async () => {
    const scene = await flat('curve="u u/7 0" u="-1 1" segments="1"');
    expect(countPixels(scene, ([, , , alpha]) => alpha > 0 && alpha < 255)).to.be.above(100);
  });

  it('cover their joints once when see-through', async () => {
    // The round ends lie outside the picture, since their pixels depend on the triangles that share them.
    const [many, one] = await Promise.all(
      [256, 1].map((segments) =>
        flat(`curve="u 0 0" u="-3 3" segments="${segments}" line-width="10" opacity="0.5"`),
      ),
    );
    expectSamePixels(many, one, { tolerance: 1 });
  });

  it('break where the formula is not finite', async () => {
    const scene = await flat('curve="u 0 sqrt(u*u-1)" u="-2 2"');
    expect([-1.5, 0, 1.5].map((x) => pixelAt(scene, ...pixelOf(x, 0))[3])).to.eql([255, 0, 255]);
  });

  it('keep their width up to the eye', async () => {
    const scene = await mount(
      '<gl-scene width="200" height="200" eye="0 1 0" direction="0 0 -1" fov="90" near="0.5"><gl-mesh curve="0 0 u" u="-4 4" segments="1" line-width="8"></gl-mesh></gl-scene>',
    );
    expectNear(boxOf(scene), [96, 121, 104, 200], 1);
  });
});
