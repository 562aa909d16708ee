import { segmentBetween, sidesOf, trianglesWithin } from '../../src/cad/fill.ts';
import { hash } from '../../src/math/hash.ts';
import { expect } from '../support/index.js';

const turn = (a, b, p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

const windingAt = (loop, p) =>
  loop.reduce((sum, b, k) => {
    const a = loop.at(k - 1);
    const rises = b[1] > p[1];
    return a[1] > p[1] !== rises && turn(a, b, p) > 0 === rises ? sum + (rises ? 1 : -1) : sum;
  }, 0);

describe("a section's triangles", () => {
  for (const [name, coordinate] of Object.entries({
    cross: (share) => share,
    touch: (share) => Math.floor(share * 5) / 4,
  }))
    it(`cover once just what outlines that ${name} wind around`, () => {
      let draws = 0;
      const random = () => (hash(7, draws++) >>> 0) / 2 ** 32;
      const askew = ([x, y]) => [0.8 * x - 0.6123 * y, 0.6123 * x + 0.8 * y];
      for (let round = 0; round < 150; round++) {
        const loops = Array.from({ length: 1 + (round % 4) }, () =>
          Array.from({ length: 3 + (round % 5) }, () => askew([random(), random()].map(coordinate))),
        );
        const segments = loops.flatMap((loop) =>
          loop.map((to, k) => segmentBetween(loop.at(k - 1), to, [1])),
        );
        const corners = trianglesWithin(sidesOf(segments, ([count]) => count !== 0, 1e-9));
        for (let probe = 0; probe < 40; probe++) {
          const point = askew([random(), random()]);
          let covers = 0;
          for (let k = 0; k < corners.length; k += 3) covers += windingAt(corners.slice(k, k + 3), point);
          const winding = loops.reduce((sum, loop) => sum + windingAt(loop, point), 0);
          expect(covers, `round ${round}`).to.equal(winding ? 1 : 0);
        }
      }
    });
});
