import { add, distance, lerp, subtract } from 'gl-matrix/esm/vec3.js';
import { identity } from '../../math/matrices.js';
import { AXES } from '../../math/vectors.js';
import type { Batch } from '../../scene/batch.js';
import { viewMatrix } from '../../scene/camera.js';
import type { Light } from '../../scene/lights.js';
import type { Casters } from './bodies.js';

/** The tangent of the widest half angle for one map. Past it, a lamp gets six. */
const WIDEST = 2;

/** A way of looking from a light. Its sides are distances for a directional light, and tangents for a lamp. */
export interface Outlook {
  view: Float64Array;
  /** Left, right, bottom, top. */
  sides: number[];
  near: number;
  far: number;
}

/** All the outlooks in which a light has casters, whatever the camera. */
export interface Coverage {
  light: Light;
  /** One, or six in the order -x +x -y +y -z +z. */
  outlooks: Outlook[];
  /** A sphere around the casters. */
  centre: number[];
  radius: number;
  idle: Set<Batch>;
}

export const viewFrom = (eye: number[], way: number[], leftHanded: boolean, up = AXES[1]): Float64Array =>
  viewMatrix({ eye, target: add([], eye, way) as number[], up }, leftHanded);

/** The least outlook that holds some spheres. Those with no radius do not count. */
function enclose(spheres: ArrayLike<number>, view: Float64Array, perspective: boolean): Outlook {
  const sides = [Infinity, -Infinity, Infinity, -Infinity];
  let near = Infinity;
  let far = -Infinity;
  for (let at = 0; at < spheres.length; at += 4) {
    const x = spheres[at];
    const y = spheres[at + 1];
    const z = spheres[at + 2];
    const radius = spheres[at + 3];
    if (!radius) continue;
    const depth = -(view[2] * x + view[6] * y + view[10] * z + view[14]);
    near = Math.min(near, depth - radius);
    far = Math.max(far, depth + radius);
    for (let k = 0; k < 2; k++) {
      let middle = view[k] * x + view[k + 4] * y + view[k + 8] * z + view[k + 12];
      let reach = radius;
      if (perspective && depth <= radius) reach = Infinity;
      else if (perspective) {
        const clear = depth * depth - radius * radius;
        reach *= Math.sqrt(middle * middle + clear) / clear;
        middle *= depth / clear;
      }
      sides[2 * k] = Math.min(sides[2 * k], middle - reach);
      sides[2 * k + 1] = Math.max(sides[2 * k + 1], middle + reach);
    }
  }
  return { view, sides, near, far };
}

function cubeOutlooks(position: number[], far: number, leftHanded: boolean): Outlook[] {
  return AXES.flatMap((axis, k) =>
    [-1, 1].map((sign) => {
      const way = axis.map((part) => part * sign);
      return {
        view: viewFrom(position, way, leftHanded, AXES[(k + 2) % 3]),
        sides: [-1, 1, -1, 1],
        near: 0,
        far,
      };
    }),
  );
}

/** Fits a light's outlooks to its casters. It gives nothing where the light has nothing to shade. */
export function coverageOf(
  light: Light,
  { covered, others, idle }: Casters,
  leftHanded: boolean,
): Coverage | undefined {
  const { type, position, direction, cone } = light;
  const box = enclose(covered, identity(), false);
  if (box.near > box.far) return;
  const least = [box.sides[0], box.sides[2], -box.far];
  const most = [box.sides[1], box.sides[3], -box.near];
  const centre = lerp([], least, most, 0.5) as number[];
  const radius = distance(least, most) / 2;
  const lamp = type !== 'directional';
  const spread = Math.tan(Math.acos(Math.max(cone![0], 1e-3)));
  const narrow = type === 'spot' && spread <= WIDEST;
  const way = (lamp && !narrow ? subtract([], centre, position) : direction.map((part) => -part)) as number[];
  let outlooks: Outlook[] = [];
  if (way.some(Boolean)) {
    const outlook = enclose(covered, viewFrom(lamp ? position : [0, 0, 0], way, leftHanded), lamp);
    const { near, far, view } = outlook;
    if (narrow) outlook.sides = outlook.sides.map((side) => Math.max(-spread, Math.min(side, spread)));
    // A floor of any size must not use up the precision of depth.
    outlook.near = Math.max(Math.min(near, enclose(others, view, false).near), near - 200 * (far - near));
    if (narrow && far <= 0) return;
    if (!lamp || outlook.sides.every((side) => Math.abs(side) <= WIDEST)) outlooks = [outlook];
  } else if (type !== 'point') return;
  if (!outlooks.length) outlooks = cubeOutlooks(position, distance(position, centre) + radius, leftHanded);
  return { light, outlooks, centre, radius, idle };
}
