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
  ready,
} from '../support/index.js';
import { expectNear, FLAT, partsOf, pixelOf } from '../classroom/support.js';
import { expectParallel, fromAbove, hitAt, hitsOver } from './surfaces-support.js';

const { sin, cos, sqrt, hypot } = Math;
const boxOf = (scene) => Object.values(scene.querySelector('gl-mesh').bounds).flat();

describe('an explicit equation', () => {
  it('is the surface of its formula', async () => {
    const surface = await fromAbove('surface="u v sin(u)*v" u="-2 2" v="-2 2" rotation="-40 0 0"');
    for (const equation of ['z = sin(x)*y', 'y*sin(x) == z', 'sin(x)y'])
      expectSamePixels(await fromAbove(`equation="${equation}" rotation="-40 0 0"`), surface);
  });

  it('is solved for any coordinate, which alone has no bounds', async () => {
    for (const [equation, box] of Object.entries({
      'x = y^2 + 3z': [-6, -2, -2, 10, 2, 2],
      'y = 5x -z^2': [-2, -14, -2, 2, 10, 2],
      'z = 7': [-2, -2, 7, 2, 2, 7],
      'z = 2z - 3x': [-2 / 3, -2, -2, 2 / 3, 2, 2],
    }))
      expectNear(boxOf(await fromAbove(`equation="${equation}"`)), box, 1e-5);
    expect((await fromAbove('equation="z = x*y" segments="5 3"')).stats.triangles).to.equal(30);
  });
});

describe('an implicit equation', () => {
  it('lies on its zeros, with the normals of its gradient', async () => {
    const cases = {
      'x^2 + 2y^2 + 3z^2 = 3': (x, y, z) => x * x + 2 * y * y + 3 * z * z - 3,
      'x^2 + y^2 - z^2 = 1': (x, y, z) => x * x + y * y - z * z - 1,
      '(sqrt(x^2 + y^2) - 1.2)^2 + z^2 = 0.4': (x, y, z) => (hypot(x, y) - 1.2) ** 2 + z * z - 0.4,
      'sin(x)cos(y) + sin(y)cos(z) + sin(z)cos(x) = 0': (x, y, z) =>
        sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x),
      'x*z = 1/y': (x, y, z) => x * z - 1 / y,
    };
    for (const [equation, field] of Object.entries(cases)) {
      const hits = await hitsOver(await fromAbove(`equation="${equation}"`));
      expect(hits.length, equation).to.be.above(40);
      for (const { point, normal } of hits) {
        const moved = (axis, by) => field(...point.map((part, k) => part + (k === axis ? by : 0)));
        const gradient = [0, 1, 2].map((axis) => (moved(axis, 1e-6) - moved(axis, -1e-6)) / 2e-6);
        expect(Math.abs(field(...point)) / hypot(...gradient), equation).to.be.below(0.005);
        expectParallel(normal, gradient, 1, equation);
      }
    }
  });

  it('has its vertices on the surface, however coarse the cells', async () => {
    expectNear(
      boxOf(await fromAbove('equation="x^4 + y^4 + z^4 = 2" segments="2"')).slice(3),
      [1, 1, 1].map(() => 2 ** 0.25),
      1e-5,
    );
  });

  it('is closed and faces outward, in either handedness', async () => {
    for (const scene of ['', 'handedness="left"']) {
      const blob = 'equation="x^2 + y^2 + z^2 + sin(5x)sin(5y)sin(5z) = 2" segments="11"';
      const [front, both] = [await fromAbove(`${blob} side="front"`, scene), await fromAbove(blob, scene)];
      expect(countPixels(both)).to.be.above(1e4);
      expect(await hitsOver(front)).to.satisfy((hits) => hits.every(({ point }) => point[2] > -0.7));
      expect(countPixels(front)).to.equal(countPixels(both));
    }
  });

  it('has whole sheets where a product or a power is zero', async () => {
    expect(countPixels(await fromAbove('equation="x*y*z = 0"'), ([, , , alpha]) => alpha === 255)).to.equal(
      4e4,
    );
    expectNear((await hitAt(await fromAbove('equation="0 = (z - x/2)^2"'), 1, 1)).point, [1, 1, 0.5]);
  });

  it('moves with time, and is framed with room for that', async () => {
    const scene = await mount(
      '<gl-scene paused width="99" height="99"><gl-mesh equation="length(x, y, z) = 1 + 0.9sin(t)"></gl-mesh></gl-scene>',
    );
    for (const time of [Math.PI / 2, 4]) {
      scene.time = time;
      await scene.ready;
      expect(boxOf(scene)[5]).to.be.closeTo(1 + 0.9 * sin(time), 1e-4);
      expect(countPixels(scene, ([, , , alpha], x, y) => alpha && !(x % 98 && y % 98))).to.equal(0);
    }
  });
});

describe('two equations', () => {
  it('give the curve where they meet', async () => {
    const r = sqrt(2);
    for (const [equation, box] of Object.entries({
      'x^2 + y^2 + z^2 = 3; z = 1': [-r, -r, 1, r, r, 1],
      'z = 1; z = x^2/2 + y^2': [-r, -1, 1, r, 1, 1],
      'x = 1; z = 9x + y^2': [1, -2, 9, 1, 2, 13],
      '2x = 4y = 8z': [-2, -1, -0.5, 2, 1, 0.5],
      'x^2 + y^2 = z^2; z = x/3 + 1': [-0.75, -sqrt(9 / 8), 0.75, 1.5, sqrt(9 / 8), 1.5],
    })) {
      const scene = await fromAbove(`equation="${equation}"`);
      expectNear(boxOf(scene), box, 0.002);
      expect([scene.stats.triangles, scene.stats.lines > 0]).to.eql([0, true]);
    }
  });

  it('leave no gap in it, and draw none along a pole', async () => {
    const circle = await fromAbove('equation="x^2 + y^2 + z^2 = 3; z = 1" line-width="4"');
    for (let angle = 0; angle < 6.3; angle += 0.02)
      expect(
        pixelAt(circle, ...pixelOf(sqrt(2) * cos(angle), sqrt(2) * sin(angle)).map(Math.floor))[3],
      ).to.equal(255);
    const hyperbola = await fromAbove('equation="z = 0; y = 1/(x - 0.01)" line-width="4"');
    expect([pixelAt(hyperbola, ...pixelOf(1, 1))[3], pixelAt(hyperbola, ...pixelOf(0, 0.5))[3]]).to.eql([
      255, 0,
    ]);
  });
});

describe('x, y and z', () => {
  it('colour any plot, unless they are inputs', async () => {
    for (const plot of ['equation="z = x/2"', 'equation="2z = x"', 'surface="2u 2v u"'])
      expectColor(
        pixelAt(await fromAbove(`${plot} color="x y z" shading="unlit"`), 125, 87),
        [130, 63.75, 65],
      );
    const page = await mountAll(
      `<gl-scene ${FLAT}><gl-mesh equation="z = x/2" color="x y z" shading="unlit"></gl-mesh></gl-scene><input name="x" value="1">`,
    );
    expectColor(pixelAt(page.firstElementChild, 125, 87), [255, 63.75, 65]);
  });

  it('mean nothing in the colour of a shape', async () => {
    expect(expectProblem(await fromAbove('color="x 0 0"'), 'no-surface').message).to.include('x, y and z');
  });
});

describe("a reader's equation", () => {
  it('is drawn as it is typed, and what is wrong keeps the picture and says why', async () => {
    const page = await mountAll(
      `<gl-let name="E" value="z = 1" editable></gl-let><gl-scene ${FLAT}><gl-mesh equation="E"></gl-mesh></gl-scene>`,
    );
    const [box, scene] = page.children;
    const type = async (text) => {
      const [input] = partsOf(box, 'input');
      input.value = text;
      input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      await ready(page);
      return partsOf(box, 'message')[0].textContent;
    };
    expect(await type('x² + y² + z² = 2.25')).to.equal('');
    for (const [text, words] of Object.entries({
      'z =': 'each side',
      'z = 2xy': 'write x*y',
      'z = w': 'in x, y and z',
      'z = sinx': 'sin(x)',
      'z = (x': 'not closed',
      'z = x y': 'Multiply with *',
      'x^2 + z^2': 'needs "="',
      'x < 1': 'inequality',
      'z = u': 'not in u and v',
      '1 = 2': 'none of x, y and z',
      'x = 0; y = 0; z = 0': 'Remove the rest',
      E: 'defined by itself',
      '': 'Type a formula',
    })) {
      expect(await type(text), text).to.include(words);
      expect(boxOf(scene)[5], text).to.be.closeTo(1.5, 1e-4);
    }
    await type('x² + y² + z² = -1');
    expectProblem(scene, 'no-solutions');
    expect(await type('x + y')).to.equal('');
    expect([boxOf(scene)[5], scene.problems]).to.eql([4, []]);
  });

  it('may be empty for some values of a slider', async () => {
    const page = await mountAll(
      `<gl-scene ${FLAT}><gl-mesh equation="r^2 = a"></gl-mesh><gl-mesh scale=".1"></gl-mesh></gl-scene><gl-let name="a" value="-1"></gl-let><gl-let name="r" value="length(x, y, z)"></gl-let>`,
    );
    const [scene, a] = page.children;
    expect([scene.firstChild.bounds, scene.problems]).to.eql([null, []]);
    a.value = '1';
    await ready(page);
    expectNear(boxOf(scene), [-1, -1, -1, 1, 1, 1], 1e-4);
  });
});

describe('an equation in markup', () => {
  it('says why nothing is drawn', async () => {
    for (const [mesh, code, words] of [
      ['equation="x^2 + y^2 + z^2 = 25"', 'no-solutions', 'x from -2 to 2'],
      ['equation="z = 0; z = 1"', 'no-solutions', 'do not cross'],
      ['equation="z = 2xy"', 'unknown-in-equation', 'write x*y'],
      ['equation="z > x"', 'bad-equation', 'where='],
      ['equation="z = x" where="x > 0, y > 0"', 'bad-equation', '"and"'],
      ['equation="x*x = z*z" segments="300"', 'limit', '250 cells'],
      [`equation="${'sin(x*y*z) + '.repeat(20)}1 = 0" segments="200"`, 'limit', 'steps'],
      ['equation="z = x" shape="sphere"', 'overruled-attribute', 'equation'],
      ['where="x > 0"', 'lone-attribute', 'equation'],
      ['show="contours"', 'lone-attribute', 'equation'],
    ])
      expect(expectProblem(await fromAbove(mesh), code).message, mesh).to.include(words);
  });

  it('has finite bounds or a message, whatever its formulas', async () => {
    allowProblems('no-solutions', 'bad-equation', 'not-a-number');
    const { formula } = fc.letrec((tie) => ({
      formula: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('x', 'y', 'z', 'x', 'y', '0', '1', '0.5'),
        fc
          .tuple(fc.constantFrom(...'sqrt ln tan floor abs asin exp sign'.split(' ')), tie('formula'))
          .map(([name, a]) => `${name}(${a})`),
        fc
          .tuple(tie('formula'), fc.constantFrom(...'+-*/^%'), tie('formula'))
          .map((parts) => `(${parts.join(' ')})`),
      ),
    }));
    // The first fault loads the wording, so that later ones are listed at once.
    const scene = await fromAbove('equation="z = z + 1" segments="6" show="grid contours"');
    const mesh = scene.firstChild;
    const sides = fc.array(formula, { minLength: 2, maxLength: 3 });
    const property = fc.property(sides, fc.option(formula), (texts, where) => {
      Object.assign(mesh, {
        equation: texts.join(' = '),
        where: where && `${where} < 1`,
        radius: texts[2] && 0.1,
      });
      expect(
        Object.values(mesh.bounds ?? {})
          .flat()
          .every(Number.isFinite),
      ).to.equal(true);
      expect(scene.problems.map(({ code }) => code)).not.to.include('internal');
    });
    fc.assert(property, { seed: 5, numRuns: 400, includeErrorInReport: true });
  });

  it('gives the picture of a new scene with the same markup, after any changes', async () => {
    const values = {
      equation: [
        'z = x*y/2',
        'z = sqrt(t - x*x)',
        'x*x + y*y + z*z = t',
        'x*x + y*y = 1; z = x*t',
        'z = 0; x = y',
        'x*z = 0',
      ],
      where: ['1', 'x < 0.3', 'y < t - 1'],
      color: ['red', 'x y 1', '1 z 0 y'],
      show: ['', 'grid', 'contours'],
      radius: ['0.5', 't/4'],
      segments: ['6', '9'],
      time: ['1', '2'],
    };
    const change = fc.oneof(
      ...Object.entries(values).map(([name, all]) => fc.tuple(fc.constant(name), fc.constantFrom(...all))),
    );
    const property = fc.asyncProperty(fc.array(change, { minLength: 8 }), async (changes) => {
      const scene = await fromAbove('equation="z = x" segments="9" rotation="30 30 0"', 'time="1"');
      for (const [name, value] of changes) {
        (name === 'time' ? scene : scene.firstChild).setAttribute(name, value);
        await scene.ready;
      }
      const fresh = await mount(scene.outerHTML);
      expectSamePixels(scene, fresh, { tolerance: 1 });
      for (const each of [scene, fresh]) each.remove();
    });
    await fc.assert(property, { seed: 3, numRuns: 12, endOnFailure: true, includeErrorInReport: true });
  });
});
