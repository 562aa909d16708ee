import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { keptSpans } from '../clipping/kept.js';
import { primitiveCount, TRIANGLES } from '../geometry/geometry.js';
import { inverse } from '../math/inverse.js';
import type { Matrices } from '../math/matrices.js';
import { reachesInside } from '../math/planes.js';
import { boundingSphere, newSphere } from '../math/spheres.js';
import { thickened } from '../math/thickened.js';
import { addScaled } from '../math/vectors.js';
import { fault } from '../problems/fault.js';
import { frustumOf } from '../render/culling.js';
import type { EdgeLines } from '../render/slots.js';
import { viewpointOf } from '../render/viewpoint.js';
import type { Camera } from '../scene/camera.js';
import type { Region } from '../scene/clip.js';
import { instanceMatrix, vertexOf } from '../scene/drawn-vertices.js';
import type { MeshNode } from '../scene/nodes.js';
import { isSet, scalar } from '../scene/read.js';
import { GREY, inkFor } from '../sketch/ink.js';
import { bodiesOf, type Body } from './bodies.js';
import { openingOf, type Opening } from './opening.js';

/** In CSS pixels, unless the mesh has a `line-width`. */
const WIDTH = 1.25;
/** In a scene, counting copies. The outline is looked for among them for each new camera. */
const MAX_TRIANGLES = 8e6;
/** In a scene, without the outlines. */
const MAX_CREASES = 2e6;

/** One instance of a body. */
interface Placed extends Pick<EdgeLines, 'color' | 'width'> {
  body: Body;
  matrix: Matrices;
  opening: Opening;
}

/** Whether a region surely leaves the segment between two points alone. */
function misses(region: Region, points: ArrayLike<number>, a: number, b: number): boolean {
  for (const [x, y, z, d] of region)
    if (
      x * points[a] + y * points[a + 1] + z * points[a + 2] + d < 0 &&
      x * points[b] + y * points[b + 1] + z * points[b + 2] + d < 0
    )
      return true;
  return false;
}

/** Gathers segments in world space, by their colour and width. */
class Collector {
  readonly lines: EdgeLines[] = [];
  private ends: number[] = [];
  private matrix!: Matrices;

  begin({ color, width, matrix }: Placed): void {
    let lines = this.lines.find((each) => each.color === color && each.width === width);
    if (!lines) this.lines.push((lines = { color, width, ends: [] }));
    this.ends = lines.ends;
    this.matrix = matrix;
  }

  /** Adds what some regions leave of the segment between two of a body's points. */
  add(points: ArrayLike<number>, from: number, to: number, regions: Region[]): void {
    if (regions.every((region) => misses(region, points, from * 3, to * 3))) {
      this.addEnd(points, from * 3);
      this.addEnd(points, to * 3);
      return;
    }
    const start = vertexOf(points, from);
    const way = addScaled(vertexOf(points, to), start, -1);
    for (const share of keptSpans(regions, start, way, 1).flat())
      this.addEnd(addScaled(start, way, share), 0);
  }

  private addEnd(points: ArrayLike<number>, at: number): void {
    const m = this.matrix;
    const [x, y, z] = [points[at], points[at + 1], points[at + 2]];
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    for (let k = 0; k < 3; k++) this.ends.push((m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k]) / w);
  }
}

function addFixedLines(collector: Collector, placed: Placed): void {
  const { points, creases } = placed.body.connectivity;
  const { regions, sections } = placed.opening;
  collector.begin(placed);
  for (let at = 0; at < creases.length; at += 2) collector.add(points, creases[at], creases[at + 1], regions);
  for (const { crossings, trims, seams } of sections) {
    for (const { from, to } of crossings) collector.add([...from, ...to], 0, 1, trims);
    for (let end = 0; end < seams.length / 3; end += 2) collector.add(seams, end, end + 1, []);
  }
}

let facing = new Uint8Array();

/** The outline runs between the faces that turn toward the viewer and those that turn away. */
function addOutline(collector: Collector, placed: Placed, viewpoint: number[]): void {
  const { points, planes, bends } = placed.body.connectivity;
  const toBody = bends.length && inverse(thickened(placed.matrix));
  if (!toBody) return;
  const [x, y, z, w] = transformMat4([], viewpoint, toBody) as number[];
  if (facing.length < planes.length / 4) facing = new Uint8Array(planes.length / 4);
  for (let at = 0; at < planes.length; at += 4)
    facing[at >> 2] = +(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] * w > 0);
  collector.begin(placed);
  for (let at = 0; at < bends.length; at += 4)
    if (facing[bends[at + 2]] !== facing[bends[at + 3]])
      collector.add(points, bends[at], bends[at + 1], placed.opening.regions);
}

function place(body: Body): Placed[] {
  const [part] = body.parts;
  const { mesh, count } = part.range!;
  const hasWidth = isSet(mesh, 'lineWidth');
  return Array.from({ length: count }, (_, instance) => instance).flatMap((instance) => {
    const matrix = instanceMatrix(part, instance);
    const opening = matrix.every(Number.isFinite) && openingOf(body, matrix, true);
    const width = hasWidth ? scalar(mesh, 'lineWidth') : WIDTH;
    // A light outline would eat into a dark mesh on a light page.
    return opening && width > 0 ? { body, matrix, opening, width, color: inkFor(part, instance, GREY) } : [];
  });
}

const sphere = newSphere();

/** The edges of some meshes as they are now. */
export class EdgeDrawing {
  private readonly placed: Placed[] = [];
  private readonly fixed = new Collector();

  constructor(meshes: MeshNode[]) {
    let [triangles, creases] = [0, 0];
    for (const mesh of meshes) {
      const more = mesh.primitives.reduce(
        (sum, { geometry, range }) =>
          sum + (geometry.mode < TRIANGLES ? 0 : primitiveCount(geometry) * range!.count),
        0,
      );
      const fits = triangles + more <= MAX_TRIANGLES;
      const { bodies, failure } = fits ? bodiesOf(mesh) : { bodies: [] };
      const lines = bodies.reduce(
        (sum, { parts, connectivity }) => sum + (connectivity.creases.length / 2) * parts[0].range!.count,
        0,
      );
      const wrong = fits
        ? creases + lines > MAX_CREASES && fault('limit', MAX_CREASES, "creases in a scene's edges")
        : fault('limit', MAX_TRIANGLES, 'triangles with edges in a scene');
      mesh.scene!.report(mesh, 'show edges', wrong || failure);
      if (wrong) continue;
      triangles += more;
      creases += lines;
      for (const placed of bodies.flatMap(place)) this.placed.push(placed);
    }
    for (const placed of this.placed) addFixedLines(this.fixed, placed);
  }

  linesFor(camera: Camera): EdgeLines[] {
    const outlines = new Collector();
    const [frustum, viewpoint] = [frustumOf(camera), viewpointOf(camera)];
    for (const placed of this.placed) {
      boundingSphere(sphere, placed.body.bounds, placed.matrix, 0);
      if (reachesInside(frustum, sphere)) addOutline(outlines, placed, viewpoint);
    }
    return [...this.fixed.lines, ...outlines.lines].filter(({ ends }) => ends.length);
  }
}
