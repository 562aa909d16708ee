import { boundsOf } from '../../geometry/bounds.js';
import { TRIANGLES, type Geometry } from '../../geometry/geometry.js';
import { averageNormals } from '../../geometry/normals.js';
import type { SceneNode } from '../../scene/node.js';
import { shared } from '../../scene/shared.js';

/** A mesh's lists, checked against each other. */
export interface Lists {
  mode: number;
  positions: Float32Array;
  indices?: Uint32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  colors?: Float32Array;
}

/** What a mesh was last given. Its `form` is all but the numbers of its vertices. */
const given = new WeakMap<SceneNode, { form: string; key: string; geometry: Geometry }>();
/** The one mesh that has had a geometry, or null where several have. */
const users = new WeakMap<Geometry, SceneNode | null>();

/** 64 bits that stand for a list. */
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

function build(lists: Lists, leftHanded: boolean, roomForNormals?: Float32Array): Geometry {
  const { mode, positions, indices, colors } = lists;
  let { normals } = lists;
  if (!normals && mode >= TRIANGLES) {
    normals = averageNormals(positions, indices, mode, roomForNormals);
    // To a left-handed camera, the cross product points out of the back face.
    if (leftHanded) for (let k = 0; k < normals.length; k++) normals[k] *= -1;
  }
  let translucent = false;
  for (let at = 3; colors && at < colors.length && !translucent; at += 4) translucent = colors[at] < 1;
  return { ...lists, normals, translucent, bounds: boundsOf(positions) };
}

/**
 * Equal lists on many tags are built, uploaded and drawn once. A mesh that alone had its vertices and changes them
 * gets a geometry of its own, which keeps its buffers from change to change.
 */
export function geometryOf(node: SceneNode, lists: Lists): Geometry {
  const { leftHanded } = node.content!;
  const { mode, positions, indices, normals, uvs, colors } = lists;
  const numbers = [positions, normals, uvs, colors];
  const form = `${mode} ${leftHanded} ${fingerprint(indices)} ${numbers.map((list) => list?.length)}`;
  const before = given.get(node);
  const last = before?.form === form ? before.geometry : undefined;
  if (last?.version)
    return Object.assign(last, build(lists, leftHanded, last.normals), { version: last.version + 1 });
  const key = `${form} ${numbers.map(fingerprint)}`;
  const geometry =
    last && before!.key !== key && users.get(last) === node
      ? { ...build(lists, leftHanded), version: 1 }
      : shared(key, () => build(lists, leftHanded));
  users.set(geometry, users.has(geometry) && users.get(geometry) !== node ? null : node);
  given.set(node, { form, key, geometry });
  return geometry;
}
