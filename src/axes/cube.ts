import { cross, dot, normalize } from 'gl-matrix/esm/vec3.js';
import { boxCorners } from '../math/bounds.js';
import { inverse } from '../math/inverse.js';
import { IDENTITY, product, scaling, translation, type Matrix } from '../math/matrices.js';
import { addScaled, AXES } from '../math/vectors.js';
import type { AxesNode } from '../scene/axes-node.js';
import { memo } from '../scene/memo.js';
import { numbers } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';
import { worldMatrix } from '../scene/transform.js';
import type { Formula } from '../values/value.js';

// Cube space has the data's axes, and runs from -0.5 to 0.5 along each as its numbers rise.

export const NAMES = ['x', 'y', 'z'] as const;
export const CORNERS = boxCorners([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]);

/** Lays z along the scene's `up`, and x and y so that the three look right-handed. */
export function orientationOf({ root, leftHanded }: Scene): Matrix {
  const up = numbers(root!, 'up');
  const z = normalize([], up.some(Boolean) ? up : AXES[1]) as number[];
  const sizes = z.map(Math.abs);
  const near = AXES[(sizes.indexOf(Math.max(...sizes)) + 1) % 3];
  const x = normalize([], addScaled(near, z, -dot(near, z))) as number[];
  const y = cross([], z, x) as number[];
  return Float64Array.of(...x.map((part) => (leftHanded ? -part : part)), 0, ...y, 0, ...z, 0, 0, 0, 0, 1);
}

const dataToCube = (ranges: number[][]): Matrix =>
  product(
    scaling(ranges.map(([low, high]) => 1 / (high - low))),
    translation(ranges.map(([low, high]) => -(low + high) / 2)),
  );

/** The ranges that the world matrix of some axes was last made from. */
const mapped = new WeakMap<AxesNode, number[][]>();

/** The last factor of the axes' model matrix. A range that is written from high to low turns its axis round. */
export const mappingOf = (axes: AxesNode): Formula => ({
  length: 16,
  uses: 0,
  run(scope, out) {
    // Reading the ranges takes over the one scope.
    const held = { ...scope };
    const ranges = axes.shownRanges;
    const ways = NAMES.map((name) => {
      const [from, to] = numbers(axes, name) ?? [];
      return from > to ? -1 : 1;
    });
    mapped.set(axes, ranges);
    out.set(product(axes.scene ? orientationOf(axes.scene) : IDENTITY, scaling(ways), dataToCube(ranges)));
    Object.assign(scope, held);
    return 0;
  },
});

/** Where some axes stand now. It is the same object for as long as it holds. */
export interface Cube {
  ranges: number[][];
  toWorld: Matrix;
  fromWorld: Matrix;
  worldToData: Matrix;
}

const knownCubes = memo<Cube>();
const NOWHERE = new Float64Array(16);

export function cubeOf(axes: AxesNode): Cube {
  const world = worldMatrix(axes);
  const ranges = mapped.get(axes) ?? axes.fitted;
  return knownCubes(axes, [...world, ...ranges.flat()], () => {
    const cubeToData = product(
      translation(ranges.map(([low, high]) => (low + high) / 2)),
      scaling(ranges.map(([low, high]) => high - low)),
    );
    const toWorld = product(world, cubeToData);
    const fromWorld = inverse(toWorld) ?? NOWHERE;
    return { ranges, toWorld, fromWorld, worldToData: product(cubeToData, fromWorld) };
  });
}

/** Where a number lies along its axis, in cube space. */
export const placeOf = (value: number, [low, high]: number[]): number => (value - low) / (high - low) - 0.5;
