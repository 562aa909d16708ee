import { primitiveCount } from '../../src/geometry/geometry.ts';
import { raycast } from '../../src/geometry/raycast.ts';
import { shapes } from '../../src/geometry/shapes.ts';
import { teapot } from '../../src/geometry/teapot.ts';
import { expect } from '../support/index.js';
import { distance, dot, faceNormal, minus, row, triangles } from './vectors.js';

const { PI, sqrt } = Math;
const icosahedronEdge = 0.5 / Math.sin((2 * PI) / 5);
const VOLUMES = {
  cube: 1,
  sphere: PI / 6,
  pyramid: 1 / 3,
  cylinder: PI / 4,
  cone: PI / 12,
  torus: 2 * PI ** 2 * 0.35 * 0.15 ** 2,
  icosahedron: (5 / 12) * (3 + sqrt(5)) * icosahedronEdge ** 3,
};

describe('shapes', () => {
  for (const [name, make] of Object.entries({ ...shapes, teapot })) {
    it(`${name} touches the unit cube, with proper triangles and an unmirrored image`, () => {
      for (const segments of [[], [0], [1, 1], [5], [7.4, 3]]) {
        const shape = make(...segments);
        const reach = Math.max(...[...shape.bounds.min, ...shape.bounds.max].map(Math.abs));
        expect(reach).to.be.closeTo(0.5, name === 'torus' && segments.length ? 0.08 : 1e-6);
        expect(reach).to.be.at.most(0.5 + 1e-7);
        expect(triangles(shape).every((corners) => Math.hypot(...faceNormal(corners)) > 1e-8)).to.equal(true);
        const turn = (corners) => faceNormal(corners.map((uv) => [...uv, 0]))[2];
        expect(triangles(shape, shape.uvs, 2).every((corners) => turn(corners) > 0)).to.equal(true);
        expect(shape.uvs.every((part) => part >= 0 && part <= 1)).to.equal(true);
      }
    });

    it(`${name} has unit normals out of its counter-clockwise side`, () => {
      const shape = make();
      const normals = triangles(shape, shape.normals);
      const wrong = triangles(shape).filter((corners, i) =>
        normals[i].some(
          (normal) => !(Math.abs(dot(normal, normal) - 1) < 1e-5 && dot(normal, faceNormal(corners)) > 0),
        ),
      );
      expect(wrong).to.eql([]);
    });
  }

  for (const [name, volume] of Object.entries(VOLUMES)) {
    it(`${name} is closed and holds its volume`, () => {
      const faces = triangles(shapes[name]());
      expect(faces.reduce((sum, face) => sum + dot(face[0], faceNormal(face)) / 6, 0) / volume).to.be.closeTo(
        1,
        0.02,
      );
      const rounded = faces.map((face) => face.map((point) => point.map((part) => Math.round(part * 1e5))));
      const edges = rounded.flatMap((face) => face.map((point, i) => [point, face[(i + 1) % 3]]));
      const forward = new Set(edges.map(String));
      expect(edges.filter(([from, to]) => !forward.has(String([to, from])))).to.eql([]);
    });
  }

  it('gives the sphere exact normals', () => {
    const { positions, normals } = shapes.sphere(9, 5);
    normals.forEach((part, i) => expect(part).to.be.closeTo(positions[i] * 2, 1e-6));
  });

  it('shows the image upright on each face of the cube', () => {
    // prettier-ignore
    const views = [
      [[0, 0, 1], [1, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 0, -1], [0, 1, 0]], [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
      [[-1, 0, 0], [0, 0, 1], [0, 1, 0]], [[0, 1, 0], [1, 0, 0], [0, 0, -1]], [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
    ];
    for (const [out, right, up] of views) {
      const origin = out.map((part, i) => part - 0.3 * right[i] + 0.4 * up[i]);
      expect(distance(raycast(shapes.cube(), origin, minus([0, 0, 0], out)).uv, [0.2, 0.9])).to.be.below(
        1e-6,
      );
    }
  });

  it('turns the middle of the image toward +z', () => {
    for (const name of ['sphere', 'cylinder', 'cone', 'torus', 'circle', 'plane']) {
      expect(distance(raycast(shapes[name](), [0, 0, 2], [0, 0, -1]).uv, [0.5, 0.5]), name).to.be.below(1e-6);
    }
  });

  it('counts segments', () => {
    const count = (name, ...segments) => primitiveCount(shapes[name](...segments));
    expect([count('cube'), count('triangle'), count('pyramid'), count('icosahedron')]).to.eql([12, 1, 6, 20]);
    expect([count('plane', 3), count('plane', 3, 2), count('circle', 6), count('cylinder', 6)]).to.eql([
      18, 12, 6, 24,
    ]);
    expect([count('sphere', 64), count('sphere', 1)]).to.eql([2 * 64 * 63, 6]);
  });

  it('indexes more vertices than 16 bits hold', () => {
    const { indices, positions } = shapes.plane(256);
    expect(row(positions, indices.at(-3))).to.eql([0.5, 0.5, 0]);
  });

  it('stands the teapot on a closed bottom', () => {
    const pot = teapot();
    const hit = raycast(pot, [0, -1, 0], [0, 1, 0]);
    expect(hit.front).to.equal(true);
    expect(hit.point[1]).to.be.closeTo(pot.bounds.min[1], 1e-3);
  });
});
