import type { Subjects } from '../elements/slots.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import { primitiveCount } from '../geometry/geometry.js';
import { fault } from '../problems/fault.js';
import { shared } from '../scene/identity.js';
import { checkRoom, setCharge } from '../scene/limits.js';
import type { Material } from '../scene/material.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { scalar } from '../scene/read.js';
import { mirroredInZ } from '../scene/shapes.js';
import { extruded } from './extrude.js';
import { FontWatch } from './font-watch.js';
import type { Font } from './font.js';
import { coverageOf, linesOf } from './raster.js';
import type { Outline } from './simplify.js';
import { outlinesIn } from './trace.js';

const watches = new WeakMap<MeshNode, FontWatch>();
const framedRadii = new WeakMap<MeshNode, number>();
/** The outlines of the lines that each mesh last traced. */
const traced = new WeakMap<MeshNode, Map<string, Outline[]>>();

/** Tracing takes most of the time, so an edit traces only the lines that it changed. */
function outlinesOf(mesh: MeshNode, text: string, font: Font): Outline[] {
  const [before, now] = [traced.get(mesh), new Map<string, Outline[]>()];
  const outlines = linesOf(text, font).flatMap((each) => {
    const key = `${font.key} ${each.baseline} ${each.line}`;
    now.set(key, before?.get(key) ?? outlinesIn(coverageOf(each, font)));
    return now.get(key)!;
  });
  traced.set(mesh, now);
  return outlines;
}

function build(mesh: MeshNode, material: Material): Primitive[] {
  const { text, side } = mesh.values;
  const font = watches.get(mesh)?.fontFor(text!);
  if (!font) return [];
  const { leftHanded, batches } = mesh.scene!;
  const depth = Math.abs(scalar(mesh, 'depth'));
  // Depth is a matrix, so letters of any depth share their vertices, and a moving one traces nothing.
  const geometry = shared(`text ${depth > 0} ${leftHanded} ${font.key} ${text}`, () => {
    const outlines = outlinesOf(mesh, text!, font);
    if (!outlines.length) throw fault('text-blank');
    const letters = extruded(outlines, depth > 0);
    return leftHanded ? mirroredInZ(letters) : letters;
  });
  // The camera makes room for a longer text, and does not chase a counter.
  if (!(geometry.bounds.radius <= framedRadii.get(mesh)!)) {
    framedRadii.set(mesh, geometry.bounds.radius);
    mesh.scene!.layout++;
  }
  const vertices = geometry.positions.length / 3;
  setCharge(mesh, { key: geometry, vertices, steps: 0 });
  checkRoom(batches.totals, { triangles: primitiveCount(geometry) * mesh.count });
  if (!side && depth) material.side = 'front';
  return [{ geometry, material, local: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, depth || 1, 0, 0, 0, 0, 1] }];
}

export default {
  attach: (tag: GlMesh) => void watches.set(tag.node, new FontWatch(tag)),
  build,
} satisfies Subjects['text'];
