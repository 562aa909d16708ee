// A flanged bearing housing as a closed, binary STL: 80 × 60 × 30 millimetres, with z up.
import earcut from 'earcut';
import { vec3 } from 'gl-matrix';
import { range } from './parts.js';

const { PI, cos, sin } = Math;
const PLATE = 10;
/** [radius, z], from the plate up the boss, and down the bore with its groove and its shoulder. */
const BOSS = [
  [20, PLATE],
  [20, 28],
  [18, 30],
  [14, 30],
  [14, 25],
  [16, 25],
  [16, 22],
  [14, 22],
  [14, 6],
  [9, 6],
  [9, 0],
];
const BOLT_HOLE = [
  [5.5, PLATE],
  [5.5, 6],
  [3, 6],
  [3, 0],
];
const CORNERS = [
  [30, 20],
  [-30, 20],
  [-30, -20],
  [30, -20],
];

const onCircle = ([x, y], radius, turns, z) => [
  x + radius * cos(2 * PI * turns),
  y + radius * sin(2 * PI * turns),
  z,
];
const loopsOf = (centre, profile, sides) =>
  profile.map(([radius, z]) => range(sides).map((i) => onCircle(centre, radius, i / sides, z)));

const outline = [0, PLATE].map((z) =>
  CORNERS.flatMap((corner, k) => range(6).map((i) => onCircle(corner, 10, (k + i / 5) / 4, z))),
);
const openings = [loopsOf([0, 0], BOSS, 36), ...CORNERS.map((corner) => loopsOf(corner, BOLT_HOLE, 20))];

const walls = (loops) =>
  loops.slice(1).flatMap((to, row) =>
    to.flatMap((_, i) => {
      const [from, next] = [loops[row], (i + 1) % to.length];
      return [
        [from[i], from[next], to[next]],
        [from[i], to[next], to[i]],
      ];
    }),
  );

/** A flat face with holes, seen from above. */
function face(loops) {
  const points = loops.flat();
  const holes = loops.slice(1).map(([first]) => points.indexOf(first));
  const corners = earcut(points.flat(), holes, 3).map((index) => points[index]);
  return range(corners.length / 3).map((i) => corners.slice(3 * i, 3 * i + 3));
}

const triangles = [
  ...[outline, ...openings].flatMap(walls),
  ...face([outline[1], ...openings.map((loops) => loops[0])]),
  ...face([outline[0], ...openings.map((loops) => loops.at(-1))]).map((corners) => corners.reverse()),
];

export const housing = Buffer.alloc(84 + 50 * triangles.length);
housing.write('Bearing housing, in millimetres');
housing.writeUInt32LE(triangles.length, 80);
triangles.forEach(([a, b, c], i) => {
  const normal = vec3.normalize([], vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a)));
  [normal, a, b, c].flat().forEach((part, k) => housing.writeFloatLE(part, 84 + 50 * i + 4 * k));
});
