import { boundsOf } from '../geometry/bounds.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { averageNormals } from '../geometry/normals.js';
import { fault, type Fault } from '../problems/fault.js';
import type { SceneNode } from '../scene/node.js';
import { geometrySources } from '../scene/parts.js';
import { numbers } from '../scene/read.js';
import { shared } from '../scene/shared.js';

import type { Numeric } from '../values/value.js';
import './lines.js';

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

/** 64 bits that stand for a list, so that equal geometry on many tags is built, uploaded and drawn once. */
function fingerprint(list?: Float32Array | Uint32Array): string {
  if (!list) return '';
  let a = list.length;
  let b = 1;
  const words = new Int32Array(list.buffer);
  // Two sums that do not wait for each other, so that the processor works on both at once.
  for (let k = 0; k < words.length; k++) {
    a = Math.imul(a ^ words[k], 0x7feb352d);
    b = Math.imul(b + words[k], 0x9e3779b1);
    a ^= a >>> 15;
    b ^= b >>> 13;
  }
  return `${a} ${b}`;
}

/** A list with so many numbers for each vertex. One of another length is reported and left out. */
function perVertex(
  node: SceneNode,
  name: string,
  sizes: number[],
  vertices: number,
): Float32Array | undefined {
  const list = listOf(node, name);
  if (!list) return;
  if (sizes.includes(list.length / vertices)) return new Float32Array(list);
  flag(node, name, fault('list-length', list.length, sizes, vertices));
}

function colorsOf(node: SceneNode, vertices: number): Float32Array | undefined {
  const given = perVertex(node, 'colors', [3, 4], vertices);
  if (!given) return;
  const outside = given.find((part) => part < 0 || part > 1.001);
  if (outside !== undefined) return void flag(node, 'colors', fault('vertex-color-range', outside));
  const size = given.length / vertices;
  return new Float32Array(vertices * 4).map((_, k) => (k % 4 < size ? given[(k >> 2) * size + (k % 4)] : 1));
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
  const { leftHanded } = node.content!;
  const positions = new Float32Array(listOf(node, 'vertices')!);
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
  const key = `${mode} ${leftHanded} ${[positions, indices, normals, uvs, colors].map(fingerprint)}`;
  const geometry = shared(key, (): Geometry => {
    const computed = normals || mode < TRIANGLES ? undefined : averageNormals(positions, indices, mode);
    return {
      mode,
      positions,
      indices,
      // To a left-handed camera, the cross product points out of the back face.
      normals: normals ?? (leftHanded ? computed?.map((part) => -part) : computed),
      uvs,
      colors,
      translucent: colors?.some((part, k) => k % 4 === 3 && part < 1),
      bounds: boundsOf(positions),
    };
  });
  material.side ??= 'both';
  return [{ geometry, material }];
};
