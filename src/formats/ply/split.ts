import { TRIANGLES, type Geometry } from '../../geometry/geometry.js';
import { List } from '../shared/list.js';
import { triangulate } from '../shared/triangulate.js';
import { readColors } from './attributes.js';
import type { Table } from './body.js';
import type { Faces } from './faces.js';

export type Vertices = Pick<Geometry, 'positions' | 'normals' | 'uvs'> & { colors?: Uint8Array };

/** The triangles that one texture dresses. */
export interface Part {
  texture: number;
  arrays: Omit<Geometry, 'bounds'>;
}

/** Faces may have colours, texture coordinates and a texture of their own. Then they cannot share vertices. */
export function faceParts(vertices: Vertices, table: Table, { corners, sizes, rows }: Faces): Part[] {
  const faceColors = vertices.colors ? undefined : readColors(table);
  const texcoord = table.columns.get('texcoord');
  const textures = table.columns.get('texnumber')?.values;
  if (!faceColors && !texcoord?.lengths) {
    const indices = triangulate(vertices.positions, corners, sizes);
    return [{ texture: 0, arrays: { ...vertices, mode: TRIANGLES, indices } }];
  }
  const cornerStarts = starts(sizes);
  const uvStarts = texcoord?.lengths && starts(texcoord.lengths);
  const byTexture = new Map<number, List<Uint32Array>>();
  rows.forEach((row, face) => {
    const texture = textures?.[row] ?? 0;
    if (!byTexture.has(texture)) byTexture.set(texture, new List(Uint32Array));
    byTexture.get(texture)!.push(face);
  });

  return [...byTexture].map(([texture, list]) => {
    const faces = list.view();
    const ownSizes = faces.map((face) => sizes[face]);
    const count = starts(ownSizes)[faces.length];
    const [vertexOf, rowOf] = [new Uint32Array(count), new Uint32Array(count)];
    const uvs = uvStarts && new Float32Array(count * 2);
    let corner = 0;
    for (const face of faces) {
      const row = rows[face];
      for (let i = 0; i < sizes[face]; i++, corner++) {
        vertexOf[corner] = corners[cornerStarts[face] + i];
        rowOf[corner] = row;
        if (!uvs || uvStarts[row] + i * 2 + 2 > uvStarts[row + 1]) continue;
        for (let part = 0; part < 2; part++)
          uvs[corner * 2 + part] = texcoord.values[uvStarts[row] + i * 2 + part];
      }
    }
    const positions = pick(vertices.positions, 3, vertexOf);
    const arrays = {
      mode: TRIANGLES,
      positions,
      normals: vertices.normals && pick(vertices.normals, 3, vertexOf),
      uvs: uvs ?? (vertices.uvs && pick(vertices.uvs, 2, vertexOf)),
      colors: faceColors ? pick(faceColors, 4, rowOf) : vertices.colors && pick(vertices.colors, 4, vertexOf),
      indices: triangulate(
        positions,
        vertexOf.map((_, i) => i),
        ownSizes,
      ),
    };
    return { texture, arrays };
  });
}

/** Where each of several runs starts, and last where they end. */
function starts(lengths: Uint32Array): Uint32Array {
  const sums = new Uint32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) sums[i + 1] = sums[i] + lengths[i];
  return sums;
}

function pick<T extends Float32Array | Uint8Array>(source: T, size: number, rows: Uint32Array): T {
  const picked = new (source.constructor as new (length: number) => T)(rows.length * size);
  for (let row = 0; row < rows.length; row++) {
    for (let i = 0; i < size; i++) picked[row * size + i] = source[rows[row] * size + i];
  }
  return picked;
}
