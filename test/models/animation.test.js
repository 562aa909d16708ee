import { countPixels, expect, expectColor, expectProblem, mount } from '../support/index.js';
import { clip, glb, list, simple, square, urlOf } from './build.js';
import { at, expectBounds, NOTHING, RED, show, stage } from './show.js';

const slide = (name, x, y) => clip(name, 0, 'translation', [0, 2], list(3, [0, 0, 0, x, y, 0]));
const SLIDES = simple({ animations: [slide('Right', 2, 0), slide('Up <b>', 0, 2), slide('0', -2, 0)] });
const middle = ({ bounds: { min, max } }) => min.map((least, k) => +((least + max[k]) / 2).toFixed(4) + 0);

/** The top of the square follows joint 1, which slides 2 to the right in two seconds. The bottom stays. */
const skinned = (attributes) =>
  simple({
    nodes: [{ mesh: 0, skin: 0, translation: [9, 9, 9] }, { children: [2] }, { translation: [0, 0.5, 0] }],
    meshes: [
      {
        primitives: [
          square(0.5, {
            JOINTS_0: list(4, new Uint8Array([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0])),
            WEIGHTS_0: list(4, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
            ...attributes,
          }),
        ],
      },
    ],
    skins: [
      {
        joints: [1, 2],
        inverseBindMatrices: list(
          16,
          [0, -0.5].flatMap((y) => [...new DOMMatrix().translate(0, y).toFloat32Array()]),
        ),
      },
    ],
    animations: [clip('Lean', 2, 'translation', [0, 2], list(3, [0, 0.5, 0, 2, 0.5, 0]))],
  });

describe('clips together', () => {
  const TOY = simple({
    nodes: [{ mesh: 0 }, { mesh: 0 }],
    animations: [
      clip('Lift up', 0, 'translation', [0, 1], list(3, [0, 0, 0, 0, 1, 0])),
      clip('Roll', 1, 'translation', [0, 4], list(3, [0, 0, 0, 2, 0, 0])),
      clip('Sink', 0, 'translation', [0, 1], list(3, [0, 0, 0, 0, -1, 0])),
    ],
  });

  it('share the timeline of the longest, and the later one wins', async () => {
    const { scene, mesh } = await show(TOY, '', 'time="2"');
    expect(mesh.duration).to.equal(0);
    const cases = [
      ['0 1', 1],
      ['lift up, Roll', 1],
      [['Sink', 1, 'Lift up'], 1],
      ['Roll,Sink,', -1],
      ['*', -1],
    ];
    for (const [animation, y] of cases) {
      mesh.animation = animation;
      await scene.ready;
      expect([at(scene, 0, y), at(scene, 1, 0), at(scene, 0, 0)], `${animation}`).to.eql([RED, RED, NOTHING]);
      expect(mesh.duration).to.equal(4);
    }
    scene.time = 4.5;
    expectBounds(mesh, [-0.5, -1, 0], [0.75, 0.5, 0]);
  });

  it('may come from an input, where nothing means none', async () => {
    const { scene, mesh } = await show(TOY, '', 'time="2"');
    scene.insertAdjacentHTML('afterend', '<input name="move" value="0 1">');
    mesh.animation = 'move';
    expectBounds(mesh, [-0.5, -0.5, 0], [1.5, 1.5, 0]);
    for (const value of ['', 'None']) {
      scene.nextSibling.setAttribute('value', value);
      expectBounds(mesh, [-0.5, -0.5, 0], [0.5, 0.5, 0]);
    }
    mesh.animation = false;
    expect(scene.problems).to.eql([]);
  });

  it('name the one that is not there', async () => {
    const { scene } = await show(TOY, 'animation="Lift up, Rol"');
    expect(expectProblem(scene, 'unknown-clip').message).to.include('no clip "Rol". Did you mean "Roll"?');
  });
});

describe('clips', () => {
  it('are listed, and play by name, in any case, or by index', async () => {
    const { mesh } = await show(SLIDES, '', 'time="1"');
    expect(mesh.animations).to.eql(['Right', 'Up <b>', '0']);
    const cases = [
      [undefined, 0, 0],
      ['Right', 1, 0],
      ['up <B>', 0, 1],
      [1, 0, 1],
      ['0', -1, 0],
      ['', 1, 0],
    ];
    for (const [animation, x, y] of cases) {
      mesh.animation = animation;
      expect(middle(mesh), `animation ${animation}`).to.eql([x, y, 0]);
    }
  });

  it('each get a name of their own, where the file repeats one or gives none', async () => {
    const written = ['Walk', 'Walk', undefined, 'Walk (2)', ' Walk ', '', 'Clip 5'];
    const animations = written.map((name, k) => slide(name, 2 * k, 0));
    const { mesh } = await show(simple({ animations }), '', 'time="1"');
    expect(mesh.animations).to.eql([
      'Walk',
      'Walk (3)',
      'Clip 2',
      'Walk (2)',
      'Walk (4)',
      'Clip 5 (2)',
      'Clip 5',
    ]);
    for (const [k, name] of mesh.animations.entries()) {
      mesh.animation = name;
      expect(middle(mesh), name).to.eql([k, 0, 0]);
    }
  });

  it('follow the clock and loop', async () => {
    const { scene, mesh } = await show(SLIDES, 'animation="Right"');
    for (const [time, x] of [
      [0.5, 0.5],
      [2, 2],
      [3.5, 1.5],
      [-0.5, 1.5],
    ]) {
      scene.time = time;
      await scene.ready;
      expect(middle(mesh)).to.eql([x, 0, 0]);
      expectColor(at(scene, x - 0.25, 0), RED);
    }
  });

  it('name the choices when one is misspelt, and the model still draws', async () => {
    const { scene, mesh } = await show(SLIDES, 'animation="Rigth"');
    expect(expectProblem(scene, 'unknown-clip').message).to.include('Did you mean "Right"?');
    expectColor(at(scene, 0, 0), RED);
    mesh.animation = 'Right';
    expect(scene.problems).to.eql([]);
  });

  it('step', async () => {
    const animations = [clip('', 0, 'translation', [1, 2, 3], list(3, [1, 0, 0, 2, 0, 0, 3, 0, 0]), 'STEP')];
    const { scene, mesh } = await show(simple({ animations }), 'animation');
    for (const [time, x] of [
      [0, 1],
      [1.9, 1],
      [2, 2],
      [2.9, 2],
    ]) {
      scene.time = time;
      expect(middle(mesh)[0]).to.equal(x);
    }
  });

  it('follow a cubic spline', async () => {
    const keys = [7, 0, 3, -1, 1, 7].flatMap((x) => [x, 0, 0]);
    const animations = [clip('', 0, 'translation', [0, 2], list(3, keys), 'CUBICSPLINE')];
    const { mesh } = await show(simple({ animations }), 'animation', 'time="0.5"');
    const t = 0.25;
    const hermite =
      2 * 3 * (t ** 3 - 2 * t ** 2 + t) + (-2 * t ** 3 + 3 * t ** 2) + 2 * -1 * (t ** 3 - t ** 2);
    expect(middle(mesh)[0]).to.be.closeTo(hermite, 1e-4);
  });

  it('turn at an even rate, the short way round', async () => {
    const end = [0, 0, -Math.sin(Math.PI / 3), -Math.cos(Math.PI / 3)];
    const animations = [clip('', 0, 'rotation', [0, 4], list(4, [0, 0, 0, 1, ...end]))];
    const nodes = [{ children: [1] }, { mesh: 0, translation: [1, 0, 0] }];
    const { mesh } = await show(simple({ nodes, animations }), 'animation', 'time="1"');
    expect(middle(mesh)).to.eql([0.866, 0.5, 0]);
  });

  it('are framed with room for their whole motion', async () => {
    const scene = await mount(
      `<gl-scene width="80" height="80" paused><gl-mesh src="${urlOf(glb(skinned()))}" animation></gl-mesh></gl-scene>`,
    );
    for (const time of [0, 2]) {
      scene.time = time;
      await scene.ready;
      expect(countPixels(scene)).to.be.above(20);
      expect(countPixels(scene, (pixel, x, y) => pixel[3] && (x % 79 === 0 || y % 79 === 0))).to.equal(0);
    }
  });
});

describe('skins', () => {
  it("move vertices by their joints, and not by their mesh's node", async () => {
    const { scene, mesh } = await show(skinned(), 'animation', 'time="1"');
    expectBounds(mesh, [-0.5, -0.5, 0], [1.5, 0.5, 0]);
    expectColor(at(scene, 1.2, 0.4), RED);
    expectColor(at(scene, -0.3, 0.4), NOTHING);
    expectColor(at(scene, -0.3, -0.45), RED);
  });

  it('read a second set of joints, and weights that do not sum to 1', async () => {
    const second = {
      JOINTS_1: list(4, new Uint16Array(16).fill(1)),
      WEIGHTS_1: list(4, new Uint8Array([255, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), {
        normalized: true,
      }),
    };
    expectBounds((await show(skinned(second), 'animation', 'time="1"')).mesh, [0, -0.5, 0], [1.5, 0.5, 0]);
  });

  it('keep a pose for each tag, and draw equal poses together', async () => {
    const url = urlOf(glb(skinned()));
    const tag = (y, more) => `<gl-mesh src="${url}" position="0 ${y} 0" ${more}></gl-mesh>`;
    const scene = await mount(
      stage(tag(1.25, 'animation') + tag(0, '') + tag(-1.25, 'animation'), 'time="1"'),
    );
    expect([1.25, 0, -1.25].map((y) => at(scene, 1.2, y + 0.4))).to.eql([RED, NOTHING, RED]);
    expect(scene.stats.drawCalls).to.equal(2);
  });

  it('are drawn when only their pose brings them into view', async () => {
    const { scene } = await show(skinned(), 'animation position="-4 0 0"', 'time="2"');
    expectColor(at(scene, -1.8, 0.45), RED);
  });
});

describe('morph targets', () => {
  const shift = (x, y) => ({ POSITION: list(3, [x, y, 0, x, y, 0, x, y, 0, x, y, 0]) });
  // More targets than there are vertex attributes.
  const targets = [shift(1, 0), ...Array(18).fill({}), shift(0, 1)];
  const weights = (x, y) => [x, ...Array(18).fill(0), y];
  const morphed = (node) =>
    simple({
      nodes: [{ mesh: 0, ...node }],
      meshes: [{ primitives: [square(0.25, {}, { targets })], weights: weights(1, 0) }],
      animations: [clip('', 0, 'weights', [0, 2], list(1, [...weights(0, 0), ...weights(-2, 3)]))],
    });
  const CASES = [
    ["the mesh's weights", morphed(), '', 1, 0],
    ["the node's weights", morphed({ weights: weights(0.5, -1) }), '', 0.5, -1],
    ['a clip', morphed(), 'animation', -1, 1.5],
  ];
  for (const [source, model, attributes, x, y] of CASES) {
    it(`blend by ${source}`, async () => {
      const { scene, mesh } = await show(model, attributes, 'time="1"');
      expect(middle(mesh)).to.eql([x, y, 0]);
      expectColor(at(scene, x, y), RED);
      expect(countPixels(scene)).to.equal(100);
    });
  }

  it('move lines too', async () => {
    const model = morphed();
    model.meshes[0].primitives[0].mode = 2;
    const { scene, mesh } = await show(model, 'animation line-width="4"');
    scene.time = 1;
    await scene.ready;
    expect(middle(mesh)).to.eql([-1, 1.5, 0]);
    for (const x of [-1.25, -0.75]) expectColor(at(scene, x, 1.5), RED);
  });

  it('blend normals', async () => {
    const NORMAL = list(3, Array(4).fill([0.6, 0, -0.2]).flat());
    const model = simple({
      meshes: [{ primitives: [square(0.5, {}, { targets: [{ NORMAL }] })], weights: [1] }],
    });
    expectColor(at((await show(model, 'shading="normals"')).scene, 0, 0), [0.8 * 255, 127.5, 0.9 * 255]);
  });
});
