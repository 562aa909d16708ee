import { transformMat4 } from 'gl-matrix/esm/vec3.js';
import { emptyBox, growBox } from '../math/bounds.js';
import type { MeshNode } from './nodes.js';

/** The exact box around a mesh's vertices in world space, or null where it has none. */
export function vertexBounds(mesh: MeshNode): { min: number[]; max: number[] } | null {
  const box = emptyBox();
  const point = new Float64Array(3);
  for (const { geometry, posed, range } of mesh.primitives) {
    const positions = posed?.() ?? geometry.positions;
    const { batch, start, count } = range!;
    for (let instance = start; instance < start + count; instance++) {
      const matrix = batch.worldMatrixOf(instance);
      for (let at = 0; at < positions.length; at += 3) {
        for (let k = 0; k < 3; k++) point[k] = positions[at + k];
        growBox(box, transformMat4(point, point, matrix), 0);
      }
    }
  }
  return box[0] <= box[3] ? { min: [...box.slice(0, 3)], max: [...box.slice(3)] } : null;
}
