import { GlArrow } from '../elements/tags/classroom.js';
import { shapes } from '../geometry/shapes.js';
import { fault } from '../problems/fault.js';
import { writeArrowPiece } from '../scene/arrow-shape.js';
import { PRIMITIVES } from '../scene/dirty.js';
import type { Material } from '../scene/material.js';
import { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { shapeGeometry } from '../scene/shapes.js';
import { alongSegment } from '../scene/stretch.js';

/** In a field of more arrows than this, each is too small for its facets to show. */
const CROWD = 200;
const MAX_ARROWS = 250_000;

/** Small fields need no counting: their finer arrows reach the limit on triangles at about the same number. */
function checkArrows({ count, scene }: MeshNode): void {
  if (count <= CROWD) return;
  for (const other of scene!.nodes)
    if (other instanceof MeshNode && other.tag instanceof GlArrow && other.primitives.length)
      count += other.count;
  if (count > MAX_ARROWS) throw fault('limit', MAX_ARROWS, 'arrows in a scene');
}

function attach({ node }: GlArrow): void {
  const build = (_: MeshNode, material: Material): Primitive[] => {
    checkArrows(node);
    // An arrow is a mark, like ink: it keeps its colour under any lights.
    const ink: Material = { ...material, shading: 'unlit', side: 'front', castsShadow: false, darkRim: true };
    return [shapes.cylinder, shapes.cone].map((shape) => ({
      geometry: shapeGeometry(shape, [node.count > CROWD ? 8 : 24, 1], node.scene!.leftHanded),
      material: ink,
      local: alongSegment(node, writeArrowPiece(shape === shapes.cone)),
    }));
  };
  node.ownSource = { build };
  node.markDirty(PRIMITIVES);
}

export default { attach };
