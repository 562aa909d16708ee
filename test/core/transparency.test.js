import fc from 'fast-check';
import { compare } from '../lessons/reference/compare.js';
import { glb, list, unlit, urlOf } from '../models/build.js';
import { countPixels, expect, expectColor, mount, mountAll, pixelAt, readPixels } from '../support/index.js';
import { at, front, FRONT, imageOf } from './stage.js';

const WHITE = 'background="white"';
const COLORS = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
  [0, 0, 0],
  [1, 0, 1],
  [0, 1, 1],
];
const colorOf = (k) => COLORS[k % COLORS.length];

/** CSS compositing of colours, the nearest first, over white. */
const stack = (colors, alpha) =>
  colors.reduceRight(
    (below, color) => below.map((part, k) => 255 * color[k] * alpha + part * (1 - alpha)),
    [255, 255, 255],
  );

/** Each layer rounds to eight bits. */
const expectComposite = (actual, expected) => expectColor(actual, expected, 4);

/** Orders in which six layers are given. Layer 0 is the nearest. */
const ORDERS = [
  [0, 1, 2, 3, 4, 5],
  [5, 4, 3, 2, 1, 0],
  [2, 5, 0, 3, 1, 4],
];
const depthOf = (layer) => -0.1 * layer;
const triangle = (layer) => [-1, -1, depthOf(layer), 1, -1, depthOf(layer), 0, 1, depthOf(layer)];

/** One mesh of a primitive for each layer, with its colour at each vertex. */
const oneMesh = (order, corners, attributes, inside = '') =>
  `<gl-mesh shading="unlit" ${attributes} vertices="${order.flatMap(corners).join(' ')}" colors="${order
    .flatMap((layer) => Array(corners(layer).length / 3).fill(colorOf(layer).join(' ')))
    .join(' ')}">${inside}</gl-mesh>`;

const shader = (stage, code) => `<script type="x-shader/x-${stage}">${code}</script>`;

/** Each gives six layers of alpha 0.4 over the middle of the picture. The panes are turned, so that they cross elsewhere. */
const KINDS = {
  tags: (order) =>
    order
      .map(
        (k) =>
          `<gl-mesh shape="${k % 2 ? 'plane' : 'circle'}" shading="unlit" color="${colorOf(k).join(' ')}" opacity=".4"
            scale="${1 + k}" position="0 0 ${depthOf(k)}" rotation="0 ${k % 2 ? 30 : -30} 0"></gl-mesh>`,
      )
      .join(''),
  copies: (order) =>
    `<gl-mesh shape="plane" shading="unlit" count="6" opacity=".4" rotation="0, 25 * i - 60, 0"
      position="0, 0, nth(i, ${order.map(depthOf)})" color="nth(i, ${order.map((k) => `rgb(${colorOf(k).map((part) => part * 255)})`)})"></gl-mesh>`,
  triangles: (order) => oneMesh(order, triangle, 'opacity=".4"'),
  lines: (order) =>
    oneMesh(
      order,
      (k) => [-1, k / 5, depthOf(k), 1, -k / 5, depthOf(k)],
      'mode="lines" line-width="6" opacity=".4"',
    ),
  points: (order) => oneMesh(order, (k) => [0, 0, depthOf(k)], 'mode="points" point-size="9" opacity=".4"'),
  'texture alpha': (order) =>
    oneMesh(
      order,
      triangle,
      `uvs="${'0 0 '.repeat(3 * order.length)}"`,
      `<gl-texture src="${imageOf([['rgb(255 255 255 / 40%)']])}"></gl-texture>`,
    ),
  "an author's shader": (order) =>
    oneMesh(
      order,
      triangle,
      '',
      `<gl-shader>${shader(
        'vertex',
        'attribute vec3 position, color; uniform mat4 mvp; varying vec3 tint; void main() { tint = color; gl_Position = mvp * vec4(position, 1); }',
      )}${shader('fragment', 'varying vec3 tint; void main() { gl_FragColor = vec4(tint, 0.4); }')}</gl-shader>`,
    ),
  'a model': (order) => {
    const attributes = {
      POSITION: list(3, order.flatMap(triangle)),
      COLOR_0: list(
        3,
        order.flatMap((k) => Array(3).fill(colorOf(k)).flat()),
      ),
    };
    const file = glb({
      extensionsUsed: ['KHR_materials_unlit'],
      materials: [unlit({ baseColorFactor: [1, 1, 1, 0.4] }, { alphaMode: 'BLEND' })],
      meshes: [{ primitives: [{ attributes, material: 0 }] }],
      nodes: [{ mesh: 0 }],
    });
    return `<gl-mesh src="${urlOf(file)}"></gl-mesh>`;
  },
};

const pane = (color, attributes) =>
  `<gl-mesh ${attributes} shape="plane" shading="unlit" color="${color}" opacity=".5"></gl-mesh>`;
const CROSSING = pane('red', 'rotation="0 40 0" scale="2"') + pane('blue', 'rotation="0 -40 0" scale="2"');
const RED_OVER_BLUE = stack([colorOf(0), colorOf(1)], 0.5);
const BLUE_OVER_RED = stack([colorOf(1), colorOf(0)], 0.5);

describe('see-through surfaces are in order at each pixel', () => {
  for (const [kind, markup] of Object.entries(KINDS))
    it(`six layers of ${kind}, in any order`, async () => {
      for (const order of ORDERS)
        expectComposite(at(await front(markup(order), WHITE), 0, 0), stack(COLORS, 0.4));
    });

  it('under perspective, and with effects', async () => {
    for (const attributes of ['eye="0 0 3"', 'eye="0 0 300" fov=".5"', 'eye="0 0 3" effects="blur(1)"']) {
      const scene = await mount(`<gl-scene ${WHITE} ${attributes}>${KINDS.triangles(ORDERS[0])}</gl-scene>`);
      expectComposite(pixelAt(scene), stack(COLORS, 0.4));
    }
  });

  it('lets layers past the sixth count for no more than their weight', async () => {
    const order = [...Array(12).keys()];
    const scene = await front(oneMesh(order, triangle, 'opacity=".4"'), WHITE);
    expectColor(at(scene, 0, 0), stack(order.map(colorOf), 0.4), 255 * 0.6 ** 5);
    const clear = await front(oneMesh(order, triangle, 'opacity=".1"'));
    expect(at(clear, 0, 0)[3]).to.be.closeTo(255 * (1 - 0.9 ** 12), 4);
  });

  it('gives no layer to what is wholly clear', async () => {
    const unseen = '<gl-mesh shape="plane" count="8" opacity="0" position="0, 0, 1 + i / 10"></gl-mesh>';
    expectComposite(at(await front(unseen + KINDS.triangles(ORDERS[0]), WHITE), 0, 0), stack(COLORS, 0.4));
  });

  it('shows where panes cross, and follows them as they part and cross again', async () => {
    const scene = await front(CROSSING, WHITE);
    const [red] = scene.children;
    for (const [z, left, right] of [
      [0, RED_OVER_BLUE, BLUE_OVER_RED],
      [3, RED_OVER_BLUE, RED_OVER_BLUE],
      [-3, BLUE_OVER_RED, BLUE_OVER_RED],
      [0, RED_OVER_BLUE, BLUE_OVER_RED],
    ]) {
      red.position = [0, 0, z];
      await scene.ready;
      expectComposite(at(scene, -0.04, 0), left);
      expectComposite(at(scene, 0.04, 0), right);
    }
  });

  it('keeps scenes of several sizes apart', async () => {
    const sized = (size) =>
      `<gl-scene width="${size}" height="${size}" eye="0 0 3" ${WHITE}>${CROSSING}</gl-scene>`;
    const { children } = await mountAll([120, 60, 120].map(sized).join(''));
    for (const scene of children) {
      const picture = readPixels(scene);
      expectComposite(pixelAt(picture, picture.width * 0.4, picture.height / 2), RED_OVER_BLUE);
      expectComposite(pixelAt(picture, picture.width * 0.6, picture.height / 2), BLUE_OVER_RED);
    }
  });

  it('draws a ball under a floor behind it, from above and from below', async () => {
    const content =
      pane('blue', 'rotation="-90 0 0" scale="20" position="0 0 -6"') +
      pane('red', 'shape="sphere" position="0 -.6 0"');
    for (const [eye, expected] of [
      ['0 2 3', BLUE_OVER_RED],
      ['0 -3 3', RED_OVER_BLUE],
    ])
      expectComposite(
        pixelAt(await mount(`<gl-scene ${WHITE} eye="${eye}" target="0 -.6 0">${content}</gl-scene>`)),
        expected,
      );
  });

  it('puts the later of two panes in one plane on top, to its very edge', async () => {
    const content = pane('blue', 'scale="9"') + pane('red', 'position=".3 .2 0" rotation="0 0 20"');
    const scene = await mount(
      `<gl-scene ${WHITE} width="120" height="120" eye="1 1 3">${content}</gl-scene>`,
    );
    const isShareOfRed = ([red, green, blue]) =>
      Math.abs(red - 127.5 - (127.5 - green)) < 3 && Math.abs(blue - 2 * green) < 3;
    expect(countPixels(scene, ([red]) => red > 189)).to.be.above(1000);
    expect(countPixels(scene, (pixel) => !isShareOfRed(pixel))).to.equal(0);
  });

  it('keeps adding, own factors and no depth test in their order', async () => {
    const over = async (attributes, x) =>
      at(
        await front(
          `<gl-mesh shape="plane" shading="unlit" ${attributes}></gl-mesh>${CROSSING}`,
          'background="black"',
        ),
        x,
        0,
      );
    expectComposite(await over('color="lime" blend="add"', -0.2), [127.5, 127.5, 63.75]);
    expectComposite(await over('color="lime" blend="add" position="0 0 -2"', -0.2), [127.5, 63.75, 63.75]);
    expectComposite(await over('color="lime" blend="one one" position="0 0 -2"', -0.2), [127.5, 255, 63.75]);
  });

  it('smooths outlines, and the line where two panes cross', async () => {
    const scene = await front(`<gl-group rotation="0 0 10" scale=".8">${CROSSING}</gl-group>`, WHITE);
    const isBetween = (value, ends) => value > Math.min(...ends) + 8 && value < Math.max(...ends) - 8;
    const onCrossing = ([red], x, y) =>
      Math.hypot(x - 50, y - 50) < 25 && isBetween(red, [RED_OVER_BLUE[0], BLUE_OVER_RED[0]]);
    // The line runs through 49 rows of that circle.
    expect(countPixels(scene, onCrossing)).to.be.within(25, 60);
    expect(countPixels(scene, ([, green]) => isBetween(green, [64, 255]))).to.be.above(150);
  });

  it('covers the joints of a wide line once, with no gap', async () => {
    const line = (shape, opacity) =>
      front(`<gl-mesh ${shape} color="black" line-width="10" opacity="${opacity}"></gl-mesh>`, WHITE);
    for (const shape of [
      'mode="line-loop" vertices="-.8 -.8 0  .8 -.8 1  .8 .8 0  0 0 -1  -.8 .8 0"',
      'curve=".8 * cos(u), .5 * sin(u), u" u="0 5"',
    ]) {
      const [solid, faded] = [readPixels(await line(shape, 1)), await line(shape, 0.5)];
      const isInside = (x, y) =>
        [-1, 1].every((right) => [-1, 1].every((down) => pixelAt(solid, x + right, y + down)[0] === 0));
      expect(countPixels(faded, ([red]) => red < 126)).to.equal(0);
      expect(countPixels(faded, ([red], x, y) => red < 255 && isInside(x, y))).to.be.above(1000);
      expect(countPixels(faded, ([red], x, y) => red > 129 && red < 255 && isInside(x, y))).to.equal(0);
    }
  });

  it('shows a nearly opaque surface as it shows the opaque one', async () => {
    const torus = (opacity) =>
      mount(
        `<gl-scene ${FRONT} ${WHITE}><gl-mesh shape="torus" side="both" scale="2" rotation="25 0 9" opacity="${opacity}"></gl-mesh></gl-scene>`,
      );
    const [solid, faded] = [readPixels(await torus(1)), await torus(0.99)];
    const differsBy = (levels) => (pixel, x, y) =>
      pixelAt(solid, x, y).some((part, k) => Math.abs(part - pixel[k]) > levels);
    // On its 400 pixels of outline, a sample may show the inside.
    expect(countPixels(faded, differsBy(4))).to.be.below(100);
    expect(countPixels(faded, differsBy(64))).to.equal(0);
  });
});

describe('random see-through scenes match the reference', () => {
  const tenths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
  const vector = (min, max) => fc.tuple(...Array(3).fill(tenths(min, max))).map((parts) => parts.join(' '));
  const meshes = (spread, shapes, length) =>
    fc.array(
      fc.noBias(
        fc.record({
          shape: fc.constantFrom(...shapes),
          position: vector(-spread, spread),
          rotation: vector(-180, 180),
          scale: vector(0.5, 1.6),
          color: vector(0, 1),
          opacity: fc.constantFrom(0.2, 0.5, 0.8, 0.99, 1),
        }),
      ),
      { minLength: length, maxLength: length },
    );
  const tag = (attributes, more) =>
    `<gl-mesh ${more} ${Object.entries(attributes)
      .map(([name, value]) => `${name}="${value}"`)
      .join(' ')}></gl-mesh>`;
  const SOLIDS = ['cube', 'pyramid'];
  const CASES = [
    ['that cross', meshes(0.4, ['plane', 'circle', ...SOLIDS], 6), '', 4],
    ['with insides', meshes(0.4, SOLIDS, 3), 'side="both"', 4],
    ['that are mostly apart', meshes(1.3, ['plane', ...SOLIDS], 3), '', 7],
  ];

  for (const [name, arbitrary, more, distance] of CASES)
    it(name, async () => {
      let [pixels, sorted] = [0, 0];
      const projections = fc.constantFrom('perspective', 'orthographic');
      const property = fc.asyncProperty(arbitrary, projections, async (content, projection) => {
        const scene = await mount(
          `<gl-scene width="64" height="64" resolution="1" gamma="off" time="0" ${WHITE} eye="0 0 ${distance}" projection="${projection}">
            <gl-light></gl-light><gl-light type="ambient" intensity=".4"></gl-light>
            ${content.map((attributes) => tag(attributes, more)).join('')}</gl-scene>`,
        );
        const { compared, wrong, example } = await compare(scene, scene);
        pixels += compared;
        if (scene.stats.drawCalls <= content.length) sorted++;
        scene.remove();
        // SwiftShader's own depth test misplaces a sample on a steep face now and then, also in opaque scenes.
        expect(wrong, example).to.be.at.most(2);
      });
      await fc.assert(property, { seed: 12, numRuns: 12, endOnFailure: true, includeErrorInReport: true });
      expect(pixels).to.be.above(1000);
      if (distance > 4) expect(sorted, 'scenes that needed no peeling').to.be.above(4);
    });
});

describe('plain sorting is kept where it is exact', () => {
  const GRID = 'count="125" position="mod(i, 5), mod(floor(i / 5), 5), floor(i / 25)"';
  const CASES = {
    'balls that lie apart': `<gl-mesh shape="sphere" segments="8" ${GRID} scale=".4 + i / 250" opacity=".5"></gl-mesh>`,
    'cubes that touch': `<gl-mesh ${GRID} opacity=".5"></gl-mesh>`,
    'a stack of panes': '<gl-mesh shape="plane" count="20" position="0, 0, i / 20" opacity=".5"></gl-mesh>',
    'points of one colour': '<gl-mesh mode="points" vertices="0 0 0  1 0 0  0 1 1" opacity=".5"></gl-mesh>',
    'meshes that add': '<gl-mesh shape="torus" count="3" rotation="40 * i, 0, 0" blend="add"></gl-mesh>',
  };
  for (const [name, content] of Object.entries(CASES))
    it(`${name} take one draw call`, async () => {
      for (const projection of ['perspective', 'orthographic']) {
        const scene = await mount(
          `<gl-scene width="60" height="60" projection="${projection}">${content}</gl-scene>`,
        );
        expect(scene.stats.drawCalls).to.equal(1);
      }
    });

  it('shapes that take turns in depth share calls, and keep their order wherever they overlap', async () => {
    // Each of 100 columns has four layers of two shapes, and no two columns are equally deep.
    const layers = (shape, first) =>
      `<gl-mesh shape="${shape}" shading="unlit" opacity=".4" count="10 10 2" index="a b k" scale=".08"
        position="a / 5 - .9, b / 5 - .9, -(2*k + ${first}) / 5 - (a + 10*b) / 70"
        color="nth(k, rgb(${colorOf(first).map((part) => part * 255)}), rgb(${colorOf(first + 2).map((part) => part * 255)}))"></gl-mesh>`;
    const scene = await front(layers('plane', 0) + layers('circle', 1), WHITE);
    expect(scene.stats.drawCalls).to.equal(4);
    for (let k = 0; k < 100; k++)
      expectComposite(
        at(scene, (k % 10) / 5 - 0.9, Math.floor(k / 10) / 5 - 0.9),
        stack(COLORS.slice(0, 4), 0.4),
      );
  });

  it('pairs that cross, and lie apart in the picture, are peeled only two layers deep', async () => {
    const panes = (color, turn) =>
      `<gl-mesh shape="plane" shading="unlit" opacity=".4" color="${color}" count="3 3" index="a b" scale=".3"
        position=".6*a - .6, .6*b - .6, 0" rotation="0 ${turn} 0"></gl-mesh>`;
    const scene = await front(panes('red', 30) + panes('blue', -30), WHITE);
    // Two passes of depths, and four slabs.
    expect(scene.stats.drawCalls).to.equal(6);
    for (let k = 0; k < 9; k++) {
      const [x, y] = [0.6 * (k % 3) - 0.6, 0.6 * Math.floor(k / 3) - 0.6];
      expectComposite(at(scene, x - 0.07, y), stack([COLORS[0], COLORS[1]], 0.4));
      expectComposite(at(scene, x + 0.07, y), stack([COLORS[1], COLORS[0]], 0.4));
    }
  });

  it('shapes that add take a call each', async () => {
    const adding = (shape) =>
      `<gl-mesh shape="${shape}" count="9" position="0 0 random()" blend="add"></gl-mesh>`;
    expect((await front(adding('cube') + adding('torus'))).stats.drawCalls).to.equal(2);
  });
});
