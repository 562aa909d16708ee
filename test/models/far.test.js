import { binary, CORNERS, plyHeader, properties } from '../formats/files.js';
import { countPixels, expect, expectSamePixels, mount, readPixels } from '../support/index.js';
import { clip, glb, list, simple, square, urlOf } from './build.js';
import { expectBounds } from './show.js';

/** Metres in a UTM zone, where a 32-bit float holds only half metres. */
const MAP = [512345.6, 5412345.3, 9310.7];
const HOME = [0, 0, 0];

const moved = (point, by) => point.map((part, k) => +(part + by[k]).toFixed(3));

/** The corners of a bumpy sheet 30 cm wide, three for each triangle. */
const SHEET = [0, 1, 2].flatMap((column) =>
  [0, 1, 2].flatMap((row) =>
    ['00', '10', '11', '00', '11', '01'].map(([right, up]) => {
      const [x, y] = [column + +right, row + +up];
      return [x / 10, y / 10, ((x * y + x) % 3) / 40];
    }),
  ),
);
const FACES = Array.from({ length: SHEET.length / 3 }, (_, k) => [k * 3, k * 3 + 1, k * 3 + 2]);

const lines = (rows, start = '') => rows.map((row) => `${start}${row.join(' ')}\n`).join('');
const header = (encoding, type) =>
  plyHeader(
    encoding,
    `element vertex ${SHEET.length}`,
    properties(type, 'x y z'),
    `element face ${FACES.length}`,
    CORNERS,
  );
const file = (format, content) => `src="${urlOf(content)}" format="${format}"`;

const GEOMETRIES = {
  OBJ: (points) =>
    file(
      'obj',
      lines(points, 'v ') +
        lines(
          FACES.map((face) => face.map((k) => k + 1)),
          'f ',
        ),
    ),
  'text STL': (points) =>
    file(
      'stl',
      `solid\n${FACES.map(
        (face) =>
          `facet normal 0 0 0\nouter loop\n${lines(
            face.map((k) => points[k]),
            'vertex ',
          )}endloop\nendfacet\n`,
      ).join('')}endsolid`,
    ),
  'text PLY': (points) => file('ply', header('ascii', 'float') + lines(points) + lines(FACES, '3 ')),
  'a PLY of doubles': (points) =>
    file(
      'ply',
      binary([
        header('binary_little_endian', 'double'),
        ['Float64', ...points.flat()],
        ...FACES.flatMap((face) => [
          ['Uint8', 3],
          ['Int32', ...face],
        ]),
      ]),
    ),
  vertices: (points) => `vertices="${points.flat().join(' ')}"`,
};

const sceneOf = (content, attributes = '') =>
  mount(`<gl-scene width="80" height="60" paused ${attributes}>${content}</gl-scene>`);

/** Draws something at the origin and in map coordinates, and expects one picture. Gives the second scene. */
async function expectSameFarOut(contentAt, attributesAt = () => '') {
  const home = readPixels(await sceneOf(contentAt(HOME), attributesAt(HOME)));
  const far = await sceneOf(contentAt(MAP), attributesAt(MAP));
  expect(countPixels(home)).to.be.above(200);
  expectSamePixels(far, home, { tolerance: 3, outliers: 12 });
  return far;
}

describe('map coordinates', () => {
  for (const [name, attributesOf] of Object.entries(GEOMETRIES))
    it(`draws ${name} as at the origin, and keeps its place`, async () => {
      const far = await expectSameFarOut(
        (at) =>
          `<gl-mesh ${attributesOf(SHEET.map((point) => moved(point, at)))} specular="white"></gl-mesh>`,
      );
      expectBounds(far.firstChild, MAP, moved([0.3, 0.3, 0.05], MAP), 1e-4);
    });

  for (const attributes of [
    'fit',
    'rotation="-70 20 0" scale="3.3"',
    'opacity=".5"',
    'show="wireframe normals bounds"',
  ])
    it(`draws a scan with ${attributes} as at the origin`, () =>
      expectSameFarOut(
        (at) => `<gl-mesh ${GEOMETRIES.OBJ(SHEET.map((point) => moved(point, at)))} ${attributes}></gl-mesh>`,
      ));

  it('keeps the detail of a scan that starts with a stray point, and of one that lies on a huge ground', async () => {
    for (const [stray, at] of [
      [HOME, MAP],
      [MAP, HOME],
    ]) {
      const points = SHEET.map((point) => moved(point, at));
      const content = `v ${stray.join(' ')}\n${lines(points, 'v ')}${lines(
        FACES.map((face) => face.map((k) => k + 2)),
        'f ',
      )}`;
      const scene = await sceneOf(`<gl-mesh ${file('obj', content)}></gl-mesh>`);
      expectBounds(scene.firstChild, at, moved([0.3, 0.3, 0.05], at), 1e-4);
    }
  });

  const small = (more) => [{ primitives: [square(0.05, more)] }];
  const GLTFS = {
    'parts under a far node': (at) => ({
      nodes: [{ translation: at, children: [1, 2] }, { mesh: 0 }, { mesh: 0, translation: [0.13, 0.07, 0] }],
    }),
    'parts that are each far': (at) => ({
      nodes: [
        { mesh: 0, translation: at },
        { mesh: 0, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...moved([0.13, 0.07, 0], at), 1] },
      ],
    }),
    'a skin that moves': (at) => ({
      nodes: [{ translation: at, children: [1, 2] }, {}, { translation: [0, 0.03, 0] }, { mesh: 0, skin: 0 }],
      skins: [{ joints: [1, 2] }],
      meshes: small({
        JOINTS_0: list(4, new Uint8Array([0, 0, 1, 1].flatMap((joint) => [joint, 0, 0, 0]))),
        WEIGHTS_0: list(
          4,
          [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
        ),
      }),
      animations: [clip('lean', 2, 'translation', [0, 1], list(3, [0, 0.03, 0, 0.08, 0.03, 0]))],
    }),
  };
  for (const [name, partsAt] of Object.entries(GLTFS))
    for (const attributes of ['', 'fit'])
      it(`draws a glTF of ${name} as at the origin ${attributes}`, () =>
        expectSameFarOut(
          (at) => {
            const parts = partsAt(at);
            return `<gl-mesh src="${urlOf(glb(simple({ meshes: small(), ...parts })))}" ${parts.animations ? 'animation' : ''} ${attributes}></gl-mesh>`;
          },
          () => 'time=".5"',
        ));

  it('draws a surface as at the origin', () =>
    expectSameFarOut(
      ([x, y, z]) => `<gl-mesh surface="(${x}+u/3) (${y}+v/3) (${z}+sin(6*u)/20)"></gl-mesh>`,
    ));

  it('places shapes, decals, lamps and shadows as at the origin', () =>
    expectSameFarOut(
      (at) => `<gl-group position="${at.join(' ')}">
        <gl-mesh shape="plane" rotation="-90 0 0" color="white"></gl-mesh>
        <gl-mesh shape="plane" rotation="-90 0 0" position=".3 0 .3" scale=".2" color="red"></gl-mesh>
        <gl-mesh shape="sphere" position="0 .15 0" scale=".2" shading="pbr" metalness=".3" roughness=".3"></gl-mesh>
        <gl-mesh count="3" position=".07*i-.3 .1 .2" scale=".1" rotation="0 30*i 0" color="hsl(90*i 90% 50% / .6)"></gl-mesh>
        <gl-light type="point" position=".3 .8 .1" shadow></gl-light>
      </gl-group>`,
      (at) => `eye="${moved([0.4, 0.7, 1.1], at).join(' ')}" target="${at.join(' ')}"`,
    ));

  it('picks the nearer of two things a few centimetres apart, among many', async () => {
    const scene = await sceneOf(
      `<gl-group position="${MAP.join(' ')}">
        <gl-mesh shape="plane" count="600" position=".02*i 0 .03" scale=".01"></gl-mesh>
        <gl-mesh shape="plane"></gl-mesh>
      </gl-group>`,
      `eye="${moved([0.1, 0, 1], MAP).join(' ')}" target="${moved([0.1, 0, 0], MAP).join(' ')}"`,
    );
    // A tree takes over after some searches.
    for (let k = 0; k < 12; k++) {
      const { element, index, point } = await scene.pick(40, 30);
      expect(element).to.equal(scene.querySelector('gl-mesh'));
      expect(index).to.equal(5);
      moved([0.1, 0, 0.03], MAP).forEach((part, axis) => expect(point[axis]).to.be.closeTo(part, 1e-3));
    }
  });
});

describe('a long time', () => {
  // Whole turns, and a whole number of every period below.
  const YEAR = 31_536_000;
  for (const [name, content] of Object.entries({
    'a mesh that travels':
      '<gl-mesh position="t 0 0" rotation="30*t 50*t 0" color="hsl(40*t 80% 50%)"></gl-mesh>',
    'a surface over a range that travels':
      '<gl-mesh surface="u v sin(2*pi*u)/4" u="t-1 t+1" v="-.5 .5"></gl-mesh>',
    'a group of many copies that travels':
      '<gl-group position="t 0 0" transform="rotateZ(20*t)"><gl-mesh count="300" position="i/200 sin(i)/2 0" scale=".2"></gl-mesh></gl-group>',
  }))
    it(`leaves ${name} as it was, for a camera that follows`, async () => {
      const scene = await sceneOf(content, 'eye="t 0 3" target="t 0 0"');
      scene.time = 1.3;
      await scene.ready;
      const early = readPixels(scene);
      expect(countPixels(early)).to.be.above(200);
      for (const time of [YEAR + 1.3, 1.3]) {
        scene.time = time;
        await scene.ready;
        expectSamePixels(scene, early, { tolerance: 3, outliers: 12 });
      }
    });
});
