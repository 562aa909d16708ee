import { POINTS, TRIANGLES, type Geometry } from '../../geometry/geometry.js';
import { averageNormals } from '../../geometry/normals.js';
import { buildGeometry } from '../shared/build.js';
import { List } from '../shared/list.js';
import { triangulate } from '../shared/triangulate.js';
import type { Batch, ObjReader } from './read.js';
import { Welder } from './weld.js';

/** A batch on its way to a geometry. `vertices` holds the index triples that it was gathered from. */
interface Mesh {
  vertices: Int32Array;
  arrays: Omit<Geometry, 'bounds'>;
}

/** One geometry for each batch, in their order. */
export function batchGeometries(file: ObjReader, batches: Batch[], allPositions: Float32Array): Geometry[] {
  const welder = new Welder(file.positions.length / 3);
  const allColors = vertexColors(file);
  const smooth: Mesh[] = [];
  const meshes = batches.map(({ mode, normals, corners, sizes }) => {
    const { vertices, indices } = welder.weld(corners.view());
    const positions = gather(allPositions, 3, vertices, 0) ?? new Float32Array();
    const arrays = {
      mode,
      positions,
      indices: mode === TRIANGLES ? triangulate(positions, indices, sizes.view()) : indices,
      uvs: gather(file.uvs.view(), 3, vertices, 1, 2),
      normals: normals === 'given' ? gather(file.normals.view(), 3, vertices, 2) : undefined,
      colors: allColors && withDefaults(gather(allColors, 4, vertices, 0)),
    };
    if (normals === 'smooth') smooth.push({ vertices, arrays });
    return arrays;
  });
  smoothGroups(allPositions, smooth, welder);
  return meshes.map(buildGeometry);
}

/** The vertices of a file that has nothing else. */
export function pointCloud(file: ObjReader, positions: Float32Array): Geometry {
  const normals = file.normals.length === file.positions.length ? file.normals.copy() : undefined;
  const colors = withDefaults(vertexColors(file));
  return buildGeometry({ mode: POINTS, positions, normals, colors });
}

/** The rows of `source` that one slot of the triples points to. Missing rows are zero; if all are, there is none. */
function gather(source: Float32Array, stride: number, triples: Int32Array, slot: number, size = stride) {
  let gathered: Float32Array | undefined;
  for (let vertex = 0; vertex * 3 < triples.length; vertex++) {
    const from = triples[vertex * 3 + slot] * stride;
    if (from < 0 || from >= source.length) continue;
    gathered ??= new Float32Array((triples.length / 3) * size);
    for (let i = 0; i < size; i++) gathered[vertex * size + i] = source[from + i];
  }
  return gathered;
}

/** Colours from 0 to 1 for every position, NaN where it has none. Some programs count to 255. */
function vertexColors({ colors, positions }: ObjReader): Float32Array | undefined {
  if (!colors.length) return;
  const all = new Float32Array((positions.length / 3) * 4).fill(NaN);
  all.set(colors.view());
  const scale = all.some((value, i) => value >= 2 && i % 4 < 3) ? 255 : 1;
  const alphaScale = all.some((value, i) => value >= 2 && i % 4 === 3) ? 255 : 1;
  for (let i = 0; i < all.length; i++) {
    all[i] = Math.min(Math.max(all[i] / (i % 4 < 3 ? scale : alphaScale), 0), 1);
  }
  return all;
}

/** Opaque white stands in for what is missing, unless everything is. */
function withDefaults(colors: Float32Array | undefined): Float32Array | undefined {
  if (!colors || colors.every(isNaN)) return;
  for (let i = 0; i < colors.length; i++) if (isNaN(colors[i])) colors[i] = 1;
  return colors;
}

/** Averages normals over the faces that share a position and a group, across texture seams and materials. */
function smoothGroups(positions: Float32Array, meshes: Mesh[], welder: Welder): void {
  const keys = new List(Int32Array);
  const triangles = new List(Uint32Array);
  for (const { vertices, arrays } of meshes) {
    const first = keys.length / 3;
    for (let i = 0; i < vertices.length; i += 3) keys.push3(vertices[i], 0, vertices[i + 2]);
    const indices = arrays.indices!;
    const start = triangles.extend(indices.length);
    for (let i = 0; i < indices.length; i++) triangles.array[start + i] = first + indices[i];
  }
  const shared = welder.weld(keys.view());
  const sharedPositions = gather(positions, 3, shared.vertices, 0);
  if (!sharedPositions) return;
  const sharedTriangles = triangles.view();
  for (let i = 0; i < sharedTriangles.length; i++) sharedTriangles[i] = shared.indices[sharedTriangles[i]];
  const averaged = averageNormals(sharedPositions, sharedTriangles, TRIANGLES);
  let vertex = 0;
  for (const { vertices, arrays } of meshes) {
    const normals = (arrays.normals = new Float32Array(vertices.length));
    for (let i = 0; i < normals.length; i += 3, vertex++) {
      for (let axis = 0; axis < 3; axis++) normals[i + axis] = averaged[shared.indices[vertex] * 3 + axis];
    }
  }
}
