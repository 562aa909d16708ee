import { POINTS } from '../geometry/geometry.js';
import { nearOrigin } from '../math/far.js';
import { translation } from '../math/matrices.js';
import { fault, type Fault } from '../problems/fault.js';
import type { Material } from './material.js';
import { hasShader, type MeshNode } from './nodes.js';
import type { GeometrySource, Primitive } from './primitives.js';
import { numbers } from './read.js';
import { geometryOf, releaseGeometry } from './vertex-geometry.js';

const MODES = ['points', 'lines', 'line-loop', 'line-strip', 'triangles', 'triangle-strip', 'triangle-fan'];
/** For each mode, the fewest vertices that draw something, and how many each further primitive takes. */
const LEAST = [1, 2, 2, 2, 3, 3, 3];
const STEP = [1, 2, 1, 1, 3, 1, 1];

type ListName = 'vertices' | 'indices' | 'normals' | 'uvs' | 'colors';

const flag = (mesh: MeshNode, name: ListName, wrong: Fault): void => mesh.flag(`${name} fit`, wrong);

function listOf(mesh: MeshNode, name: ListName): ArrayLike<number> | undefined {
  const value = mesh.values[name];
  return value?.uses ? numbers(mesh, name) : ((value ?? undefined) as ArrayLike<number> | undefined);
}

/** A parsed value is never changed, so one that is already in this form needs no copy. */
const asFloats = (list: ArrayLike<number>): Float32Array =>
  list instanceof Float32Array ? list : new Float32Array(list);

/** A list with so many numbers for each vertex. One of another length is reported and left out. */
function perVertex(
  mesh: MeshNode,
  name: ListName,
  sizes: number[],
  vertices: number,
): Float32Array | undefined {
  const list = listOf(mesh, name);
  if (!list) return;
  if (sizes.includes(list.length / vertices)) return asFloats(list);
  flag(mesh, name, fault('list-length', list.length, sizes, vertices));
}

function colorsOf(mesh: MeshNode, vertices: number): Float32Array | undefined {
  const given = perVertex(mesh, 'colors', [3, 4], vertices);
  if (!given) return;
  const size = given.length / vertices;
  const colors = new Float32Array(vertices * 4).fill(1);
  for (let from = 0, to = 0; from < given.length; to += 4)
    for (let k = 0; k < size; k++) {
      const part = (colors[to + k] = given[from++]);
      if (part < 0 || part > 1.001) return void flag(mesh, 'colors', fault('vertex-color-range', part));
    }
  return colors;
}

function indicesOf(mesh: MeshNode, vertices: number): Uint32Array | null | undefined {
  const list = listOf(mesh, 'indices');
  for (let at = 0; list && at < list.length; at++)
    if (!(Number.isInteger(list[at]) && list[at] >= 0 && list[at] < vertices)) {
      flag(mesh, 'indices', fault('bad-index', list[at], at, vertices));
      return null;
    }
  return mesh.values.indices === null ? null : list && new Uint32Array(list);
}

function build(mesh: MeshNode, material: Material): Primitive[] {
  const list = listOf(mesh, 'vertices')!;
  // An author's shader gets the numbers as they are written.
  const isKept = list instanceof Float32Array || hasShader(mesh);
  const { positions, origin } = isKept ? { positions: asFloats(list) } : nearOrigin(list);
  const count = positions.length / 3;
  if (count % 1) flag(mesh, 'vertices', fault('vertex-count', positions.length));
  const indices = count % 1 || !count ? null : indicesOf(mesh, count);
  if (indices === null) return [];

  const mode = MODES.indexOf(mesh.values.mode);
  const used = indices?.length ?? count;
  if (used < LEAST[mode] || used % STEP[mode])
    flag(
      mesh,
      indices ? 'indices' : 'vertices',
      fault('left-over', used, MODES[mode], LEAST[mode], !!indices),
    );
  const normals = perVertex(mesh, 'normals', [3], count);
  const uvs = perVertex(mesh, 'uvs', [2], count);
  const colors = colorsOf(mesh, count);
  const geometry = geometryOf(mesh, { mode, positions, indices, normals, uvs, colors });
  return [{ geometry, material, local: origin && translation(origin) }];
}

/** Own geometry, from `vertices` and the lists beside it. */
export const vertexSource: GeometrySource = {
  build,
  bulkOf: (geometry, { scene }) =>
    geometry.mode === POINTS ? scene!.subjects.strays?.(geometry) : undefined,
  release: releaseGeometry,
};
