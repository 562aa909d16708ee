import { drag, expectNear } from '../classroom/support.js';
import { clip, glb, list, simple, unlit as unlitMaterial, urlOf } from '../models/build.js';
import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  mountAll,
  pixelAt,
  readPixels,
} from '../support/index.js';
import {
  areaOf,
  at,
  BLUE,
  box,
  change,
  cube,
  flipped,
  FRONT,
  front,
  LIME,
  NOTHING,
  pickAt,
  RED,
  stlUrl,
  unlit,
} from './support.js';

const SHEET = `shape="plane" scale="2" ${unlit()}`;
/** The colour of a face toward the viewer. */
const FACING = [128, 128, 255, 255];
const SHADER = '<script type="x-shader/x-fragment">void main() { gl_FragColor = vec4(1, 0, 0, 1); }</script>';
const MOVER = `<script type="x-shader/x-vertex">
  void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(.25, 0, 0), 1); }</script>`;

/** A slice through z = 0, too thin for its walls to show, so that only a cap can. */
const slice = (triangles, more = '') =>
  front(`<gl-mesh src="${stlUrl(triangles)}" cut="z > 0 or z < -0.01" ${unlit()} ${more}></gl-mesh>`);

describe('cut', () => {
  describe('removes where its inequality holds', () => {
    it('however that is written', async () => {
      const scene = await front(`<gl-mesh ${SHEET}></gl-mesh>`);
      for (const [cut, area, gone, kept] of [
        ['x > 0.5', 3, [0.7, 0], [0.3, 0]],
        ['0.5 ≥ x', 1, [0.3, 0], [0.7, 0]],
        ['2(x - y)/4 >= 0.5', 3.5, [0.8, -0.8], [0.3, -0.3]],
        ['x*cos(90deg) + y*sin(90deg) < -1/2', 3, [0, -0.7], [0, -0.3]],
        ['dot((x, y, z), (1, 1, 0)) > 0', 2, [0.5, 0.5], [-0.5, -0.5]],
        ['x > 0 and y > 0', 3, [0.5, 0.5], [0.5, -0.5]],
        ['(x > 0) or (y > 0 and x < -0.5)', 1.5, [-0.7, 0.5], [-0.2, 0.5]],
        ['-0.5 < x < 0', 3, [-0.2, 0], [0.2, 0]],
        ['z > 0', 4, [1.5, 0], [0, 0]],
        ['none', 4, [1.5, 0], [0, 0]],
      ]) {
        await change(scene, scene.firstChild, 'cut', cut);
        expect(areaOf(scene), cut).to.be.closeTo(area, 0.03);
        expect([at(scene, ...gone), at(scene, ...kept)], cut).to.eql([NOTHING, RED]);
      }
    });

    it("in the parent's space, and with those around it", async () => {
      const scene = await front(
        `<gl-group position="0.5 0 0" rotation="0 0 90" cut="x < 0">
          <gl-mesh ${SHEET} position="0.25 0 0" cut="x > 0.5"></gl-mesh></gl-group>`,
        'cut="y < -0.25"',
      );
      // From 0 to 1.5 across, and from -0.25 to 0.5 up.
      expect(areaOf(scene)).to.be.closeTo(1.5 * 0.75, 0.03);
      await change(scene, scene, 'cut', null);
      expect(areaOf(scene)).to.be.closeTo(1.5 * 1.25, 0.03);
      await change(scene, scene.firstChild, 'cut', null);
      expect(areaOf(scene)).to.be.closeTo(2 * 1.25, 0.03);
      await change(scene, scene, 'cut', 'x > 1');
      expect(areaOf(scene)).to.be.closeTo(1.5 * 1.25, 0.03);
      scene.append(scene.querySelector('gl-mesh'));
      await scene.ready;
      expect(areaOf(scene)).to.be.closeTo(1.25 * 2, 0.03);
    });

    it('as inputs and time say, with no move of the camera', async () => {
      const page =
        await mountAll(`<gl-scene width="60" height="60" paused cut="x > a + t"><gl-mesh></gl-mesh></gl-scene>
        <gl-slider name="a" min="-1" max="1" step="0.1" value="1"></gl-slider>`);
      const [scene, slider] = page.children;
      const [whole, camera] = [readPixels(scene), scene.camera];
      drag(slider, -0.2);
      await scene.ready;
      expect((await scene.pick(30, 30)).point[0]).to.be.closeTo(-0.2, 1e-4);
      await change(scene, scene, 'time', 0.1);
      expect((await scene.pick(30, 30)).point[0]).to.be.closeTo(-0.1, 1e-4);
      scene.reframe();
      expect(scene.camera).to.eql(camera);
      await change(scene, scene, 'time', 2);
      expectSamePixels(scene, whole);
      expect(scene.stats.triangles).to.equal(12);
    });

    it("as a menu's text says", async () => {
      const page = await mountAll(`<gl-scene ${FRONT}><gl-mesh ${SHEET} cut="part"></gl-mesh></gl-scene>
        <select name="part"><option>x > 0</option><option>x > 0 and y > 0</option><option>none</option></select>`);
      const [scene, menu] = page.children;
      for (const area of [2, 3, 4]) {
        menu.selectedIndex = area - 2;
        menu.dispatchEvent(new Event('input', { bubbles: true }));
        await scene.ready;
        expect(areaOf(scene)).to.be.closeTo(area, 0.02);
      }
    });

    it('in each copy of a group', async () => {
      const scene = await front(`<gl-group count="3" index="a" position="1.2*(a - 1) 0 0">
        <gl-group cut="y > 0.4*a"><gl-mesh count="2" scale="1 1 0.5" position="0 i-0.5 0" cut="x > 0" ${unlit()}></gl-mesh></gl-group>
      </gl-group>`);
      expect(areaOf(scene)).to.be.closeTo(0.5 * (1 + 1.4 + 1.8), 0.03);
      expect((await pickAt(scene, 1, 0.7)).index).to.equal(1);
      await change(scene, scene.firstChild, 'count', 2);
      expect(areaOf(scene)).to.be.closeTo(0.5 * (1 + 1.4), 0.03);
    });

    it('of lines, wireframes and meshes with their own shader', async () => {
      for (const content of [
        'curve="2u-1 0 0">',
        'shape="plane" scale="2" segments="4" opacity="0" show="wireframe normals">',
        `shape="plane" scale="2"><gl-shader>${SHADER}</gl-shader>`,
        `shape="plane" scale="2"><gl-shader>${MOVER}${SHADER}</gl-shader>`,
      ]) {
        const scene = await front(`<gl-mesh cut="x > 0.2" ${content}</gl-mesh>`);
        expect(
          countPixels(scene, (pixel, x) => pixel[3] && x === 54),
          content,
        ).to.be.above(0);
        expect(
          countPixels(scene, (pixel, x) => pixel[3] && x > 56),
          content,
        ).to.equal(0);
      }
    });

    it('so that a pick goes on to the lines and points behind', async () => {
      for (const shape of [
        'mode="points" vertices="0 0 1 0 0 -1"',
        'mode="lines" vertices="-1 0 1 1 0 1 0 -1 -1 0 1 -1"',
      ]) {
        const scene = await front(`<gl-mesh ${shape} cut="z > 0"></gl-mesh>`);
        expectNear((await pickAt(scene, 0, 0))?.point ?? [], [0, 0, -1], 1e-6);
      }
    });

    it('and a line that lies on a surface is picked before it, as with no cut', async () => {
      const scene = await front(
        `<gl-mesh mode="lines" vertices="-1 0 0 1 0 0"></gl-mesh><gl-mesh ${SHEET}></gl-mesh>`,
        'cut="x > 0.5"',
      );
      expect((await pickAt(scene, 0, 0)).element === scene.firstChild).to.equal(true);
    });

    it('with a smooth rim, as do axes', async () => {
      const sheet = await front(`<gl-mesh ${SHEET} cut="y > 0.1x"></gl-mesh>`);
      const plot = await front(
        `<gl-axes x="-1 1" y="-1 1" z="-1 1" scale="2" rotation="0 0 5.7106" position="0 -1.007 0" kind="cross">
          <gl-mesh shape="plane" scale="9 9 1" rotation="0 90 0" position="0.9 0 0" ${unlit()}></gl-mesh></gl-axes>`,
      );
      for (const scene of [sheet, plot])
        for (let x = 30; x < 44; x++) {
          const covered = [47, 48, 49, 50, 51, 52, 53, 54].reduce(
            (sum, y) => sum + pixelAt(scene, x, y)[3] / 255,
            0,
          );
          expect(covered, `column ${x}`).to.be.closeTo(5 + 0.1 * (x + 0.5 - 50), 0.12);
        }
    });
  });

  describe('caps', () => {
    it('a closed mesh, and can be picked there', async () => {
      const scene = await front(
        '<gl-mesh shape="sphere" scale="2" count="2" position="3*i-3 0 0" shading="normals" cut="z > 0.6"></gl-mesh>',
      );
      expectColor(at(scene, 0.75, 0), FACING);
      expect(at(scene, 0.9, 0)[0]).to.be.above(230);
      const { element, index, point, normal } = await pickAt(scene, 0.4, 0.2);
      expect([element, index]).to.eql([scene.firstChild, 1]);
      expectNear([...point, ...normal], [0.4, 0.2, 0.6, 0, 0, 1], 1e-4);
      await change(scene, scene.firstChild, 'cut', 'x > 0');
      expect(await pickAt(scene, 0.4, 0.2)).to.equal(null);
    });

    it('no open one, whose inside can be picked', async () => {
      const tube = await slice(cube(1).slice(0, 8));
      expect(areaOf(tube)).to.equal(0);
      const bowl = await front(`<gl-mesh src="${stlUrl(cube(1).slice(0, 10))}" cut="z > 0"></gl-mesh>`);
      expect((await pickAt(bowl, 0, 0)).point[2]).to.be.closeTo(-1, 1e-5);
    });

    it('only the material of a hollow part, however it is wound', async () => {
      const hollow = [...cube(1), ...cube(0.6).map(flipped), ...cube(0.2)];
      const careless = hollow.map((triangle, k) => (k % 5 ? triangle : flipped(triangle)));
      for (const [triangles, more] of [
        [hollow],
        [hollow.map(flipped)],
        [careless],
        [hollow, 'scale="-1 1 1"'],
      ]) {
        const scene = await slice(triangles, more);
        expect(areaOf(scene)).to.be.closeTo(4 - 1.44 + 0.16, 0.01);
        expect(await pickAt(scene, 0.4, 0)).to.equal(null);
      }
    });

    it('the union of solids that overlap or touch, once', async () => {
      const solids = [
        box([-1, -1, -1], [0.2, 0.2, 1]),
        box([-0.2, -0.2, -2], [1, 1, 2]),
        box([-1, -1.4, -1], [0.2, -1, 1]),
      ];
      const scene = await slice(solids.flat(), 'opacity="0.5" side="front"');
      expect(areaOf(scene)).to.be.closeTo((2 * 1.44 - 0.16 + 0.48) / 2, 0.02);
      expectColor(at(scene, 0, 0), [255, 0, 0, 128], 2);
    });

    it('a solid that is closed only by all of its materials, and each solid in its own colour', async () => {
      const primitive = (triangles, material) => ({
        attributes: { POSITION: list(3, triangles.flat()) },
        material,
      });
      const model = simple({
        meshes: [
          {
            primitives: [
              primitive(cube(1).slice(0, 5), 0),
              primitive(cube(1).slice(5), 0),
              primitive(box([1, -1, -1], [1.6, 1, 1]), 1),
            ],
          },
        ],
        materials: [RED, BLUE].map((color) =>
          unlitMaterial({ baseColorFactor: color.map((part) => part / 255) }),
        ),
      });
      const scene = await front(`<gl-mesh src="${urlOf(glb(model))}" cut="z > 0"></gl-mesh>`);
      expect([at(scene, 0, 0), at(scene, 1.3, 0)]).to.eql([RED, BLUE]);
    });

    it('nested solids with the inner on top, in any order', async () => {
      const balls = Object.entries({ red: 1, lime: 2, blue: 3 }).map(
        ([color, size]) => `<gl-mesh shape="sphere" scale="${size}" ${unlit(color)}></gl-mesh>`,
      );
      for (const order of [balls, [...balls].reverse()]) {
        const scene = await front(order.join(''), 'cut="z > 0.3x"');
        expect([0, 0.75, 1.25].map((y) => at(scene, 0, y))).to.eql([RED, LIME, BLUE]);
        const isStray = (pixel, x, y) => Math.hypot(x - 49.5, y - 49.5) < 10.5 && pixel[0] < 255;
        expect(countPixels(scene, isStray)).to.equal(0);
        const hits = await Promise.all([0, 0.75, 1.25].map((y) => pickAt(scene, 0, y)));
        expect(hits.map(({ element }) => element.color)).to.eql(['red', 'lime', 'blue']);
      }
    });

    it('a cube so that it looks as a smaller one does', async () => {
      for (const [view, more] of [
        ['', ''],
        ['', 'opacity="0.5" side="both"'],
        ['', 'shading="pbr" roughness="0.3" metalness="0.5"'],
        ['', 'shading="pbr" transmission="0.8" clearcoat="1"'],
        ['', 'opacity="0.9"'],
        ['handedness="left"', ''],
        ['', 'transform="scale(1 -1 1)"'],
      ]) {
        const [cut, small] = (
          await mountAll(
            ['cut="x > 0.1 or y > 0.2"', 'scale="0.6 0.7 1" position="-0.2 -0.15 0"']
              .map(
                (form) => `<gl-scene width="80" height="80" eye="1.5 1.2 1.4" background="white" ${view}>
                  <gl-light position="3 2 1"></gl-light><gl-mesh color="teal" ${form} ${more}></gl-mesh></gl-scene>`,
              )
              .join(''),
          )
        ).children;
        // Only the rims are smoothed in another way.
        expectSamePixels(cut, small, { tolerance: 64, outliers: 2 });
        expectSamePixels(cut, small, { tolerance: 3, outliers: 200 });
      }
    });

    it('in place of a face in the plane, and leaves no film', async () => {
      const table = [...box([-1, -1, 0], [1, 1, 1]), ...box([1.2, -1, -1], [1.6, 1, 0])];
      const scene = await front(
        `<gl-mesh src="${stlUrl(table)}" cut="z > 0" show="edges" ${unlit()}></gl-mesh>`,
      );
      expect(countPixels(scene, (pixel, x) => pixel[3] && x < 78)).to.equal(0);
      expect(at(scene, 1.4, 0)).to.eql(RED);
    });

    it('a model in its present pose', async () => {
      const positions = cube(0.5).flat();
      const model = simple({
        meshes: [
          {
            primitives: [
              {
                attributes: { POSITION: list(3, positions) },
                targets: [{ POSITION: list(3, positions) }],
                material: 0,
              },
            ],
          },
        ],
        animations: [clip('Grow', 0, 'weights', [0, 2], list(1, [0, 2]))],
      });
      const scene = await front(`<gl-mesh src="${urlOf(glb(model))}" animation cut="z > 0"></gl-mesh>`);
      expect(areaOf(scene)).to.be.closeTo(1, 0.02);
      await change(scene, scene, 'time', 1);
      expect(areaOf(scene)).to.be.closeTo(4, 0.02);
    });

    it('a mesh as it changes, and goes with it', async () => {
      const scene = await front(`<gl-mesh shape="sphere" scale="2" cut="z > 0" ${unlit()}></gl-mesh>`);
      const mesh = scene.firstChild;
      await change(scene, mesh, 'color', 'blue');
      expect(at(scene, 0, 0)).to.eql(BLUE);
      await change(scene, mesh, 'position', '1 0 0.8');
      expect(areaOf(scene)).to.be.closeTo(Math.PI * 0.36, 0.04);
      mesh.removeAttribute('shape');
      await change(scene, mesh, 'equation', 'x^2 + y^2 + z^2 = 0.25');
      expect((await pickAt(scene, 1, 0)).point[2]).to.be.closeTo(0, 1e-4);
      mesh.remove();
      await scene.ready;
      expect([areaOf(scene), scene.stats.triangles]).to.eql([0, 0]);
    });
  });

  it('lets light through what it removes, and not through a cap', async () => {
    const scene = await front(
      `<gl-light position="1 0 1" shadow></gl-light>
      <gl-mesh shape="plane" scale="4" position="0 0 -1" color="white" specular="black"></gl-mesh>
      <gl-mesh scale="0.6 2 0.2" position="1 0 1" color="white"></gl-mesh>`,
      'cut="z > 1 or y > t and z > 0"',
    );
    const isLit = (y) => at(scene, -0.95, y)[0] > 100;
    expect([isLit(-0.5), isLit(0.5)]).to.eql([false, true]);
    await change(scene, scene, 'time', 0.8);
    expect([isLit(0.5), isLit(0.95)]).to.eql([false, true]);
  });

  it("takes its part out of the floor's shadow too", async () => {
    const scene =
      await mount(`<gl-scene width="100" height="100" show="shadow" eye="0 5 0.01" projection="orthographic"
      frustum="-2 2 -2 2" cut="x > 0"><gl-mesh scale="2 0.2 2"></gl-mesh></gl-scene>`);
    expect(at(scene, -1.04, 0)[3]).to.be.above(10);
    expect(at(scene, 0.9, 0)[3]).to.be.below(3);
  });

  it('says what is wrong with its text, and then cuts nothing', async () => {
    const scene = await front(`<gl-mesh ${SHEET} cut="x > 0"></gl-mesh>`);
    for (const [cut, words] of [
      ['x^2 + y^2 > 1', 'not linear'],
      ['x*y > 0', 'not linear'],
      ['x + floor(y) > 0', 'not linear'],
      ['1/x > 2', 'not linear'],
      ['x = 0', 'which side'],
      ['x', 'which side'],
      ['x >', 'each side'],
      ['t > 1', 'none of x, y and z'],
      [Array(9).fill('x > 0').join(' or '), 'at most 8'],
    ]) {
      await change(scene, scene.firstChild, 'cut', cut);
      expect(expectProblem(scene, 'bad-cut').message, cut).to.include(words);
      expect(areaOf(scene)).to.equal(4);
    }
    await change(scene, scene.firstChild, 'cut', 'x > depht');
    expect(expectProblem(scene, 'unknown-in-equation').message).to.include('depht');
    await change(scene, scene.firstChild, 'cut', 'x > 0');
    expect(scene.problems).to.eql([]);
  });

  it('refuses more caps than its limit', async () => {
    const scene = await mount(
      '<gl-scene width="20" height="20" eye="0 2 2"><gl-mesh count="4001" position="i 0 0" cut="y > 0"></gl-mesh></gl-scene>',
    );
    expect(expectProblem(scene, 'limit').message).to.include('4,000 caps');
    await change(scene, scene.firstChild, 'count', 3);
    expect(scene.problems).to.eql([]);
  });
});
