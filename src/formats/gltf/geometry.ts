import type { GLTF } from '@gltf-transform/core';
import { TRIANGLE_FAN, TRIANGLES, type Geometry } from '../../geometry/geometry.js';
import { boundsOf } from '../../math/bounds.js';
import { toSrgb } from '../../math/color.js';
import { fault } from '../../problems/fault.js';
import type { Numbers } from '../shared/numbers.js';
import type { AccessorAt } from './accessors.js';

/** Reads one primitive that has positions. `mesh` names it in faults. */
export function readGeometry(primitive: GLTF.IMeshPrimitive, mesh: string, accessorAt: AccessorAt): Geometry {
  const { attributes, indices, mode = TRIANGLES } = primitive;
  const { count } = accessorAt(attributes.POSITION);
  const read = (name: string, size: number, from = attributes) => {
    if (from[name] === undefined) return undefined;
    const accessor = accessorAt(from[name]);
    if (accessor.size !== size || accessor.count < count) {
      throw fault(
        'gltf-damaged',
        `${name} of mesh "${mesh}" is not ${size} numbers for each of ${count} vertices`,
      );
    }
    return accessor.floats().subarray(0, count * size);
  };
  if (!(mode >>> 0 === mode && mode <= TRIANGLE_FAN)) {
    throw fault('gltf-damaged', `mesh "${mesh}" has the unknown mode ${mode}`);
  }
  const positions = read('POSITION', 3)!;
  const normals = read('NORMAL', 3);
  const geometry: Geometry = {
    mode,
    positions,
    normals,
    // The specification has tangents ignored where normals are missing.
    tangents: normals && read('TANGENT', 4),
    uvs: read('TEXCOORD_0', 2),
    uvs2: read('TEXCOORD_1', 2),
    indices: indices === undefined ? undefined : readIndices(accessorAt(indices).numbers, count, mesh),
    bounds: boundsOf(positions),
  };

  const channels = attributes.COLOR_0 !== undefined && accessorAt(attributes.COLOR_0).size === 4 ? 4 : 3;
  const colors = read('COLOR_0', channels);
  if (colors) Object.assign(geometry, encodeColors(colors, channels));

  const influences: Influences[] = [];
  for (let set = 0; ; set++) {
    const [joints, weights] = [read(`JOINTS_${set}`, 4), read(`WEIGHTS_${set}`, 4)];
    if (!joints || !weights) break;
    influences.push({ joints, weights });
  }
  if (influences.length) Object.assign(geometry, strongestFour(influences));

  const targets = primitive.targets?.map((target) => ({
    positions: read('POSITION', 3, target),
    normals: normals && read('NORMAL', 3, target),
  }));
  if (targets?.length) geometry.targets = targets;
  return geometry;
}

function readIndices(array: Numbers, vertexCount: number, mesh: string): Uint16Array | Uint32Array {
  // WebGL2 always restarts a strip at 65535, so a mesh that reaches that vertex needs wider indices.
  const isUsable = array instanceof Uint32Array || (array instanceof Uint16Array && vertexCount <= 0xffff);
  const indices = isUsable ? array : new Uint32Array(array);
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] >= vertexCount) throw fault('gltf-bad-index', mesh, 'vertex', indices[i], vertexCount);
  }
  return indices;
}

function encodeColors(linear: Float32Array, channels: number): Pick<Geometry, 'colors' | 'transparent'> {
  const colors = new Float32Array((linear.length / channels) * 4);
  let transparent = false;
  for (let from = 0, to = 0; from < linear.length; from += channels, to += 4) {
    for (let i = 0; i < 3; i++) colors[to + i] = toSrgb(linear[from + i]);
    colors[to + 3] = channels === 4 ? linear[from + 3] : 1;
    transparent ||= colors[to + 3] < 1;
  }
  return { colors, transparent };
}

interface Influences {
  joints: Float32Array;
  weights: Float32Array;
}

/** Keeps the four heaviest joints of each vertex, with weights that sum to 1. */
function strongestFour(sets: Influences[]): Influences {
  const joints = new Float32Array(sets[0].joints.length);
  const weights = new Float32Array(joints.length);
  for (let at = 0; at < joints.length; at += 4) {
    for (const set of sets) {
      for (let i = at; i < at + 4; i++) {
        let lightest = at;
        for (let j = at + 1; j < at + 4; j++) if (weights[j] < weights[lightest]) lightest = j;
        if (set.weights[i] > weights[lightest]) {
          weights[lightest] = set.weights[i];
          joints[lightest] = set.joints[i];
        }
      }
    }
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    if (sum) for (let i = at; i < at + 4; i++) weights[i] /= sum;
    else weights[at] = 1;
  }
  return { joints, weights };
}
