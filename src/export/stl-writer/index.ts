import type { Writer } from '../../elements/slots.js';
import { subjects } from '../../elements/subjects.js';
import type { Viewport } from '../../elements/viewport.js';
import { MAX_MODEL_BYTES } from '../../formats/shared/model.js';
import { STL_FACET, STL_HEADER } from '../../formats/shared/stl-size.js';
import { primitiveCount, TRIANGLES } from '../../geometry/geometry.js';
import { inverse } from '../../math/inverse.js';
import { mirrors, product, type Matrix } from '../../math/matrices.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Primitive } from '../../scene/primitives.js';
import { worldMatrix } from '../../scene/transform.js';
import { transformed, writeFaceNormal, type MeshData } from '../meshes/mesh-data.js';
import { meshesOf, PieceReader } from '../meshes/pieces.js';
import { uprightMatrix } from '../meshes/upright.js';
import { solidsOf } from './solids.js';

/** So that the file can be loaded again. */
const MAX_FACETS = Math.floor(MAX_MODEL_BYTES / STL_FACET / 1e6) * 1e6;

const surfacesOf = ({ primitives }: MeshNode): Primitive[] =>
  primitives.filter(({ geometry }) => geometry.mode >= TRIANGLES);

/** Whether a matrix does no more than move, turn, mirror and scale evenly. */
function keepsShapes(m: Matrix): boolean {
  const dot = (a: number, b: number): number => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
  const size = dot(0, 0);
  return [dot(4, 4) - size, dot(8, 8) - size, dot(0, 4), dot(0, 8), dot(4, 8)].every(
    (error) => Math.abs(error) < size * 1e-6,
  );
}

/** From the world to the file. A scene of nothing but STL files goes back to the first one's own units and axes. */
function matrixFor({ driver, element }: Viewport, meshes: MeshNode[]): Matrix {
  const { scene } = driver!;
  const outlines = meshes.map((mesh) => subjects.models?.outlineOf(mesh));
  const placed =
    outlines.every((outline) => outline?.format === 'stl') &&
    product(worldMatrix(meshes[0]), outlines[0]!.base);
  const own = placed && keepsShapes(placed) && mirrors(placed) === scene.leftHanded && inverse(placed);
  return own || uprightMatrix(scene, element.node, 2);
}

function writeFacets(file: DataView, start: number, data: MeshData): number {
  const { positions, indices } = data;
  const normal = [0, 0, 0];
  for (let at = 0; at < indices.length; at += 3, start += STL_FACET) {
    writeFaceNormal(normal, data, at);
    const length = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) || 1;
    for (let k = 0; k < 3; k++) {
      file.setFloat32(start + k * 4, normal[k] / length, true);
      // Adding zero turns -0 into 0, for programs that compare the bits.
      for (let corner = 0; corner < 3; corner++)
        file.setFloat32(start + 12 + corner * 12 + k * 4, positions[indices[at + corner] * 3 + k] + 0, true);
    }
  }
  return start;
}

/** Binary STL. */
const stl: Writer = async (viewport, { type }) => {
  viewport.driver!.sync();
  const { scene } = viewport.driver!;
  const meshes = meshesOf(scene).filter((mesh) => surfacesOf(mesh).length);
  const drawn = meshes
    .flatMap(surfacesOf)
    .reduce((sum, { geometry, range }) => sum + primitiveCount(geometry) * range!.count, 0);
  if (drawn > MAX_FACETS)
    throw new RangeError(
      `An STL file may have ${MAX_FACETS.toLocaleString('en')} triangles, and this scene has ${drawn.toLocaleString('en')}. Lower segments or count, or save a GLB.`,
    );
  const reader = new PieceReader(scene);
  const mended = new Map<MeshData, MeshData>();
  const solids = meshes.flatMap((mesh) => solidsOf(mesh, reader.piecesOf(mesh, surfacesOf(mesh)), mended));
  const count = solids.reduce((sum, { data }) => sum + data.indices.length / 3, 0);
  if (!count)
    throw new Error('An STL file holds only surfaces, and this scene shows none. A curve needs a radius.');

  const bytes = new Uint8Array(STL_HEADER + count * STL_FACET);
  const file = new DataView(bytes.buffer);
  new TextEncoder().encodeInto('gl-scene', bytes);
  file.setUint32(STL_HEADER - 4, count, true);
  const toFile = matrixFor(viewport, meshes);
  let at = STL_HEADER;
  for (const { data, world } of solids) at = writeFacets(file, at, transformed(data, product(toFile, world)));
  return new Blob([bytes], { type });
};

export default stl;
