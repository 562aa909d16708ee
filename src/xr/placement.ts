import { fromYRotation } from 'gl-matrix/esm/mat4.js';
import { identity, product, scaling, translation, type Matrix } from '../math/matrices.js';
import { addScaled, clamp } from '../math/vectors.js';
import type { Content } from './content.js';
import { aheadAt, forwardOf, headingOf, originOf } from './poses.js';

// Lengths are in metres.

/** The longest side of what is shown in VR, how far ahead its middle is, and how far below the eyes. */
const IN_REACH = { size: 0.6, ahead: 0.9, below: 0.35 };
/** The longest side of what has no true size in AR. */
const ON_TABLE = 0.4;
/** Anything smaller could not be found at its true size, and anything larger not be seen whole. */
const TRUE_SIZES = [0.005, 30];
/** Between the reader and what they have not yet put on a surface. */
const CLEARANCE = 0.3;
const MAX_ZOOM = 20;
/** Within this factor of its true size, it snaps to that. */
const SNAP = 1.08;

/** Where the content stands in the room. It stays upright. */
export class Placement {
  /** Of the pivot. */
  position = [0, 0, 0];
  /** About the upright, in radians. */
  turn = 0;
  isOnSurface = false;
  readonly isTrueSize: boolean;
  /** Whether the reader stands in it. It then cannot be moved, which would make them dizzy. */
  readonly surrounds: boolean;
  private readonly pivot: number[];
  private readonly firstScale: number;
  private askedZoom = 1;

  constructor(
    readonly content: Content,
    private readonly isAr: boolean,
  ) {
    const { size, metresPerUnit = NaN, within } = content;
    const trueSize = size * metresPerUnit;
    this.surrounds = !isAr && !!within;
    this.isTrueSize = isAr && trueSize >= TRUE_SIZES[0] && trueSize <= TRUE_SIZES[1];
    this.pivot = this.surrounds ? within!.eye : isAr ? content.foot : content.middle;
    if (this.surrounds || this.isTrueSize) this.firstScale = metresPerUnit || 1;
    else this.firstScale = (isAr ? ON_TABLE : IN_REACH.size) / size;
  }

  /** The factor by which the reader has scaled it. */
  get zoom(): number {
    return this.askedZoom;
  }

  set zoom(factor: number) {
    this.askedZoom = clamp(factor, 1 / MAX_ZOOM, MAX_ZOOM);
  }

  get shownZoom(): number {
    const { zoom } = this;
    return this.isTrueSize && zoom < SNAP && zoom > 1 / SNAP ? 1 : zoom;
  }

  /** Metres for each unit of the scene. */
  get scale(): number {
    return this.firstScale * this.shownZoom;
  }

  /** From the scene to the room. */
  get matrix(): Matrix {
    const { scale } = this;
    return product(
      translation(this.position),
      fromYRotation(identity(), this.turn) as Matrix,
      scaling([scale, scale, scale]),
      this.content.upright,
      translation(this.pivot.map((part) => -part)),
    );
  }

  /** Puts it in the air before a head, or around it. */
  face(head: Matrix): void {
    const eyes = originOf(head);
    const size = this.content.size * this.scale;
    this.turn = headingOf(head);
    this.isOnSurface = false;
    if (this.surrounds) this.position = eyes;
    else if (this.isAr) {
      const { middle, foot } = this.content;
      this.position = addScaled(eyes, forwardOf(head), CLEARANCE + 2 * size);
      this.position[1] -= Math.hypot(...addScaled(middle, foot, -1)) * this.scale;
    } else {
      this.position = addScaled(eyes, aheadAt(this.turn), IN_REACH.ahead);
      this.position[1] -= IN_REACH.below;
    }
  }

  /** Stands it on a surface that a head looks at. What is large goes further off, so that the reader is not inside it. */
  standOn(point: number[], head: Matrix): void {
    const [x, , z] = addScaled(point, originOf(head), -1);
    const lacking = this.content.size * this.scale * Math.SQRT1_2 - Math.hypot(x, z);
    this.turn = headingOf(head);
    this.position = addScaled(point, aheadAt(this.turn), Math.max(0, lacking));
    this.isOnSurface = true;
  }
}
