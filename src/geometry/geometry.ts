import type { Bounds } from '../math/bounds.js';

/** Primitive modes, numbered as in GL and glTF. */
export const POINTS = 0;
export const LINES = 1;
export const LINE_LOOP = 2;
export const LINE_STRIP = 3;
export const TRIANGLES = 4;
export const TRIANGLE_STRIP = 5;
export const TRIANGLE_FAN = 6;

/** Which faces count. */
export type Side = 'front' | 'back' | 'both';

/** The most triangles in a scene, and so in a model. */
export const MAX_TRIANGLES = 5e7;

/** Offsets that a weight blends in, three numbers a vertex. */
export interface MorphTarget {
  positions?: Float32Array;
  normals?: Float32Array;
}

/** Vertex data. Equal shapes share one object, and its identity is what the GPU cache goes by. */
export interface Geometry {
  mode: number;
  /** x y z. */
  positions: Float32Array;
  /** x y z. Triangles without normals are lit flat; lines and points without them are unlit. */
  normals?: Float32Array;
  /** u v. */
  uvs?: Float32Array;
  uvs2?: Float32Array;
  /** r g b a, sRGB-encoded with straight alpha: floats from 0 to 1, or bytes. */
  colors?: Float32Array | Uint8Array;
  /** Whether some vertex colour has an alpha below 1. */
  transparent?: boolean;
  /** x y z and the sign of the bitangent. */
  tangents?: Float32Array;
  /** At a mitred joint of a ribbon, the way to the far end of the next segment. */
  onward?: Float32Array;
  /** Four joints a vertex, and their four weights. */
  joints?: Float32Array;
  weights?: Float32Array;
  targets?: MorphTarget[];
  indices?: Uint16Array | Uint32Array;
  bounds: Bounds;
  /** For the least x y z and then the greatest, whether a plot was cut off there on its way up a pole. */
  poles?: boolean[];
  /** Set where it is known to be the skin of a convex solid. */
  convex?: boolean;
  /** The line that a tube lies around. */
  spine?: Geometry;
  /** Set on the segment of a trail, which is neither framed nor picked. */
  isTrail?: boolean;
  /** Set on a copy that differs only in its bounds, so that both use one upload. */
  original?: Geometry;
  /** Raised by whoever rewrites the vertices, so that they are uploaded again. Indices must stay as they are. */
  version?: number;
}

export type Topology = 'points' | 'lines' | 'triangles';

export const topologyOf = ({ mode }: Geometry): Topology =>
  mode >= TRIANGLES ? 'triangles' : mode === POINTS ? 'points' : 'lines';

/** Whether it lies in a plane across one of its own axes. */
export const isFlat = ({ bounds: { min, max } }: Geometry): boolean =>
  min.some((least, k) => least === max[k]);

/** How many vertices a draw goes through. */
export const elementCount = ({ indices, positions }: Geometry): number =>
  indices ? indices.length : positions.length / 3;

/** How many points, line segments or triangles the geometry has. */
export function primitiveCount(geometry: Geometry): number {
  const n = elementCount(geometry);
  const { mode } = geometry;
  if (mode === TRIANGLES) return Math.floor(n / 3);
  if (mode === LINES) return Math.floor(n / 2);
  if (mode === LINE_LOOP) return n > 1 ? n : 0;
  return Math.max(0, mode === POINTS ? n : mode === LINE_STRIP ? n - 1 : n - 2);
}
