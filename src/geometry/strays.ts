import { cross, length, subtract } from 'gl-matrix/esm/vec3.js';
import { boundsOf, growBox, type Bounds, type Box } from '../math/bounds.js';
import { longestSide, quantileBox } from '../math/quantiles.js';
import { topologyOf, type Geometry } from './geometry.js';
import { triangleIndices } from './primitives.js';

/** Strays are at most this share of the points at either end of an axis, or of the triangles' area. */
const STRAY_SHARE = 0.02;
/** A corner this many times the bulk's size away from it makes a spike of its triangle. */
const SPIKE = 20;
/** A body that is still growing after this many steps has no gap around it. */
const MAX_STEPS = 8;

const known = new WeakMap<Geometry, { version?: number; bounds: Bounds }>();

/** A box with so many times its longest side added all round. */
function widened(box: Box, times: number): Box {
  const room = times * longestSide(box);
  return box.map((side, k) => (k < 3 ? side - room : side + room));
}

const holds = (box: Box, points: ArrayLike<number>, at = 0): boolean =>
  points[at] >= box[0] &&
  points[at + 1] >= box[1] &&
  points[at + 2] >= box[2] &&
  points[at] <= box[3] &&
  points[at + 1] <= box[4] &&
  points[at + 2] <= box[5];

const holdsAll = (box: Box, { min, max }: Bounds): boolean => holds(box, min) && holds(box, max);

function pointsWithin(positions: Float32Array, fence: Box): Bounds {
  const kept = positions.slice();
  for (let at = 0; at < kept.length; at += 3) if (!holds(fence, kept, at)) kept[at] = NaN;
  return boundsOf(kept);
}

/**
 * Most vertices may belong to one fine detail of a large, plain body. So triangles are strays only where a gap
 * parts them from the rest and they have little area, or where they are a few spikes.
 */
function trianglesAround(geometry: Geometry, core: Box): Bounds {
  const { positions, bounds } = geometry;
  const corners = triangleIndices(geometry);
  const [near, remote] = [widened(core, 1), widened(core, SPIKE)];
  const body = core.slice();
  const [a, b, c] = [0, 1, 2].map(() => new Float64Array(3));
  const triangle = [a, b, c];
  for (let step = 0; step < MAX_STEPS; step++) {
    const fence = widened(body, 1);
    const before = `${body}`;
    const areas = { kept: 0, stray: 0 };
    let spikes = 0;
    for (let at = 0; at < corners.length; at += 3) {
      let [nearCorners, remoteCorners, isApart] = [0, 0, false];
      triangle.forEach((point, corner) => {
        for (let k = 0; k < 3; k++) point[k] = positions[corners[at + corner] * 3 + k];
        if (holds(near, point)) nearCorners++;
        else if (!holds(remote, point)) remoteCorners++;
      });
      for (let k = 0; k < 3; k++)
        isApart ||= Math.max(a[k], b[k], c[k]) < fence[k] || Math.min(a[k], b[k], c[k]) > fence[k + 3];
      if (nearCorners === 2 && remoteCorners) {
        spikes++;
        continue;
      }
      if (!isApart) for (const point of triangle) growBox(body, point, 0);
      areas[isApart ? 'stray' : 'kept'] += length(cross(a, subtract(b, b, a), subtract(c, c, a))) || 0;
    }
    if (holdsAll(body, bounds) || spikes * 3 > corners.length * STRAY_SHARE * 2) break;
    if (`${body}` === before) return areas.stray > areas.kept * STRAY_SHARE ? bounds : boundsOf(body);
  }
  return bounds;
}

function measure(geometry: Geometry): Bounds {
  const { positions, bounds, joints, targets } = geometry;
  const topology = topologyOf(geometry);
  // The bounds of what bends are those of its whole motion, and a long line is no stray.
  if (joints || targets || topology === 'lines') return bounds;
  const core = quantileBox(positions, STRAY_SHARE);
  const fence = widened(core, 1);
  if (!(fence[0] < fence[3]) || holdsAll(fence, bounds)) return bounds;
  return topology === 'points' ? pointsWithin(positions, fence) : trianglesAround(geometry, core);
}

/** The bounds of a geometry without the few points or triangles that lie far from the rest. */
export default function withoutStrays(geometry: Geometry): Bounds {
  const { version } = geometry;
  const last = known.get(geometry);
  if (!last || last.version !== version) known.set(geometry, { version, bounds: measure(geometry) });
  return known.get(geometry)!.bounds;
}
