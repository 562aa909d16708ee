import { clamp } from '../../math/vectors.js';
import type { Corner, Facet } from './facets.js';
import { Outline, type Lattice } from './outline.js';
import { hex } from './xml.js';

// SVG has no triangle with a colour at each corner. So a surface is cut along the lines where its colour passes a
// step, like a contour map, and all that lies between the same steps becomes one path.

/** The steps of brightness, in 255ths. Those of hue are twice as large. */
const FINEST = 2.5;
const COARSEST = 12;
/** Steps widen until about this many cuts are left, and one more for every third facet. Each takes some 25 bytes. */
const CUTS = 12_000;
/** A facet that is smaller than this each way, in CSS pixels, is not cut. */
const SMALL = 1;
/** Keeps greys and round colours off the steps. */
const OFFSET = 256.487;
const SIZE = 5;

/** Brightness and two measures of hue, in steps of 1. */
const measuresOf = (corner: Corner): number[] => [
  (corner[2] + corner[3] + corner[4]) / 3,
  (corner[2] - corner[4]) / 4,
  (2 * corner[3] - corner[2] - corner[4]) / 6,
];

const colorFrom = ([light, warmth, green]: number[]): number[] => [
  light + 2 * warmth - green,
  light + 2 * green,
  light - 2 * warmth - green,
];

/** x y and the three measures of each corner, end to end. */
function flatten(facet: Facet, step: number): number[] {
  const flat = [];
  for (const corner of facet) {
    const measures = measuresOf(corner);
    flat.push(
      corner[0],
      corner[1],
      measures[0] / step + OFFSET,
      measures[1] / step + OFFSET,
      measures[2] / step + OFFSET,
    );
  }
  return flat;
}

function spanOf(flat: number[], part: number): number[] {
  let least = flat[part];
  let most = least;
  for (let at = part + SIZE; at < flat.length; at += SIZE) {
    if (flat[at] < least) least = flat[at];
    else if (flat[at] > most) most = flat[at];
  }
  return [least, most];
}

function rangeOf(flat: number[], part: number): number {
  const span = spanOf(flat, part);
  return span[1] - span[0];
}

const isSmall = (flat: number[]): boolean => rangeOf(flat, 0) < SMALL && rangeOf(flat, 1) < SMALL;

/** Parts a polygon where one of its numbers passes a level: what is below, and what is above. */
function cut(flat: number[], part: number, level: number): number[][] {
  const sides: number[][] = [[], []];
  for (let at = 0, last = flat.length - SIZE; at < flat.length; last = at, at += SIZE) {
    const isAbove = flat[at + part] >= level;
    if (isAbove !== flat[last + part] >= level) {
      const share = (level - flat[last + part]) / (flat[at + part] - flat[last + part]);
      for (let k = 0; k < SIZE; k++) {
        const value = flat[last + k] + (flat[at + k] - flat[last + k]) * share;
        sides[0].push(value);
        sides[1].push(value);
      }
    }
    for (let k = 0; k < SIZE; k++) sides[+isAbove].push(flat[at + k]);
  }
  return sides;
}

/** The colours of a whole figure. A band has the mean colour of all that is in it, so an even face keeps its own. */
export class Palette {
  private readonly step: number;
  /** By band: the sums of the three measures, and of their weights. */
  private readonly sums = new Map<number, number[]>();

  constructor(
    facets: Facet[],
    private readonly lattice: Lattice,
  ) {
    let levels = 0;
    for (const facet of facets) {
      const flat = flatten(facet, 1);
      if (!isSmall(flat)) levels += rangeOf(flat, 2) + rangeOf(flat, 3) + rangeOf(flat, 4);
    }
    this.step = clamp(levels / (CUTS + facets.length / 3), FINEST, COARSEST);
  }

  /** The outline of each band in some facets. */
  bandsOf(facets: Facet[]): Map<number, Outline> {
    const bands = new Map<number, Outline>();
    const slice = (flat: number[], part: number): void => {
      if (part === SIZE) return this.add(bands, flat);
      const span = spanOf(flat, part);
      for (let level = Math.floor(span[0]) + 1; level < span[1]; level++) {
        const sides = cut(flat, part, level);
        slice(sides[0], part + 1);
        flat = sides[1];
      }
      slice(flat, part + 1);
    };
    for (const facet of facets) {
      const flat = flatten(facet, this.step);
      slice(flat, isSmall(flat) ? SIZE : 2);
    }
    return bands;
  }

  /** Ask only once all bands are made. */
  colorOf(band: number): string {
    const sum = this.sums.get(band)!;
    return hex(colorFrom(sum.map((part) => (part / sum[3] - OFFSET) * this.step)));
  }

  private add(bands: Map<number, Outline>, flat: number[]): void {
    const means = [0, 0, 0];
    for (let at = 0; at < flat.length; at += SIZE)
      for (let k = 0; k < 3; k++) means[k] += (flat[at + 2 + k] * SIZE) / flat.length;
    const band = (means[0] << 20) | (means[1] << 10) | means[2];
    const weight = rangeOf(flat, 0) * rangeOf(flat, 1) + 1e-9;
    let sum = this.sums.get(band);
    if (!sum) this.sums.set(band, (sum = [0, 0, 0, 0]));
    for (let k = 0; k < 3; k++) sum[k] += means[k] * weight;
    sum[3] += weight;
    let outline = bands.get(band);
    if (!outline) bands.set(band, (outline = new Outline(this.lattice)));
    outline.add(flat, SIZE);
  }
}
