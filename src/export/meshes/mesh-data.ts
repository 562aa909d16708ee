import { mirrors, normalMatrix } from '../../math/matrices.js';

/** How many numbers each list has for a vertex. Colours are linear. */
const SIZES = { positions: 3, normals: 3, uvs: 2, uvs2: 2, colors: 4, tangents: 4 };

export type ListName = keyof typeof SIZES;

/** Separate points, segments or triangles, as files hold them. Its lists are shared, so never change one. */
export interface MeshData extends Partial<Record<ListName, Float32Array>> {
  /** How many vertices each of those has. */
  corners: number;
  indices: Uint32Array;
  positions: Float32Array;
}

export const vertexCount = ({ positions }: MeshData): number => positions.length / 3;

/** Each list that it has, with how many numbers that has for a vertex. */
export const listsOf = (data: MeshData): [list: Float32Array, size: number, name: ListName][] =>
  (Object.keys(SIZES) as ListName[]).flatMap((name) => (data[name] ? [[data[name], SIZES[name], name]] : []));

/** The same, with each of its lists made anew. */
export function mapLists(
  data: MeshData,
  make: (list: Float32Array, size: number, name: ListName) => Float32Array,
): MeshData {
  const made = { ...data };
  for (const [list, size, name] of listsOf(data)) made[name] = make(list, size, name);
  return made;
}

/** Drops the vertices that nothing uses. */
function compacted(data: MeshData): MeshData {
  const places = new Int32Array(vertexCount(data)).fill(-1);
  for (const vertex of data.indices) places[vertex] = 0;
  const kept: number[] = [];
  places.forEach((place, vertex) => place || (places[vertex] = kept.push(vertex) - 1));
  if (kept.length === places.length) return data;
  const indices = data.indices.map((vertex) => places[vertex]);
  return mapLists({ ...data, indices }, (list, size) =>
    new Float32Array(kept.length * size).map(
      (_, at) => list[kept[Math.floor(at / size)] * size + (at % size)],
    ),
  );
}

/** Keeps the elements that pass a test, which gets the place of each one's first index. */
export function filtered(data: MeshData, keeps: (at: number) => boolean): MeshData {
  const { indices, corners } = data;
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let at = 0; at < indices.length; at += corners)
    if (keeps(at)) for (let k = 0; k < corners; k++) kept[count++] = indices[at + k];
  return compacted(count < indices.length ? { ...data, indices: kept.slice(0, count) } : data);
}

/** With its triangles wound the other way. */
export const reversed = (data: MeshData): MeshData =>
  data.corners < 3
    ? data
    : { ...data, indices: data.indices.map((_, at, all) => all[at + 2 - 2 * (at % 3)]) };

/** After a matrix. Front faces stay front faces under one that mirrors. */
export function transformed(data: MeshData, m: ArrayLike<number>): MeshData {
  const { positions: p, normals: n } = data;
  const positions = new Float32Array(p.length);
  const normals = n && new Float32Array(n.length);
  const turn = n && normalMatrix(m);
  for (let at = 0; at < p.length; at += 3) {
    const w = m[3] * p[at] + m[7] * p[at + 1] + m[11] * p[at + 2] + m[15];
    for (let k = 0; k < 3; k++) {
      positions[at + k] = (m[k] * p[at] + m[4 + k] * p[at + 1] + m[8 + k] * p[at + 2] + m[12 + k]) / w;
      if (turn) normals![at + k] = turn[k] * n[at] + turn[3 + k] * n[at + 1] + turn[6 + k] * n[at + 2];
    }
  }
  const moved = { ...data, positions, normals, tangents: undefined };
  return mirrors(m) ? reversed(moved) : moved;
}

/** One from several that have the same lists. */
export function merged(all: MeshData[]): MeshData {
  const indices = new Uint32Array(all.reduce((sum, each) => sum + each.indices.length, 0));
  let [at, vertices] = [0, 0];
  for (const each of all) {
    for (const vertex of each.indices) indices[at++] = vertex + vertices;
    vertices += vertexCount(each);
  }
  return mapLists({ ...all[0], indices }, (_, size, name) => {
    const list = new Float32Array(vertices * size);
    let filled = 0;
    for (const each of all) {
      list.set(each[name]!, filled);
      filled += each[name]!.length;
    }
    return list;
  });
}

/** Writes the normal of the triangle whose indices start at `at`. It is twice as long as the triangle is large. */
export function writeFaceNormal(out: number[], { positions: p, indices }: MeshData, at: number): void {
  const a = indices[at] * 3;
  const b = indices[at + 1] * 3;
  const c = indices[at + 2] * 3;
  for (let k = 0, i = 1, j = 2; k < 3; k++, i = j, j = k - 1)
    out[k] = (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i]);
}
