import { distance } from 'gl-matrix/esm/vec3.js';
import { LINES, type Geometry } from '../geometry/geometry.js';
import { shapes } from '../geometry/shapes.js';
import { boundsOf } from '../math/bounds.js';
import { writeSpan } from '../math/span.js';
import { mix } from '../math/vectors.js';
import type { Clip } from '../scene/clip.js';

/** Marks in one style object are drawn together. */
export interface Style {
  /** r g b, or r g b a. */
  color: number[];
  /** In CSS pixels. 0 is the device's thinnest line. */
  width?: number;
  /** Shows through whatever covers it. */
  onTop?: boolean;
  /** That of the mesh which it lies on. */
  clip?: Clip;
}

/** One geometry, drawn with each of some matrices. */
export interface Stroke {
  geometry: Geometry;
  style: Style;
  matrices: number[];
}

const ends = new Float32Array([0, -0.5, 0, 0, 0.5, 0]);
const SEGMENT: Geometry = { mode: LINES, positions: ends, bounds: boundsOf(ends) };
const CONE = shapes.cone(12, 1);
const span = new Float64Array(16);

/** Collects the lines, arrows and shapes of a sketch. */
export class Pen {
  readonly strokes: Stroke[] = [];
  private readonly known = new Map<Geometry, Map<Style, Stroke>>();

  shape(geometry: Geometry, matrix: ArrayLike<number>, style: Style): void {
    if (!this.known.has(geometry)) this.known.set(geometry, new Map());
    const byStyle = this.known.get(geometry)!;
    if (!byStyle.has(style)) {
      byStyle.set(style, { geometry, style, matrices: [] });
      this.strokes.push(byStyle.get(style)!);
    }
    const { matrices } = byStyle.get(style)!;
    for (let k = 0; k < 16; k++) matrices.push(matrix[k]);
  }

  /** Joins each point to the next. */
  line(points: number[][], style: Style): void {
    for (let k = 1; k < points.length; k++) this.span(SEGMENT, points[k - 1], points[k], 0, style);
  }

  /** `head` is the share of its length that the head takes. */
  arrow(from: number[], to: number[], head: number, style: Style): void {
    const neck = mix(to, from, head);
    this.span(SEGMENT, from, neck, 0, style);
    this.span(CONE, neck, to, distance(neck, to) * 0.36, style);
  }

  /** The twelve edges between the corners that `boxCorners` gives. */
  box(corners: number[][], style: Style): void {
    corners.forEach((corner, k) => {
      for (const bit of [1, 2, 4]) if (!(k & bit)) this.line([corner, corners[k | bit]], style);
    });
  }

  private span(geometry: Geometry, from: number[], to: number[], radius: number, style: Style): void {
    writeSpan(span, 0, from, to, 0, 1, radius);
    if (span.every(Number.isFinite)) this.shape(geometry, span, style);
  }
}
