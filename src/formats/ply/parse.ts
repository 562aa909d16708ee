import { LINES, POINTS, TRIANGLES } from '../../geometry/geometry.js';
import { fault, type Fault } from '../../problems/fault.js';
import {
  EDGE,
  findColumns,
  interleave,
  NORMAL,
  POSITION,
  readColors,
  readPositions,
  SPLAT,
  UV,
  WANTED,
} from './attributes.js';
import { readBody, type Table } from './body.js';
import { readFaces, readStrips, vertexIndex } from './faces.js';
import { readHeader } from './header.js';
import { readPackedSplats } from './packed-splats.js';
import { faceParts, type Part, type Vertices } from './split.js';
import type { Parser } from '../services.js';
import { buildGeometry, buildModel, plainMap, plainMaterial, sideFileName } from '../shared/build.js';
import type { ModelImage } from '../shared/model.js';
import { Scanner } from '../shared/scanner.js';

/** The Stanford polygon format, as text or binary. */
export const parse: Parser['parse'] = async (bytes) => {
  const text = new Scanner(bytes, 'PLY');
  const header = readHeader(text);
  const faults: Fault[] = [];
  const tables = readBody(text, header, WANTED, faults);
  const images: ModelImage[] = [];
  const columns = findColumns(tables.get('vertex'), POSITION);
  const { positions, origin } = columns ? readPositions(columns) : {};
  const primitives = readParts(tables, positions, faults).map(({ texture, arrays }) => {
    const geometry = buildGeometry(arrays);
    const file = arrays.uvs && header.textures[texture];
    if (!file) return { geometry };
    const map = plainMap('color', images.push({ name: sideFileName(file) }) - 1);
    return { geometry, material: plainMaterial('', [1, 1, 1, 1], [map]) };
  });
  return buildModel('PLY', primitives, faults, images, origin);
};

/** The faces if there are any; else the strips, the edges, or the vertices as points. */
function readParts(tables: Map<string, Table>, positions: Float32Array | undefined, faults: Fault[]): Part[] {
  const table = tables.get('vertex');
  if (!table) return [];
  const splats = readPackedSplats(table, tables.get('chunk'));
  if (splats) {
    faults.push(fault('ply-splats'));
    return [{ texture: 0, arrays: { ...splats, mode: POINTS } }];
  }
  if (!positions)
    throw fault('ply-missing', '"property float x", and the same for y and z, for its vertices');
  const vertices: Vertices = {
    positions,
    normals: interleave(findColumns(table, NORMAL)),
    uvs: interleave(findColumns(table, UV)),
    colors: readColors(table),
  };
  const whole = (mode: number, indices?: Uint32Array) => [
    { texture: 0, arrays: { ...vertices, mode, indices } },
  ];

  const faces = tables.get('face');
  if (faces) return faceParts(vertices, faces, readFaces(faces, table.count, faults));
  const strips = tables.get('tristrips');
  if (strips) return whole(TRIANGLES, readStrips(strips, table.count));
  const ends = findColumns(tables.get('edge'), EDGE);
  if (ends) {
    const end = (i: number) => vertexIndex(ends[i % 2].values[i >> 1], table.count, 'edge', i >> 1);
    return whole(
      LINES,
      new Uint32Array(ends[0].values.length * 2).map((_, i) => end(i)),
    );
  }
  if (findColumns(table, SPLAT)) faults.push(fault('ply-splats'));
  return whole(POINTS);
}
