import { length } from 'gl-matrix/esm/vec3.js';
import { primitiveCount, TRIANGLES } from '../../geometry/geometry.js';
import { boxCorners } from '../../math/bounds.js';
import { inverse } from '../../math/inverse.js';
import { IDENTITY, product, transformPoint } from '../../math/matrices.js';
import { fault } from '../../problems/fault.js';
import { instanceMatrix } from '../../scene/drawn-vertices.js';
import { vertexBounds } from '../../scene/extent.js';
import { idOf, shared } from '../../scene/identity.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Primitive } from '../../scene/primitives.js';
import { MAX_INSTANCES } from '../../scene/copies.js';
import { worldMatrix } from '../../scene/transform.js';
import { inkFor } from '../../sketch/ink.js';
import type { Pen, Style } from '../../sketch/pen.js';
import { helpersOf } from '../../sketch/staging.js';
import { edgesOf } from './edges.js';
import { drawNormals } from './normals.js';
import { AXIS_STYLES } from './scene.js';

/** More arrows than this in a scene hide what they describe, so an even sample of them is drawn. */
const MAX_ARROWS = 12000;
/** More edges than this are drawn as hairlines. */
const MAX_WIDE_EDGES = 3e4;

/** With three edges each, they fit a scene's limit on line segments. */
const MAX_WIRED_TRIANGLES = 8e6;

const BOUNDS: Style = { color: [0.93, 0.5, 0.08], width: 1.5 };
/** Just short of opaque, so that wires are blended, and can fade. */
const WIRE_ALPHA = 0.99;

function wireStyle(primitive: Primitive, edges: number): Style {
  const { batch, count } = primitive.range!;
  const { clip } = batch.material;
  const color = [...inkFor(primitive), WIRE_ALPHA];
  const width = edges * count > MAX_WIDE_EDGES ? 0 : 1.25;
  return shared(`wires ${color} ${width} ${clip && idOf(clip)}`, () => ({ color, width, clip }));
}

function drawWireframe(pen: Pen, { primitives }: MeshNode): void {
  for (const primitive of primitives) {
    if (primitive.geometry.mode < TRIANGLES) continue;
    const edges = edgesOf(primitive);
    const style = wireStyle(primitive, primitiveCount(edges));
    for (let instance = 0; instance < primitive.range!.count; instance++)
      pen.shape(edges, instanceMatrix(primitive, instance), style);
  }
}

/** Draws the wireframes that some meshes ask for, up to the limits. */
export function drawWireframes(pen: Pen, meshes: MeshNode[]): void {
  let [triangles, copies] = [0, 0];
  for (const node of meshes) {
    const wired = helpersOf(node).includes('wireframe') ? node.primitives : [];
    const each = wired.reduce(
      (sum, { geometry }) => sum + (geometry.mode < TRIANGLES ? 0 : primitiveCount(geometry)),
      0,
    );
    const { count } = node.members?.[0] ?? node;
    const [moreTriangles, moreCopies] = each ? [each * count, wired.length * count] : [0, 0];
    const wrong =
      triangles + moreTriangles > MAX_WIRED_TRIANGLES
        ? fault('limit', MAX_WIRED_TRIANGLES, "triangles in a scene's wireframes")
        : copies + moreCopies > MAX_INSTANCES &&
          fault('limit', MAX_INSTANCES, "copies in a scene's wireframes");
    node.scene!.report(node, 'show limit', wrong);
    if (wrong || !each) continue;
    triangles += moreTriangles;
    copies += moreCopies;
    drawWireframe(pen, node);
  }
}

/** How far the mesh reaches from its origin along any axis of its object space. */
function reachOf(node: MeshNode): number {
  const toObject = inverse(worldMatrix(node));
  let reach = 0;
  for (const primitive of node.primitives) {
    const { min, max } = primitive.geometry.bounds;
    const local = toObject && primitive.local ? product(toObject, instanceMatrix(primitive, 0)) : IDENTITY;
    for (const corner of boxCorners(min, max))
      reach = Math.max(reach, ...transformPoint(local, corner).map(Math.abs));
  }
  return reach;
}

/** The axes of object space, which the model matrix stretches as it does the mesh. */
function drawAxes(pen: Pen, node: MeshNode, budget: number): void {
  const size = reachOf(node) * 1.5;
  for (let instance = 0; instance < node.count; instance += Math.ceil((3 * node.count) / budget)) {
    const model = worldMatrix(node, instance);
    const lengths = [0, 4, 8].map((at) => length(model.subarray(at, at + 3)));
    AXIS_STYLES.forEach((style, axis) => {
      const tip = lengths.map((_, k) => (k === axis ? size : 0));
      const head = Math.min(0.3, (0.11 * Math.max(...lengths)) / lengths[axis]);
      pen.arrow(transformPoint(model, [0, 0, 0]), transformPoint(model, tip), head, style);
    });
  }
}

/** The other overlays of one mesh, which is one of so many that have some. */
export function drawOnMesh(pen: Pen, node: MeshNode, show: string[], meshes: number): void {
  const budget = Math.ceil(MAX_ARROWS / meshes);
  if (show.includes('normals'))
    for (const each of node.members ?? [node])
      drawNormals(pen, each, Math.ceil(budget / (node.members?.length ?? 1)));
  if (show.includes('axes')) drawAxes(pen, node, budget);
  const bounds = show.includes('bounds') && vertexBounds(node);
  if (bounds) pen.box(boxCorners(bounds.min, bounds.max), BOUNDS);
}
