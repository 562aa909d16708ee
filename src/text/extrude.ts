import earcut from 'earcut';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { boundsOf } from '../math/bounds.js';
import { hash } from '../math/hash.js';
import { PIXELS_AN_EM } from './font.js';
import { isCorner, type Outline, type Point } from './simplify.js';
import { withCornersApart } from './touching.js';

/** In pixels. earcut passes over a point in line with two others, which would leave the solid open there. */
const NUDGE = 1e-3;

/** Indices into an outline's points, counter-clockwise. */
function faceOf(outline: Outline): number[] {
  let end = 0;
  const starts = outline.map((ring) => (end += ring.length));
  const nudged = outline.flat(2).map((value, k) => value + NUDGE * (hash(k, 0) / 2 ** 32));
  return earcut(nudged, starts.slice(0, -1));
}

/** Letters in ems, centred on the origin: one unit deep, or else only their faces. One picture lies across them all. */
export function extruded(traced: Outline[], isSolid: boolean): Geometry {
  const outlines = withCornersApart(traced);
  const { min, max } = boundsOf(outlines.flat(2).flatMap((point) => [...point, 0]));
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  const addVertex = (point: Point, z: number, normal: number[]): number => {
    for (let k = 0; k < 2; k++) {
      positions.push((point[k] - (min[k] + max[k]) / 2) / PIXELS_AN_EM);
      uvs.push((point[k] - min[k]) / (max[k] - min[k]));
    }
    normals.push(...normal);
    return positions.push(z) / 3 - 1;
  };

  const addWall = (ring: Point[]): void => {
    const steps = ring.map(([x, y], k): Point => {
      const next = ring[(k + 1) % ring.length];
      return [next[0] - x, next[1] - y];
    });
    /** Adds the back and the front vertex at one end of a side. The longer step counts more, so a stem stays flat. */
    const addEnd = (point: Point, step: Point, neighbour: Point): number => {
      const [x, y] = isCorner(step, neighbour) ? step : [step[0] + neighbour[0], step[1] + neighbour[1]];
      const normal = [y / Math.hypot(x, y), -x / Math.hypot(x, y), 0];
      addVertex(point, -0.5, normal);
      return addVertex(point, 0.5, normal) - 1;
    };
    steps.forEach((step, k) => {
      const next = (k + 1) % ring.length;
      const from = addEnd(ring[k], step, steps.at(k - 1)!);
      const to = addEnd(ring[next], step, steps[next]);
      indices.push(from, to, to + 1, from, to + 1, from + 1);
    });
  };

  for (const outline of outlines) {
    const face = faceOf(outline);
    for (const side of isSolid ? [1, -1] : [1]) {
      const vertices = outline.flat().map((point) => addVertex(point, isSolid ? side / 2 : 0, [0, 0, side]));
      for (const corner of side > 0 ? face : face.reverse()) indices.push(vertices[corner]);
    }
    if (isSolid) outline.forEach(addWall);
  }
  const points = new Float32Array(positions);
  return {
    mode: TRIANGLES,
    positions: points,
    normals: new Float32Array(normals),
    uvs: new Float32Array(uvs),
    indices: new Uint32Array(indices),
    bounds: boundsOf(points),
  };
}
