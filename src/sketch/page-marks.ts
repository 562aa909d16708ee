import { distance } from 'gl-matrix/esm/vec3.js';
import { inverse } from '../math/inverse.js';
import { transformPoint, type Matrix } from '../math/matrices.js';
import { mix } from '../math/vectors.js';
import type { RenderView } from '../render/frame.js';
import type { Pen, Style } from './pen.js';

/** The strokes of each letter, as x y pairs in CSS pixels from its middle, with y up. */
const LETTERS = new Map([
  ['x', ['-4 4 4 -4', '-4 -4 4 4']],
  ['y', ['-4 5 0 -3', '4 5 -1 -6 -2 -7.5 -4 -8']],
  ['z', ['-3.5 4 3.5 4 -3.5 -4 3.5 -4']],
  ['n', ['-3.5 4 -3.5 -4', '-3.5 1.5 -1.5 3.6 1 4 3 3 3.5 1 3.5 -4']],
  ['h', ['-3.5 7 -3.5 -5', '-3.5 .5 -1.5 2.6 1 3 3 2 3.5 0 3.5 -5']],
  ['l', ['-.5 7 -.5 -3 .3 -4.6 2 -5']],
  ['v', ['-4 4 0 -4 4 4']],
  ['r', ['-2 4 -2 -4', '-2 1 0 3.4 3 4']],
]);

/** From the tip of an arrow to the middle of its letter, in CSS pixels. */
const LETTER_GAP = 12;

/** Draws marks that face the reader and keep their size, each pinned to a point of the scene. */
export class PageMarks {
  private readonly toWorld: Matrix;
  private readonly halfSize: number[];

  constructor(
    private readonly pen: Pen,
    private readonly view: RenderView,
  ) {
    this.toWorld = inverse(view.camera.viewProjection) ?? new Float64Array(16);
    this.halfSize = [view.width, view.height].map((side) => side / view.pixelRatio / 2);
  }

  /** The point at the same depth that shows so many CSS pixels to the right and up. */
  beside(point: number[], right: number, up: number): number[] {
    const [x, y, z] = transformPoint(this.view.camera.viewProjection, point);
    return transformPoint(this.toWorld, [x + right / this.halfSize[0], y + up / this.halfSize[1], z]);
  }

  /** The length of one CSS pixel at a point. */
  pixelAt(point: number[]): number {
    return distance(point, this.beside(point, 0, 1));
  }

  ring(point: number[], radius: number, style: Style): void {
    const angles = [...Array(25).keys()].map((k) => (k * Math.PI) / 12);
    this.pen.line(
      angles.map((angle) => this.beside(point, radius * Math.cos(angle), radius * Math.sin(angle))),
      style,
    );
  }

  /** The last point on the way between two that leaves room for a letter inside the picture. */
  lastInside(from: number[], to: number[]): number[] {
    const fits = (point: number[]): boolean => {
      const place = transformPoint(this.view.camera.viewProjection, point);
      return this.halfSize.every((half, k) => Math.abs(place[k]) * half < half - 2 * LETTER_GAP);
    };
    if (fits(to)) return to;
    if (!fits(from)) return mix(from, to, 0.4);
    for (let halving = 0; halving < 12; halving++) {
      const middle = mix(from, to, 0.5);
      if (fits(middle)) from = middle;
      else to = middle;
    }
    return from;
  }

  /** An arrow with a flat head. One that points at the reader is left out. */
  arrow(tail: number[], tip: number[], style: Style): void {
    const [x, y] = this.heading(tail, tip) ?? [];
    if (x === undefined) return;
    const barb = (side: number): number[] => this.beside(tip, -8 * x - side * y, -8 * y + side * x);
    this.pen.line([tail, tip, barb(2.75), barb(-2.75), tip], style);
  }

  /** Writes a letter beyond an arrow's tip, or under one that points at the reader. */
  name(letter: string, tail: number[], tip: number[], style: Style): void {
    const [x, y] = (this.heading(tail, tip) ?? [-1, -1]).map((part) => part * LETTER_GAP);
    for (const stroke of LETTERS.get(letter)!) {
      const pairs = stroke.match(/\S+ \S+/g)!.map((pair) => pair.split(' ').map(Number));
      this.pen.line(
        pairs.map(([right, up]) => this.beside(tip, x + right, y + up)),
        style,
      );
    }
  }

  /** The way from one point to another in the picture, unless they are too close there to have one. */
  private heading(tail: number[], tip: number[]): number[] | undefined {
    const [from, to] = [tail, tip].map((point) => transformPoint(this.view.camera.viewProjection, point));
    const way = this.halfSize.map((half, k) => (to[k] - from[k]) * half);
    const length = Math.hypot(...way);
    return length > 4 ? way.map((part) => part / length) : undefined;
  }
}
