import fc from 'fast-check';
import { boundsOf } from '../../src/math/bounds.ts';
import { LINE_LOOP, LINE_STRIP, LINES, POINTS } from '../../src/geometry/geometry.ts';
import { TRIANGLE_FAN, TRIANGLE_STRIP, TRIANGLES } from '../../src/geometry/geometry.ts';
import { averageNormals } from '../../src/geometry/normals.ts';
import { segmentIndices, triangleIndices } from '../../src/geometry/primitives.ts';
import { raycast } from '../../src/geometry/raycast.ts';
import { shapes } from '../../src/geometry/shapes.ts';
import { expect } from '../support/index.js';
import { distance, dot, faceNormal, minus, row, triangles } from './vectors.js';

function geometry(mode, numbers, indices) {
  const positions = Float32Array.from(numbers);
  return { mode, positions, indices: indices && Uint16Array.from(indices), bounds: boundsOf(positions) };
}

describe('boundsOf', () => {
  it('skips points that are not finite', () => {
    const bounds = boundsOf([1, 2, 3, NaN, 99, 99, 7, 10, 3, 99, Infinity, 99]);
    expect(bounds).to.eql({ min: [1, 2, 3], max: [7, 10, 3], radius: 5 });
  });

  it('is all zero with no points', () => {
    for (const none of [[], [NaN, 1, 1]])
      expect(boundsOf(none)).to.eql({ min: [0, 0, 0], max: [0, 0, 0], radius: 0 });
  });
});

describe('averageNormals', () => {
  it('follows the winding of each mode, at any size', () => {
    const square = [0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1];
    for (const size of [1e-20, 1, 1e20]) {
      for (const [mode, indices] of [
        [TRIANGLES, [0, 1, 2, 2, 1, 3]],
        [TRIANGLE_STRIP],
        [TRIANGLE_FAN, [0, 1, 3, 2]],
      ]) {
        const positions = Float32Array.from(square, (part) => part * size);
        expect([...averageNormals(positions, indices, mode)]).to.eql([1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0]);
      }
    }
  });

  it("points along a cube's diagonals, however its faces are cut", () => {
    const corners = Float32Array.from({ length: 24 }, (_, i) =>
      (Math.floor(i / 3) >> (i % 3)) & 1 ? 1 : -1,
    );
    const indices = triangles(shapes.cube())
      .flat()
      .map(([x, y, z]) => (x > 0) + 2 * (y > 0) + 4 * (z > 0));
    averageNormals(corners, indices, TRIANGLES).forEach((part, i) =>
      expect(part).to.be.closeTo(corners[i] / Math.sqrt(3), 1e-6),
    );
  });

  it('keeps a hole from spoiling its neighbours, and overwrites `out`', () => {
    const out = new Float32Array(12).fill(7);
    averageNormals(Float32Array.of(0, 0, 0, 0, 1, 0, 0, 0, 1, NaN, 0, 0), undefined, TRIANGLE_STRIP, out);
    expect([...out]).to.eql([1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1]);
  });
});

describe('index lists', () => {
  const lists = (mode, indices) =>
    [triangleIndices, segmentIndices].map((list) =>
      list(geometry(mode, Array(12).fill(0), indices)).join(''),
    );

  it('unroll every mode', () => {
    expect(
      [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].map((mode) =>
        lists(mode),
      ),
    ).to.eql([
      ['', ''],
      ['', '0123'],
      ['', '01122330'],
      ['', '011223'],
      ['012', ''],
      ['012213', ''],
      ['012023', ''],
    ]);
  });

  it('go through the indices', () => {
    expect(lists(TRIANGLE_FAN, [3, 2, 1, 0])[0]).to.equal('321310');
    expect(lists(TRIANGLES, [3, 2, 1, 0])[0]).to.equal('321');
    expect(lists(LINE_LOOP, [3, 1, 0])[1]).to.equal('311003');
  });
});

describe('raycast', () => {
  it('describes the hit', () => {
    const hit = raycast(geometry(TRIANGLES, [0, 0, 0, 4, 0, 0, 0, 4, 0]), [1, 2, 6], [0, 0, -2]);
    expect(hit).to.deep.include({
      distance: 3,
      triangle: 0,
      front: true,
      point: [1, 2, 0],
      normal: [0, 0, 1],
    });
    expect(hit.barycentric).to.eql([0.25, 0.25, 0.5]);
  });

  it('obeys the side, the far limit and the direction', () => {
    const along = (...rest) => raycast(shapes.cube(), [0, 0, 2], ...rest)?.distance;
    expect(['both', 'front', 'back'].map((side) => along([0, 0, -1], side))).to.eql([1.5, 1.5, 2.5]);
    for (const miss of [[[0, 0, -1], 'both', 1], [[0, 0, 1]], [[0, 0, 0]], [[NaN, 0, -1]]])
      expect(along(...miss)).to.equal(undefined);
  });

  it('lets no ray slip through a vertex', () => {
    const sphere = shapes.sphere(20);
    for (let i = 0; i < sphere.positions.length / 3; i++) {
      expect(
        raycast(sphere, [0.1, 0.05, -0.2], minus(row(sphere.positions, i), [0.1, 0.05, -0.2])).distance,
      ).to.be.closeTo(1, 1e-6);
    }
  });

  it('follows a new version', () => {
    const plane = shapes.plane();
    raycast(plane, [0, 0, 2], [0, 0, -1]);
    plane.positions.forEach((x, i) => i % 3 || (plane.positions[i] = x + 5));
    plane.version = 1;
    expect(raycast(plane, [5, 0, 2], [0, 0, -1]).distance).to.equal(2);
  });

  it('agrees with trying every triangle, among holes, twins and a far outlier', () => {
    const numbers = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed: 1, numRuns: 5400 });
    const soup = numbers.map((part, i) => numbers[i - (i % 9) + (i % 3)] / 1000 + part / 4000);
    const twins = Array(300).fill(soup.slice(0, 9)).flat();
    const whole = geometry(TRIANGLES, [...soup, ...twins, ...Array(9).fill(NaN), ...Array(9).fill(1e7)]);
    const faces = triangles(whole);
    const crossing = (face, origin, direction) => {
      const normal = faceNormal(face);
      const along = dot(minus(face[0], origin), normal) / dot(direction, normal);
      const point = origin.map((part, i) => part + along * direction[i]);
      const inside = face.every((a, i) => dot(faceNormal([a, face[(i + 1) % 3], point]), normal) >= 0);
      return inside && along >= 0 ? along : Infinity;
    };
    // The first 31 rays have no tree, and the rest do.
    for (const target of faces.slice(0, 60)) {
      const origin = [0.3, -0.2, 3];
      const direction = minus(
        [0, 1, 2].map((i) => (target[0][i] + target[1][i] + target[2][i]) / 3),
        origin,
      );
      const nearest = Math.min(...faces.map((face) => crossing(face, origin, direction)));
      const expected = origin.map((part, i) => part + nearest * direction[i]);
      expect(distance(raycast(whole, origin, direction).point, expected)).to.be.below(1e-9);
    }
  });
});
