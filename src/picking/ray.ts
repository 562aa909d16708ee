import { determinant, invert } from 'gl-matrix/esm/mat4.js';
import { dot, scaleAndAdd, subtract } from 'gl-matrix/esm/vec3.js';
import { lerp, transformMat4 } from 'gl-matrix/esm/vec4.js';
import { clipPlanes, type Plane } from '../math/planes.js';
import type { Camera } from '../scene/camera.js';

/** The w of a point that is as good as infinitely far, as a share of the other end's. */
const REMOTE = 1e-6;

/** The line of sight through one point of the picture. */
export interface Ray {
  /** On the near plane. */
  origin: number[];
  /** Unit length. */
  direction: number[];
  /** The distance to the far plane. */
  far: number;
  /** From world space to CSS pixels measured from the ray, before the division by w. */
  toPixels: Float64Array;
  /** Whether the camera shows the world mirrored, as a left-handed one does. */
  mirrored: boolean;
}

/** The ray through x y in normalised device coordinates, of a picture of this size. */
export function rayThrough(
  { viewProjection, mirrored }: Camera,
  [x, y]: number[],
  [width, height]: number[],
): Ray | undefined {
  const toWorld = invert([], viewProjection);
  if (!toWorld) return;
  const [start, end] = [-1, 1].map((z) => transformMat4([], [x, y, z, 1], toWorld) as number[]);
  if (start[3] <= 0 && end[3] <= 0) return;
  // A view of NDC space looks in from beyond the infinitely far, where the world has nothing.
  if (start[3] <= 0) lerp(start, start, end, (REMOTE * end[3] - start[3]) / (end[3] - start[3]));
  const origin = start.slice(0, 3).map((part) => part / start[3]);
  // Worked out before the division by w, since the far plane may be at infinity.
  const toEnd = scaleAndAdd([], end, origin, -end[3]) as number[];
  const length = Math.hypot(...toEnd);
  const toPixels = viewProjection.slice();
  for (let at = 0; at < 16; at += 4) {
    toPixels[at] = ((viewProjection[at] - x * viewProjection[at + 3]) * width) / 2;
    toPixels[at + 1] = ((viewProjection[at + 1] - y * viewProjection[at + 3]) * height) / 2;
  }
  return {
    origin,
    direction: toEnd.map((part) => part / length),
    far: length / end[3] > 0 ? length / end[3] : Infinity,
    toPixels,
    mirrored: determinant(viewProjection) > 0 !== !!mirrored,
  };
}

export const distanceAlong = ({ origin, direction }: Ray, point: number[]): number =>
  dot(subtract([], point, origin), direction);

/** Four planes, facing in, around what a matrix such as `toPixels` puts within `reach` pixels of the ray. */
export const planesAround = (toPixels: ArrayLike<number>, reach: number): Plane[] =>
  clipPlanes(toPixels, [reach, reach]);
