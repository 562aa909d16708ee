import { cross, normalize } from 'gl-matrix/esm/vec3.js';
import { FLIP_Z, IDENTITY, product, type Matrix } from '../../math/matrices.js';
import { AXES } from '../../math/vectors.js';
import type { ViewNode } from '../../scene/nodes.js';
import { numbers } from '../../scene/read.js';
import type { Scene } from '../../scene/scene.js';

/** What takes a scene's coordinates to right-handed ones, and back. */
export const mirrorOf = ({ leftHanded }: Scene): Matrix => (leftHanded ? FLIP_Z : IDENTITY);

/** From the world to right-handed axes, in which the view's `up` lies along y (1) or z (2). It turns the least it can. */
export function uprightMatrix(scene: Scene, view: ViewNode, axis: 1 | 2): Matrix {
  const [x, y, z] = numbers(view, 'up');
  const up = normalize([], x || y || z ? [x, y, scene.leftHanded ? -z : z] : AXES[1]);
  const cosine = up[axis];
  // Upside down, any level axis would do. This is half a turn about x.
  const isOver = cosine < -1 + 1e-9;
  const pivot = cross([], up, AXES[axis]);
  const turn = AXES.flatMap((from, column) => {
    const once = cross([], pivot, from);
    const twice = cross([], pivot, once);
    return [
      ...from.map((part, k) => (isOver ? (column ? -part : part) : part + once[k] + twice[k] / (1 + cosine))),
      0,
    ];
  });
  return product([...turn, 0, 0, 0, 1], mirrorOf(scene));
}
