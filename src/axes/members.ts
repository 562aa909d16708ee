import { isFlat } from '../geometry/geometry.js';
import { product, scaling, type Matrices, type Matrix } from '../math/matrices.js';
import { writeSpan } from '../math/span.js';
import { writeArrowPiece } from '../scene/arrow-shape.js';
import { axesOf, type AxesNode } from '../scene/axes-node.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { isSet, scalar } from '../scene/read.js';
import { shapeSource } from '../scene/shapes.js';
import { alongSegment, type SpanWriter } from '../scene/stretch.js';
import { clipFor, type Form } from './clip.js';
import { cubeOf } from './cube.js';

/** As shares of the cube's side: a marker's width and a rod's radius, unless they are set. */
const MARKER_SIZE = 0.03;
const ROD_RADIUS = 0.005;
/** The axes of a cross are arrows too, and would hide a thinner one that lies along them. */
const VECTOR_RADIUS = 0.01;

const isArrow = ({ tag }: MeshNode): boolean => (tag as Element | undefined)?.localName === 'gl-arrow';

function formOf(mesh: MeshNode, { geometry }: Primitive): Form {
  const { from, to, radius, scale, transform } = mesh.values;
  if (isArrow(mesh)) return 'rod';
  if (mesh.source !== shapeSource || isFlat(geometry)) return 'body';
  if (from || to) return 'rod';
  return radius || transform || scale.length > 1 ? 'body' : 'marker';
}

/** In world space, from a step of the data to the step that the same numbers make in cube space. */
function unstretching(axes: AxesNode): Matrix {
  const { toWorld, fromWorld, ranges } = cubeOf(axes);
  return product(toWorld, scaling(ranges.map(([low, high]) => high - low)), fromWorld);
}

/** Multiplies one column of a matrix, as a direction. */
function turnColumn(matrices: Matrices, at: number, by: Matrix, size: number): void {
  const x = matrices[at] * size;
  const y = matrices[at + 1] * size;
  const z = matrices[at + 2] * size;
  for (let k = 0; k < 3; k++) matrices[at + k] = by[k] * x + by[4 + k] * y + by[8 + k] * z;
}

const asMarker =
  (axes: AxesNode, mesh: MeshNode): Primitive['adjust'] =>
  (matrices, start, count) => {
    const by = unstretching(axes);
    const size = isSet(mesh, 'scale') ? 1 : MARKER_SIZE;
    for (let at = start * 16; at < (start + count) * 16; at += 16)
      for (let column = 0; column < 12; column += 4) turnColumn(matrices, at + column, by, size);
  };

const [tail, tip] = [new Float64Array(3), new Float64Array(3)];

/** Takes matrices that span a whole segment at radius 0.5 or the author's, and writes them anew between the same ends. */
const asRod =
  (axes: AxesNode, mesh: MeshNode, write: SpanWriter): Primitive['adjust'] =>
  (matrices, start, count) => {
    const by = unstretching(axes);
    const isVector = axes.values.kind === 'cross' && isArrow(mesh);
    const size = mesh.values.radius ? 0.5 : isVector ? VECTOR_RADIUS : ROD_RADIUS;
    for (let at = start * 16; at < (start + count) * 16; at += 16) {
      for (let k = 0; k < 3; k++) {
        tail[k] = matrices[at + 12 + k] - matrices[at + 4 + k] / 2;
        tip[k] = tail[k] + matrices[at + 4 + k];
      }
      turnColumn(matrices, at, by, size);
      write(matrices, at, tail, tip, Math.hypot(matrices[at], matrices[at + 1], matrices[at + 2]));
    }
  };

const writeRod: SpanWriter = (out, at, from, to, radius = 0.5) => writeSpan(out, at, from, to, 0, 1, radius);

/** Has the primitives of a mesh inside axes cut off, and keeps markers, rods and arrows from being stretched. */
export function adopt(mesh: MeshNode, primitives: Primitive[]): void {
  const axes = axesOf(mesh);
  if (!axes) return;
  // Its instances stay in world space, so a new range need not build it again.
  mesh.parentMoves = true;
  primitives.forEach((primitive, index) => {
    const form = formOf(mesh, primitive);
    const margin = form === 'body' && mesh.source === mesh.scene!.subjects.surfaces && scalar(mesh, 'radius');
    const clip = clipFor(axes, form, Math.abs(margin || 0));
    primitive.material = { ...primitive.material, parentSpace: undefined, clip };
    // A solid that is cut open shows its inside, unless that would show through it everywhere.
    if (form === 'body' && mesh.source === shapeSource && !mesh.values.side && !isSet(mesh, 'opacity'))
      primitive.material.side = 'both';
    if (form === 'marker') primitive.adjust = asMarker(axes, mesh);
    else if (isArrow(mesh)) {
      primitive.local = alongSegment(mesh, writeRod);
      primitive.adjust = asRod(axes, mesh, writeArrowPiece(index > 0));
    } else if (form === 'rod') primitive.adjust = asRod(axes, mesh, writeRod);
  });
}
