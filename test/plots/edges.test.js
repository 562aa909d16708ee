import { countPixels, expect, expectColor, pixelAt } from '../support/index.js';
import { boxOf, expectNear, pixelOf } from '../classroom/support.js';
import { expectParallel, fromAbove, hitAt, hitsOver } from './surfaces-support.js';

const SQUARE = 'u="-2 2" v="-2 2"';
/** Shows x to the right and z upward. */
const FROM_THE_FRONT = 'rotation="-90 0 0"';

/** How many pixels disagree with a function that is negative inside a region, and measures the way to its edge. */
const strays = (scene, outside) =>
  countPixels(scene, ([, , , alpha], column, row) => {
    const distance = outside((column + 0.5) / 50 - 2, 2 - (row + 0.5) / 50);
    return distance > 0.02 ? alpha > 0 : distance < -0.02 && alpha < 255;
  });

describe('the edge of a plot', () => {
  const domes = [
    `surface="u v sqrt(3 - u^2 - v^2)" ${SQUARE}`,
    'equation="z = (3 - x^2 - y^2)^0.5"',
    'equation="z - (3 - x^2 - y^2)^0.5 = 0"',
    'equation="z - sqrt(3 - x^2 - y^2) = 0"',
  ];

  it('is the rim of a root, from above and from the side', async () => {
    const outside = (x, y) => Math.hypot(x, y) - Math.sqrt(3);
    for (const dome of domes) {
      expect(strays(await fromAbove(dome), outside), dome).to.equal(0);
      const side = await fromAbove(`${dome} ${FROM_THE_FRONT}`);
      expect(
        strays(side, (x, z) => Math.max(outside(x, z), -z)),
        dome,
      ).to.equal(0);
      for (const { point, normal } of await hitsOver(side, 25)) expectParallel(normal, point, 3, dome);
    }
  });

  it('follows where', async () => {
    const outside = (x, y) => Math.max(Math.hypot(x, y) - 1.5, 0.6 - Math.hypot(x, y));
    const ring = '0.36 < x^2 + y^2 < 2.25';
    for (const plot of ['equation="z = x*y"', 'equation="3z = x*y"', `surface="v u 0" ${SQUARE}`])
      expect(strays(await fromAbove(`${plot} where="${ring}"`), outside), plot).to.equal(0);
    for (const curve of [
      'curve="u 0 0" where="u > 0.1234 and x < 0.789"',
      'equation="y = z = 0" where="0.1234 < x < 0.789"',
    ]) {
      const { min, max } = (await fromAbove(curve)).firstChild.bounds;
      expectNear([min[0], max[0]], [0.1234, 0.789], 1e-5);
    }
  });

  it('keeps the corners of where', async () => {
    const regions = {
      'abs(x - 0.1) < 1.1 and abs(y) < 0.7': (x, y) => Math.max(Math.abs(x - 0.1) - 1.1, Math.abs(y) - 0.7),
      'abs(x - 0.07) + abs(y - 0.1) < 1.4': (x, y) => Math.abs(x - 0.07) + Math.abs(y - 0.1) - 1.4,
    };
    for (const [where, outside] of Object.entries(regions)) {
      const scene = await fromAbove(`equation="z = x" segments="16" side="front" where="${where}"`);
      expect(
        strays(scene, (x, y) => outside(x, y) / Math.SQRT2),
        where,
      ).to.equal(0);
    }
  });

  it('closes over a point that alone has no value', async () => {
    const scene = await fromAbove('equation="z = sin(x)/x" segments="8"');
    expect(strays(scene, () => -1)).to.equal(0);
    expect((await hitAt(scene, 0.01, 0.3)).point[2]).to.be.closeTo(1, 0.002);
  });
});

describe('a jump or a pole', () => {
  it('has no wall, and each side reaches it', async () => {
    for (const [formula, height] of Object.entries({
      'floor(x + y/3)': (x, y) => Math.floor(x + y / 3),
      'sign(x)': (x) => Math.sign(x),
      'if(x^2 + y^2 < 2, x, x + 0.2)': (x, y) => x + (x * x + y * y < 2 ? 0 : 0.2),
      'mod(x - 0.1, 1.1)': (x) => (x + 3.2) % 1.1,
    })) {
      const scene = await fromAbove(`equation="z = ${formula}"`);
      const hits = await hitsOver(scene, 31);
      expect(hits.length, formula).to.equal(31 * 31);
      const wrong = hits.filter(({ point: [x, y, z] }) => Math.abs(z - height(x, y)) > 1e-4);
      // A straight cut across each cell stands in for a curved edge.
      for (const { point } of wrong)
        expect(Math.hypot(point[0], point[1]), formula).to.be.closeTo(Math.SQRT2, 0.001);
    }
  });

  it('leaves the space between its sides empty', async () => {
    for (const plot of [
      'equation="z = 1/(x - 0.01)"',
      'equation="z = 1/x"',
      'equation="z = tan(x + pi/2)"',
      'equation="z - 1/(x - 0.01) = 0"',
      'equation="z - sign(x - 0.01) = 0"',
      'curve="u 0 1/(u - 0.003)" u="-2 2"',
      'curve="u 0 sign(u)" u="-2 2.1"',
    ]) {
      const scene = await fromAbove(`${plot} rotation="-85 0 0"`);
      expect(countPixels(scene), plot).to.be.above(100);
      const isBetween = ([, , , alpha], x, y) => alpha && Math.abs(x - 100) < 9 && Math.abs(y - 100) < 30;
      expect(countPixels(scene, isBetween), plot).to.equal(0);
    }
  });

  it('has no lid where both sides go up', async () => {
    const scene = await fromAbove('equation="z = 1e-4/(x - 0.4)^2" segments="5"');
    expect(await hitAt(scene, 0.4, 0.1)).to.equal(null);
    const between = await fromAbove('equation="z = 0.01/x^2" segments="15"');
    expect(await hitAt(between, 0.001, 0.1)).to.equal(null);
  });

  it('is not seen in what is only steep, or has a corner', async () => {
    for (const formula of [
      'tanh(900x)/(2 + y^2)',
      'if(x > 0.1, x, 0.2 - x)',
      '1/(1e-4 + x^2)',
      'sin(9x*y)/(3 + x)',
    ])
      expect(
        (await fromAbove(`equation="z = ${formula}" segments="33" scale="1 1 1e-4"`)).stats.triangles,
        formula,
      ).to.equal(2 * 33 * 33);
  });
});

describe('grid and contours', () => {
  const isDark = ([red, , , alpha]) => alpha === 255 && red < 215;
  const darkAlongX = (scene, row) => {
    const places = [];
    for (let column = 1; column < 199; column++)
      if (isDark(pixelAt(scene, column, row))) places.push((column + 0.5) / 50 - 2);
    return places;
  };
  const expectLinesAt = (found, expected) => {
    const isNear = (list) => (x) => list.some((other) => Math.abs(other - x) < 0.021);
    expect(found.every(isNear(expected)) && expected.every(isNear(found)), `${found}`).to.equal(true);
  };
  const WHITE = 'color="white" shading="unlit"';
  const steps = (first, step, count) => Array.from({ length: count }, (_, k) => first + k * step);

  it('lie at round heights', async () => {
    const radii = steps(0.5, 0.5, 7).map(Math.sqrt);
    const both = [...radii, ...radii.map((r) => -r)];
    const bowl = await fromAbove(`equation="z = x^2 + y^2 - 5" show="contours" ${WHITE}`);
    expectLinesAt(
      darkAlongX(bowl, 100).filter((x) => Math.abs(x) > 0.1),
      both,
    );
    // A surface's height is along the scene's up.
    const ramp = await fromAbove(`surface="v u 0" ${SQUARE} rotation="0 0 90" show="contours" ${WHITE}`);
    expectLinesAt(darkAlongX(ramp, 105), steps(-1.8, 0.2, 19));
  });

  it('lie at round coordinates, or at sixteenths of the parameters, and follow where', async () => {
    for (const plot of ['equation="z = 0"', 'equation="2z = 0.1"'])
      expectLinesAt(
        darkAlongX(await fromAbove(`${plot} where="x < 0.5" show="grid" ${WHITE}`), 105),
        steps(-1.8, 0.2, 12),
      );
    const sheet = await fromAbove(`surface="u v 0" ${SQUARE} show="grid" ${WHITE}`);
    expectLinesAt(darkAlongX(sheet, 105), steps(-1.75, 0.25, 15));
  });
});

describe('a tube', () => {
  it('lies at its radius from the curve, with normals that point away from that', async () => {
    for (const circle of ['curve="1.2cos(u) 1.2sin(u) 0" u="0 tau"', 'equation="x^2 + y^2 = 1.44; z = 0"']) {
      const scene = await fromAbove(`${circle} radius="0.5" side="front"`);
      expect(
        strays(scene, (x, y) => Math.abs(Math.hypot(x, y) - 1.2) - 0.5),
        circle,
      ).to.equal(0);
      for (const { point, normal } of await hitsOver(scene)) {
        const [x, y, z] = point;
        const away = [x - (1.2 * x) / Math.hypot(x, y), y - (1.2 * y) / Math.hypot(x, y), z];
        expect(Math.hypot(...away)).to.be.within(0.489, 0.501);
        expect(z).to.be.at.least(0);
        expectParallel(normal, away, 1, circle);
      }
    }
  });

  it('has closed ends, takes the colour of u, and is a line again at radius 0', async () => {
    const scene = await fromAbove('curve="0 0 u" radius="0.5" side="front" color="u 0 1" shading="unlit"');
    expectColor(pixelAt(scene, ...pixelOf(0.2, 0.1)), [255, 0, 255, 255]);
    Object.assign(scene.firstChild, { curve: 'u 0 0', radius: 0.2 });
    await scene.ready;
    expectNear(boxOf(scene), [100, 90, 150, 110], 0);
    scene.firstChild.radius = 0;
    expect([scene.stats.lines, scene.stats.triangles]).to.eql([256, 0]);
  });
});
