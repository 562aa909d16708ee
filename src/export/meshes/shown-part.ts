import { dot, squaredDistance } from 'gl-matrix/esm/vec3.js';
import { product, scaling, type Matrices } from '../../math/matrices.js';
import { normalized, planeBefore } from '../../math/plane-cuts.js';
import type { Plane } from '../../math/planes.js';
import type { Clip, Region } from '../../scene/clip.js';
import type { Primitive } from '../../scene/primitives.js';
import { without } from './clip.js';
import type { MeshData } from './mesh-data.js';

/** A cap this near to a plane, as a share of its mesh's radius, belongs to it. */
const NEAR = 1e-3;

/** The regions that a clip removes, in the space of an instance with this matrix. */
function removedBy({ cube, cuts }: Clip, world: Matrices): Region[] {
  const before = (regions: Region[] = [], matrix: Matrices): Region[] =>
    regions.map((region) => region.map((plane) => planeBefore(plane, matrix)));
  const anchored = cube?.anchor ? product(world, scaling(cube.anchor)) : world;
  return [...before(cube?.regions, anchored), ...before(cuts?.regions, world)];
}

/** A cap lies a hair inside its cut. The mesh must end there too, or the two would not meet. */
function movedToCap(plane: Plane, caps: Primitive[], radius: number): Plane {
  const unit = normalized(plane);
  for (const { geometry } of caps) {
    const normal = [...geometry.normals!.subarray(0, 3)];
    const offset = -dot(normal, geometry.positions);
    if (squaredDistance(normal, unit) < NEAR ** 2 && Math.abs(offset - unit[3]) < NEAR * radius)
      return [...normal, offset];
  }
  return plane;
}

/** What axes and cuts leave of one instance. */
export function shownPart(
  whole: MeshData,
  { geometry, material }: Primitive,
  world: Matrices,
  caps: Primitive[] = [],
): MeshData {
  if (!material.clip) return whole;
  const { min, max, radius } = geometry.bounds;
  return removedBy(material.clip, world)
    .map((region) => region.map((plane) => movedToCap(plane, caps, radius)))
    .reduce((rest, region) => without(rest, region, [...min, ...max]), whole);
}
