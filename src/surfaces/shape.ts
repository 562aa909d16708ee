/** A plot's vertices, before they are coloured and rounded to 32 bits. One that is left out is NaN. */
export interface Shape {
  positions: Float64Array;
  /** A surface has them, and a curve none. */
  normals?: Float32Array;
  /** u and v. */
  parameters?: Float64Array;
  uvs?: Float32Array;
  /** As a geometry's. */
  poles?: boolean[];
  /** Triangles, or a curve's segments, which all run its way. */
  indices: Uint16Array | Uint32Array;
}

export const isFiniteAt = (points: Float64Array, vertex: number): boolean =>
  Number.isFinite(points[vertex * 3] + points[vertex * 3 + 1] + points[vertex * 3 + 2]);

export const pointAt = (points: Float64Array, vertex: number): Float64Array =>
  points.subarray(vertex * 3, vertex * 3 + 3);

/** A copy of one list with another after it. */
export function joined<List extends Float32Array | Float64Array | Uint32Array>(
  first: List,
  second: ArrayLike<number>,
): List {
  const list = new (first.constructor as new (length: number) => List)(first.length + second.length);
  list.set(first);
  list.set(second, first.length);
  return list;
}

/** Two implicit surfaces as one. */
export function united(first: Shape, second: Shape): Shape {
  const indices = new Uint32Array(first.indices.length + second.indices.length);
  indices.set(first.indices);
  second.indices.forEach(
    (vertex, k) => (indices[first.indices.length + k] = vertex + first.positions.length / 3),
  );
  return {
    positions: joined(first.positions, second.positions),
    normals: joined(first.normals!, second.normals!),
    indices,
  };
}

/** The `size` numbers of each of some vertices. */
export function gather(list: ArrayLike<number>, size: number, vertices: number[]): Float64Array {
  const gathered = new Float64Array(vertices.length * size);
  for (let k = 0; k < vertices.length; k++)
    for (let part = 0; part < size; part++) gathered[k * size + part] = list[vertices[k] * size + part];
  return gathered;
}

/** Writes a unit normal, and says whether the direction had one. Infinite parts outweigh the rest. */
export function setNormal(normals: Float32Array, vertex: number, x: number, y: number, z: number): boolean {
  let length = Math.sqrt(x * x + y * y + z * z);
  if (length === Infinity) {
    const most = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    [x, y, z] = [x, y, z].map((part) => (Math.abs(part) === most ? Math.sign(part) : part / most));
    length = Math.hypot(x, y, z);
  }
  if (!(length > 0)) return false;
  normals[vertex * 3] = x / length;
  normals[vertex * 3 + 1] = y / length;
  normals[vertex * 3 + 2] = z / length;
  return true;
}

/** The vertices of each unbroken run of a curve's segments. A closed one ends on its first. */
export function strandsOf(segments: ArrayLike<number>): number[][] {
  const next = new Map<number, number>();
  for (let at = 0; at < segments.length; at += 2) next.set(segments[at], segments[at + 1]);
  const reached = new Set(next.values());
  const starts = [...next.keys()];
  const strands: number[][] = [];
  for (const start of [...starts.filter((vertex) => !reached.has(vertex)), ...starts]) {
    const strand = [start];
    for (let from = start, to; (to = next.get(from)) !== undefined; from = to) {
      next.delete(from);
      strand.push(to);
    }
    if (strand.length > 1) strands.push(strand);
  }
  return strands;
}
