import { distance, subtract } from 'gl-matrix/esm/vec3.js';
import type { Box } from '../math/bounds.js';
import { addScaled, clamp, mix } from '../math/vectors.js';
import type { Camera } from '../scene/camera.js';
import { Aim } from './aim.js';
import { Content, exitOf, radiusOf } from './content.js';
import type { Offsets } from './offsets.js';
import { distanceRange, including, type Range } from './ranges.js';
import { depthAt, inWorld, pointAt } from './sight.js';
import type { Moves, Spot, Steering } from './steering.js';

/** Unless the author says, the eye comes as near as this share of the content's radius. */
const NEAREST = 1 / 100;
/** It goes this many times as far as it began, or as the content needs. */
const FARTHEST = 8;
/** The pivot may leave the content by this share of the way from the picture's middle to its nearer edge. */
const SLACK = 0.8;
/** Zooming heads for a point at most this many times as deep as the pivot, so that a far wall does not make it leap. */
const LEAD = 3;
const GLIDE_SECONDS = 0.35;

/** How things stand before a move. */
interface Standing {
  camera: Camera;
  /** From the eye to the pivot. */
  away: number;
  box: Box;
  range: Range;
  /** Whether the range is the author's, which holds for the pivot whatever lies before or behind it. */
  isStrict: boolean;
}

/** A camera that goes round a pivot, and is kept where the content can be found. */
export class Orbit implements Moves {
  private readonly content: Content;
  private readonly aim = new Aim();

  constructor(private readonly steering: Steering) {
    this.content = new Content(steering.viewport);
  }

  /** A drag of the picture's height is half a turn. */
  anglesOf(from: Spot, to: Spot): number[] {
    const { width, height } = this.steering.viewport.box;
    return [((from[0] - to[0]) * width) / height, from[1] - to[1]].map((way) => (way * Math.PI) / 2);
  }

  /** Keeps the pivot's plane under the pointer. */
  pan(from: Spot, to: Spot): void {
    this.steering.steer((offsets) => {
      const standing = this.standing(offsets);
      const [start, end] = [from, to].map((spot) => pointAt(standing.camera, spot, standing.away));
      this.move(offsets, standing, subtract([], start, end) as number[], standing.away);
    });
  }

  /** Scales the camera about a point on the line of sight through the spot. */
  zoom(factor: number, spot: Spot): void {
    this.steering.steer((offsets) => {
      const standing = this.standing(offsets);
      const { camera, away, range, isStrict } = standing;
      const goal = camera.projection[11] ? this.goalAt(spot, standing, factor < 1) : away;
      const depth = clamp(goal, factor < 1 ? 0 : away / LEAD, away * LEAD);
      factor = clamp(factor, ...including([range[0] / (isStrict ? away : goal), range[1] / away], 1));
      // The pivot goes ahead toward a goal that lies far behind it, or the steps would shrink to nothing.
      const ahead = factor < 1 && !isStrict ? Math.min(away / factor, (goal * factor) / LEAD, range[1]) : 0;
      const next = Math.max(away * factor, ahead);
      const [x, y, z] = pointAt(camera, spot, depth).map((part) => part * (1 - factor));
      this.move(offsets, standing, [x, y, z + away - next], next);
    });
  }

  /** Slides sideways until the point at a spot is in the middle, and makes it the pivot. */
  focus(spot: Spot): boolean {
    const { steering } = this;
    const { viewport } = steering;
    const camera = viewport.cameraNow()!;
    const depth = depthAt(viewport, spot);
    if (depth === undefined) return false;
    steering.glideFrom(camera, GLIDE_SECONDS, (share) => share && viewport.controls.announce());
    steering.steer((offsets) => {
      const { away, range } = this.standing(offsets);
      const [x, y] = pointAt(camera, spot, depth);
      offsets.shift = addScaled(offsets.shift, inWorld(camera, [x, y, away - depth]), 1);
      if (camera.projection[11]) offsets.retreat *= clamp(depth, ...including(range, away)) / away;
    });
    return true;
  }

  private standing({ shift, retreat }: Offsets): Standing {
    const { viewport } = this.steering;
    const { node } = viewport.element;
    const camera = viewport.cameraNow()!;
    const away = distance(camera.eye, camera.target);
    const opening = away / retreat;
    const box = this.content.boxWith(addScaled(camera.target, shift, -1), opening);
    const radius = radiusOf(box) || opening;
    const own = distanceRange(node);
    // The author's planes must not cut all away.
    const near = camera.projection[11] && (node.values.near || node.values.frustum) ? camera.near : 0;
    const far = node.values.far ? camera.far : Infinity;
    const [least, most] = own ?? [
      Math.max(near * 1.1, Math.min(radius, opening) * NEAREST),
      Math.min(far, Math.max(opening, radius / camera.tangent!) * FARTHEST),
    ];
    return { camera, away, box, range: including([least || opening / 1e6, most], opening), isStrict: !!own };
  }

  /** The depth that zooming heads for: the surface at a spot, or else some way into the content. */
  private goalAt(spot: Spot, { camera, away, box, range, isStrict }: Standing, inward: boolean): number {
    const { viewport } = this.steering;
    const depth = this.aim.depthAt(camera, spot, () => depthAt(viewport, spot));
    if (depth === undefined) {
      const exit = exitOf(box, camera.eye, inWorld(camera, pointAt(camera, spot, 1)));
      return Math.max(away, Math.min(exit, radiusOf(box) / 2));
    }
    // A surface that has been reached is passed, if there is something to see behind it.
    const reached = range[0] * 1.01;
    const behind = inward && !isStrict && depth < reached && depthAt(viewport, spot, reached);
    if (behind) this.aim.take(camera, spot, behind);
    return behind || depth;
  }

  /** Moves the pivot by a way in view space, as far as the content stays in sight, and the eye to a distance from it. */
  private move(offsets: Offsets, { camera, away, box }: Standing, way: number[], next: number): void {
    const wanted = addScaled(camera.target, inWorld(camera, way), 1);
    const nearestTo = (point: number[]): number[] => point.map((part, k) => clamp(part, box[k], box[k + 3]));
    const [middle, corner] = [0, 1].map((at) => pointAt(camera, [at, at], away));
    const edge = Math.min(...[0, 1].map((k) => Math.abs(corner[k] - middle[k])));
    // One that is farther out already, as on a stray point, is not pulled in with a jerk.
    const slack = (Math.max(SLACK * edge, distance(camera.target, nearestTo(camera.target))) * next) / away;
    const nearest = nearestTo(wanted);
    const pivot = mix(nearest, wanted, Math.min(1, slack / distance(nearest, wanted)));
    offsets.shift = addScaled(offsets.shift, subtract([], pivot, camera.target), 1);
    offsets.retreat *= next / away;
  }
}
