import { distance } from 'gl-matrix/esm/vec3.js';
import { topologyOf } from '../geometry/geometry.js';
import { IDENTITY, product, transformPoint, type Matrix } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import { instanceMatrix } from '../scene/drawn-vertices.js';
import type { MeshNode } from '../scene/nodes.js';
import { posedGeometry } from '../scene/posed-geometry.js';
import { scopeFor } from '../scene/read.js';
import { worldMatrix } from '../scene/transform.js';
import type { Relation } from '../values/equation.js';
import { evaluate } from '../values/evaluate.js';
import { USES_RANDOM, usesOf } from '../values/value.js';
import { ALL_AXES, tidy } from './freedom.js';
import { Piece } from './piece.js';
import type { Sight } from './sight.js';

/** Of two strands that are about as near to the pointer, the handle keeps to its own: its way there counts this much. */
const LOYALTY = 0.03;
/** What 32 bits may round away, as a share of a mesh's reach. */
const ROUNDING = 1e-6;

const least = <T>(items: T[], cost: (item: T) => number): T | undefined =>
  items.reduce<T | undefined>((best, item) => (best && cost(best) <= cost(item) ? best : item), undefined);

/** The coordinate that a mesh's one equation is solved for, with its points. */
export function solvedOf({ values }: MeshNode): Relation['solved'] {
  const [relation, another] = values.equation?.relations ?? [];
  return another || usesOf(values.equation) & USES_RANDOM ? undefined : relation?.solved;
}

/** The first copy of the mesh that a handle is on, as it is drawn now, in the handle's space. */
export class Track {
  /** The axes that say where a point is on it: two for the graph of a surface, one for that of a line, else all. */
  readonly axes: number[];
  private readonly pieces: Piece[];
  /** Whether the mesh's own space is the handle's. */
  private readonly isInOwnSpace: boolean;
  /** For a graph, the axis that `Piece.lift` takes. */
  private readonly graphAxis?: number;

  /** `upward` is the axis that is likeliest to be a surface's height. */
  constructor(
    private readonly mesh: MeshNode,
    fromWorld: Matrix,
    upward: number,
  ) {
    const parts = mesh.primitives.map((part) => ({
      geometry: part.geometry.spine ?? posedGeometry(part, mesh.scene!),
      matrix: product(fromWorld, instanceMatrix(part, 0)),
    }));
    // Lines on a surface, such as its contours, add nothing to it.
    const topology = ['triangles', 'lines', 'points'].find((each) =>
      parts.some(({ geometry }) => topologyOf(geometry) === each),
    );
    this.pieces = parts
      .filter(({ geometry }) => topologyOf(geometry) === topology)
      .map(({ geometry, matrix }) => new Piece(geometry, matrix));
    this.isInOwnSpace = product(fromWorld, worldMatrix(mesh)).every(
      (part, k) => Math.abs(part - IDENTITY[k]) < 1e-9,
    );
    const [piece, another] = this.pieces;
    const candidates = !piece || another ? [] : piece.isSurface ? [...new Set([upward, 2, 1, 0])] : ALL_AXES;
    const axis = (this.graphAxis = candidates.find((each) => piece.isGraphFor(each)));
    this.axes = ALL_AXES.filter((each) => axis === undefined || (each === axis) !== piece.isSurface);
  }

  /** On a graph, the point with the same `axes`. Otherwise, or where the graph has none, the nearest. */
  land(point: number[]): number[] | undefined {
    const { pieces, graphAxis } = this;
    const landed =
      (graphAxis !== undefined && pieces[0].lift(point, graphAxis)) ||
      least(
        pieces.map((piece) => piece.nearest(point)).filter((each) => !!each),
        (each) => distance(each, point),
      );
    const rounded = landed?.map((part, axis) => {
      const dust = ROUNDING * pieces[0].reach[axis];
      // A coordinate that has not changed stays as it was written.
      return [point[axis], 0].find((exact) => Math.abs(part - exact) <= dust) ?? +part.toPrecision(7);
    });
    return rounded && this.withExactHeight(rounded);
  }

  /** An equation that is solved for a coordinate gives it exactly, where its triangles only come close. */
  private withExactHeight(point: number[]): number[] {
    const { mesh, graphAxis: axis } = this;
    const solved = solvedOf(mesh);
    if (!solved || solved.axis !== axis || !this.isInOwnSpace) return point;
    const scope = scopeFor(mesh);
    const exact = new Float64Array(3);
    [scope.u[0], scope.v[0]] = [point[(axis + 1) % 3], point[(axis + 2) % 3]];
    evaluate(solved.point, scope, exact);
    return point.map((part, k) => (k === axis && Number.isFinite(exact[k]) ? tidy(exact[k]) : part));
  }

  /** Where the line of sight through a pixel meets it, from near to far. */
  crossings(sight: Sight, pixel: number[]): number[][] {
    const ray = sight.rayAt(pixel);
    if (!ray) return [];
    const ends = [ray.origin, addScaled(ray.origin, ray.direction, 1)];
    const [from, through] = ends.map((end) => transformPoint(sight.fromWorld, end));
    return this.pieces
      .flatMap((piece) => piece.crossings(from, through))
      .sort((a, b) => distance(a, from) - distance(b, from));
  }

  /** Whether some of it stands in front of one of its own points. */
  hides(sight: Sight, point: number[]): boolean {
    const crossings = this.crossings(sight, sight.pixelOf(point));
    return crossings[0] !== least(crossings, sight.gapFrom(point));
  }

  /**
   * Its point under a pixel, or else the nearest in the picture, of those that are `allowed`. A handle that was
   * taken from `behind` stays on its own side.
   */
  under(
    sight: Sight,
    pixel: number[],
    last: number[],
    behind: boolean,
    allowed: (point: number[]) => boolean,
  ): number[] | undefined {
    const gapTo = sight.gapFrom(last);
    const crossings = this.crossings(sight, pixel).filter(allowed);
    if (crossings.length) return behind ? least(crossings, gapTo) : crossings[0];
    let best: number[] | undefined;
    let lowest = Infinity;
    for (const piece of this.pieces)
      piece.visitEdges(sight, pixel, (point, pixels) => {
        const cost = pixels + LOYALTY * gapTo(point);
        if (cost < lowest && allowed(point)) [best, lowest] = [point, cost];
        return lowest;
      });
    return best;
  }
}
