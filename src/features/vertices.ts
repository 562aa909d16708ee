import { fault, type Fault } from '../problems/fault.js';
import type { SceneNode } from '../scene/node.js';
import { geometrySources } from '../scene/parts.js';
import { numbers } from '../scene/read.js';
import type { Numeric } from '../values/value.js';
import './lines.js';
import { geometryOf } from './vertices/geometry.js';

const MODES = ['points', 'lines', 'line-loop', 'line-strip', 'triangles', 'triangle-strip', 'triangle-fan'];
/** For each mode, the fewest vertices that draw something, and how many each further primitive takes. */
const LEAST = [1, 2, 2, 2, 3, 3, 3];
const STEP = [1, 2, 1, 1, 3, 1, 1];

const flag = (node: SceneNode, name: string, wrong: Fault): void =>
  node.content!.flag(node, `${name} fit`, wrong);

function listOf(node: SceneNode, name: string): ArrayLike<number> | undefined {
  const value = node.values[name] as Numeric | undefined;
  return value?.uses ? numbers(node, name) : ((value ?? undefined) as ArrayLike<number> | undefined);
}

/** A parsed value is never changed, so one that is already in this form needs no copy. */
const asFloats = (list: ArrayLike<number>): Float32Array =>
  list instanceof Float32Array ? list : new Float32Array(list);

/** A list with so many numbers for each vertex. One of another length is reported and left out. */
function perVertex(
  node: SceneNode,
  name: string,
  sizes: number[],
  vertices: number,
): Float32Array | undefined {
  const list = listOf(node, name);
  if (!list) return;
  if (sizes.includes(list.length / vertices)) return asFloats(list);
  flag(node, name, fault('list-length', list.length, sizes, vertices));
}

function colorsOf(node: SceneNode, vertices: number): Float32Array | undefined {
  const given = perVertex(node, 'colors', [3, 4], vertices);
  if (!given) return;
  const size = given.length / vertices;
  const colors = new Float32Array(vertices * 4).fill(1);
  for (let from = 0, to = 0; from < given.length; to += 4)
    for (let k = 0; k < size; k++) {
      const part = (colors[to + k] = given[from++]);
      if (part < 0 || part > 1.001) return void flag(node, 'colors', fault('vertex-color-range', part));
    }
  return colors;
}

function indicesOf(node: SceneNode, vertices: number): Uint32Array | null | undefined {
  const list = listOf(node, 'indices');
  for (let at = 0; list && at < list.length; at++)
    if (!(Number.isInteger(list[at]) && list[at] >= 0 && list[at] < vertices)) {
      flag(node, 'indices', fault('bad-index', list[at], at, vertices));
      return null;
    }
  return node.values.indices === null ? null : list && new Uint32Array(list);
}

/** Own geometry, from `vertices` and the lists beside it. */
geometrySources.vertices = (node, material) => {
  const positions = asFloats(listOf(node, 'vertices')!);
  const count = positions.length / 3;
  if (count % 1) flag(node, 'vertices', fault('vertex-count', positions.length));
  const indices = count % 1 || !count ? null : indicesOf(node, count);
  if (indices === null) return [];

  const mode = MODES.indexOf(node.values.mode as string);
  const used = indices?.length ?? count;
  if (used < LEAST[mode] || used % STEP[mode])
    flag(
      node,
      indices ? 'indices' : 'vertices',
      fault('left-over', used, MODES[mode], LEAST[mode], !!indices),
    );
  const normals = perVertex(node, 'normals', [3], count);
  const uvs = perVertex(node, 'uvs', [2], count);
  const colors = colorsOf(node, count);
  const geometry = geometryOf(node, { mode, positions, indices, normals, uvs, colors });
  material.side ??= 'both';
  return [{ geometry, material }];
};
