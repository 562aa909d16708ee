import type { GlArrow } from '../elements/tags/classroom.js';
import { shapes } from '../geometry/shapes.js';
import { writeSpan } from '../math/span.js';
import { fault } from '../problems/fault.js';
import { PRIMITIVES } from '../scene/dirty.js';
import type { Material } from '../scene/material.js';
import { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { shapeGeometry } from '../scene/shapes.js';
import { alongSegment } from '../scene/stretch.js';

/** A head's length and radius, in radii of the shaft. */
const HEAD_LENGTH = 9;
const HEAD_RADIUS = 3;
/** In a field of more arrows than this, each is too small for its facets to show. */
const CROWD = 200;
const MAX_ARROWS = 250_000;

/** Small fields need no counting: their finer arrows reach the limit on triangles at about the same number. */
function checkArrows({ count, scene }: MeshNode): void {
  if (count <= CROWD) return;
  for (const other of scene!.nodes)
    if (other instanceof MeshNode && other.ownSource && other.primitives.length) count += other.count;
  if (count > MAX_ARROWS) throw fault('limit', MAX_ARROWS, 'arrows in a scene');
}

/** Grows more slowly than the length, so that the arrows of one figure look alike and still show at any scale. */
const usualRadius = (length: number): number =>
  Math.min(length / 20, Math.max(0.026 * Math.sqrt(length), length / 100));

function attach({ node }: GlArrow): void {
  const piece = (isHead: boolean) =>
    alongSegment(node, (out, at, from, to, asked) => {
      const length = Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2 + (to[2] - from[2]) ** 2);
      const radius = asked ?? usualRadius(length);
      const head = Math.min(radius * HEAD_LENGTH, length * 0.4);
      const headRadius = (head * HEAD_RADIUS) / HEAD_LENGTH;
      const neck = length ? 1 - head / length : 0;
      if (isHead) writeSpan(out, at, from, to, neck, 1, headRadius);
      else writeSpan(out, at, from, to, 0, neck, Math.min(radius, headRadius * 0.75));
    });
  const build = (_: MeshNode, material: Material): Primitive[] => {
    checkArrows(node);
    // An arrow is a mark, like ink: it keeps its colour under any lights.
    const ink: Material = { ...material, shading: 'unlit', side: 'front', castsShadow: false, darkRim: true };
    return [shapes.cylinder, shapes.cone].map((shape) => ({
      geometry: shapeGeometry(shape, [node.count > CROWD ? 8 : 24, 1], node.scene!.leftHanded),
      material: ink,
      local: piece(shape === shapes.cone),
    }));
  };
  node.ownSource = { build };
  node.markDirty(PRIMITIVES);
}

export default { attach };
