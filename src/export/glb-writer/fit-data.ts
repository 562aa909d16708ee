import type { Side } from '../../geometry/geometry.js';
import { FLIP_Z } from '../../math/matrices.js';
import { reversed, transformed, writeFaceNormal, type MeshData } from '../meshes/mesh-data.js';

/** What a material asks of its vertices. */
export interface VertexNeeds {
  side: Side;
  normals: boolean;
  tangents: boolean;
  /** How many sets of texture coordinates it reads. */
  uvSets: number;
  /** Whether v must be turned over, to count from the top as glTF does. */
  flipsV: boolean;
}

/** Whether the normals come out of the front faces, on the whole. */
function normalsAgree(data: MeshData): boolean {
  const { normals, indices } = data;
  const face = [0, 0, 0];
  let sum = 0;
  for (let at = 0; normals && at < indices.length; at += 3) {
    writeFaceNormal(face, data, at);
    for (let k = 0; k < 3; k++) sum += face[k] * normals[indices[at] * 3 + k] || 0;
  }
  return sum >= 0;
}

/** glTF has no material that shows only backs, and takes every normal to be the front's. */
function withGltfSides(data: MeshData, side: Side): MeshData {
  if (side === 'front' || data.corners < 3) return data;
  if (side === 'both') return normalsAgree(data) ? data : reversed(data);
  const backs = reversed(data);
  return normalsAgree(backs) ? backs : { ...backs, normals: backs.normals!.map((part) => -part) };
}

export function fitData(data: MeshData, needs: VertexNeeds, leftHanded: boolean): MeshData {
  // Its faces are already wound for the mirror image.
  if (leftHanded) data = { ...transformed(data, FLIP_Z), indices: data.indices };
  const [uvs, uvs2] = [data.uvs ?? data.uvs2, data.uvs2].map((list, set) =>
    set >= needs.uvSets
      ? undefined
      : needs.flipsV
        ? list?.map((part, at) => (at % 2 ? 1 - part : part))
        : list,
  );
  const normals = needs.normals ? data.normals : undefined;
  const tangents = normals && needs.tangents ? data.tangents : undefined;
  return withGltfSides({ ...data, normals, tangents, uvs, uvs2 }, needs.side);
}
