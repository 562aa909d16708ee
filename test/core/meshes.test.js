import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  readPixels,
} from '../support/index.js';
import { at, BLACK, BLUE, expectClose, front, FRONT, NOTHING, RED, WHITE } from './stage.js';

const SQUARE = 'vertices="-.5 -.5 0, .5 -.5 0, .5 .5 0, -.5 .5 0" shading="unlit" color="red"';

describe('shapes', () => {
  for (const shape of 'cube sphere plane triangle circle pyramid cylinder cone torus icosahedron teapot'.split(
    ' ',
  ))
    it(`draws a ${shape} that fits the unit cube`, async () => {
      const scene = await front(`<gl-mesh shape="${shape}"></gl-mesh>`);
      const { min, max } = scene.firstChild.bounds;
      expect(Math.max(...max, ...min.map(Math.abs))).to.be.closeTo(0.5, 1e-3);
      expect(at(scene, 0, 0)[3]).to.equal(255);
    });
});

describe('own geometry', () => {
  for (const [mode, counts, drawn, empty] of [
    ['points', [0, 0, 4], [0.5, 0.5], [0, 0.5]],
    ['lines', [0, 2, 0], [0, 0.5], [0.5, 0]],
    ['line-strip', [0, 3, 0], [0.5, 0], [-0.5, 0]],
    ['LINE_LOOP', [0, 4, 0], [-0.5, 0], [0, 0]],
    ['triangle-strip', [2, 0, 0], [0, 0.4], [-0.4, 0]],
    ['triangle-fan', [2, 0, 0], [-0.4, 0], [0.6, 0]],
  ])
    it(`draws mode="${mode}"`, async () => {
      const scene = await front(
        `<gl-mesh ${SQUARE} mode="${mode}" ${counts[1] ? 'line-width="4"' : ''}></gl-mesh>`,
      );
      const { triangles, lines, points } = scene.stats;
      expect([triangles, lines, points]).to.eql(counts);
      expectColor(at(scene, ...drawn), RED);
      expectColor(at(scene, ...empty), NOTHING);
    });

  it('makes lines and points as wide as asked', async () => {
    const across = (scene) => countPixels(scene, (pixel, x) => x === 50 && pixel[3] > 128);
    expect(across(await front('<gl-mesh vertices="-1 0 0 1 0 0" mode="lines" line-width="9">'))).to.equal(9);
    expect(across(await front('<gl-mesh vertices="0 0 0" mode="points" point-size="13">'))).to.equal(13);
  });

  it('interpolates vertex colours, with alpha', async () => {
    const triangle = 'vertices="-.9 -.6 0, .9 -.6 0, 0 1.2 0" shading="unlit"';
    expectColor(
      at(await front(`<gl-mesh ${triangle} colors="1 0 0, 0 1 0, 0 0 1">`, 'gamma="off"'), 0, 0),
      [85, 85, 85],
    );
    expectColor(
      at(await front(`<gl-mesh ${triangle} colors="1 0 0 1, 1 0 0 0, 1 0 0 0">`, 'background="black"'), 0, 0),
      [85, 0, 0],
    );
  });

  for (const [handedness, z] of [
    ['right', 5],
    ['left', -5],
  ])
    it(`takes counter-clockwise as the front, with normals out of it, ${handedness}-handed`, async () => {
      const mesh =
        '<gl-mesh vertices="-1 -1 0, 1 -1 0, 0 1 0" side="front" color="white" specular="black"></gl-mesh>';
      const lit = (from) =>
        mount(
          `<gl-scene handedness="${handedness}" eye="0 0 ${z}" ${FRONT}><gl-light position="0 0 ${from}"></gl-light>${mesh}`,
        );
      expectColor(at(await lit(z), 0, 0), WHITE);
      expectColor(at(await lit(-z), 0, 0), BLACK);
    });

  it('takes typed arrays, and shares equal geometry between tags', async () => {
    const scene = await front(
      `<gl-mesh ${SQUARE} indices="0 1 2 0 2 3"></gl-mesh><gl-mesh shading="unlit" color="blue" position=".4 0 1"></gl-mesh>`,
    );
    scene.lastChild.vertices = new Float32Array([-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0]);
    scene.lastChild.indices = new Uint16Array([0, 1, 2, 0, 2, 3]);
    await scene.ready;
    expectColor(at(scene, 0.8, 0), BLUE);
    expect(scene.stats).to.include({ triangles: 4, drawCalls: 1 });
  });

  it('moves vertices that hold formulas', async () => {
    const scene = await front('<gl-mesh vertices="0 0 0, 1 0 0, 0 1+t 0"></gl-mesh>', 'paused');
    scene.time = 2;
    expectClose(scene.firstChild.bounds.max, [1, 3, 0]);
  });

  for (const [attributes, code] of [
    ['vertices="0 0 0 1 1"', 'vertex-count'],
    [`${SQUARE} indices="1 2 4"`, 'bad-index'],
    [`${SQUARE} indices="0 1 1.5"`, 'bad-index'],
    [SQUARE, 'left-over'],
    [`${SQUARE} mode="points" uvs="0 0"`, 'list-length'],
    ['vertices="0 0 0" mode="points" colors="255 0 0"', 'vertex-color-range'],
  ])
    it(`explains ${code}, and draws the rest`, async () => {
      const scene = await front(
        `<gl-mesh ${attributes}></gl-mesh><gl-mesh position="1 1 0" shading="unlit" color="blue"></gl-mesh>`,
      );
      expect(expectProblem(scene, code).element).to.equal(scene.firstChild);
      expectColor(at(scene, 0.9, 0.9), BLUE);
      for (const name of scene.firstChild.getAttributeNames()) scene.firstChild.removeAttribute(name);
      await scene.ready;
      expect(scene.problems).to.eql([]);
    });
});

describe('copies and batches', () => {
  it('gives each copy its own i, in one call', async () => {
    const scene = await front(
      '<gl-mesh count="5" position="(i-2)*2/n 0 0" scale=".3" color="i/4 0 0" shading="unlit">',
    );
    for (let i = 0; i < 5; i++) expectColor(at(scene, (i - 2) * 0.4, 0), [(i / 4) * 255, 0, 0, 255]);
    expect(scene.stats).to.include({ triangles: 60, drawCalls: 1 });
  });

  it('places copies past the first block', async () => {
    const scene = await front(
      '<gl-group position="0 1 0"><gl-mesh count="1000" position="i 0 0"></gl-mesh></gl-group>',
    );
    expect(scene.querySelector('gl-mesh').bounds).to.eql({ min: [-0.5, 0.5, -0.5], max: [999.5, 1.5, 0.5] });
  });

  it('draws 5,000 turning tags of different colours in one call', async () => {
    const cube = (_, k) =>
      `<gl-mesh position="${k % 100} ${Math.floor(k / 100)} 0" rotation="0 30*t 0" color="hsl(${k / 14} 80% 50%)"></gl-mesh>`;
    const scene = await mount(
      `<gl-scene paused width="100" height="60">${Array.from({ length: 5000 }, cube).join('')}</gl-scene>`,
    );
    expect(scene.stats).to.include({ triangles: 60000, drawCalls: 1 });
  });

  it('shows the few copies that are in view, and counts all', async () => {
    const scene = await front(
      '<gl-mesh count="2000" position="i-1500 0 0" scale=".5" color="i/3000 0 0" shading="unlit">',
    );
    expectColor(at(scene, 0, 0), [127.5, 0, 0, 255]);
    expect(scene.stats.triangles).to.equal(24000);
  });

  it('keeps the other rows right when one is removed', async () => {
    const row = (color, k) =>
      `<gl-mesh position="${k * 0.6 - 0.6} 0 0" scale=".4" color="${color}" shading="unlit"></gl-mesh>`;
    const scene = await front(['lime', 'red', 'blue'].map(row).join(''));
    scene.firstChild.remove();
    await scene.ready;
    [NOTHING, RED, BLUE].forEach((color, k) => expectColor(at(scene, k * 0.6 - 0.6, 0), color));
  });

  it('draws chance the same on every load, and differently by tag, attribute and seed', async () => {
    const tag = '<gl-mesh position="random(-1,1) random(-1,1) 0" scale="random(-1,1)"></gl-mesh>';
    const scene = await front(tag + tag);
    expectSamePixels(await front(tag + tag), scene);
    const drawn = () =>
      [...scene.children].flatMap(({ matrices: { model } }) => [model[0], model[12], model[13]]);
    const first = drawn();
    scene.seed = 2;
    expect(new Set([...first, ...drawn()]).size).to.equal(12);
  });

  it('says where i and u mean nothing', async () => {
    expectProblem(await front('<gl-group position="i 0 0"></gl-group>'), 'no-copies');
    expectProblem(await front('<gl-mesh position="u 0 0"></gl-mesh>'), 'no-surface');
    expectProblem(await front('<gl-mesh color="u 0 0"></gl-mesh>'), 'no-surface');
  });
});

describe('attributes and properties', () => {
  it('returns what was set, else the default, and does not reflect', async () => {
    const scene = await front('<gl-mesh shininess="8"></gl-mesh>', 'paused');
    const mesh = scene.firstChild;
    const position = new Float32Array([0.1, 0, 0]);
    mesh.position = position;
    expect([mesh.position, mesh.shininess, mesh.shape, mesh.opacity, mesh.depthTest, scene.paused]).to.eql([
      position,
      '8',
      'cube',
      1,
      true,
      true,
    ]);
    expect(mesh.hasAttribute('position')).to.equal(false);
  });

  it('restores the default when an attribute is removed', async () => {
    const attributes = {
      shape: 'torus',
      color: 'red',
      opacity: 0.5,
      rotation: '10*t 20 30',
      count: 3,
      shading: 'toon',
      side: 'back',
    };
    const scene = await front('<gl-mesh></gl-mesh>');
    const before = readPixels(scene);
    for (const name in attributes) scene.firstChild.setAttribute(name, attributes[name]);
    await scene.ready;
    for (const name in attributes) scene.firstChild.removeAttribute(name);
    await scene.ready;
    expectSamePixels(scene, before);
  });
});
