import { distance } from 'gl-matrix/esm/vec3.js';
import { tagOf } from '../elements/element.js';
import { shapes } from '../geometry/shapes.js';
import {
  product,
  projectionOf,
  scaling,
  transformPoint,
  translation,
  type Matrix,
} from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import { cast, type RayHit } from '../picking/cast.js';
import { inPageTerms } from '../picking/pick.js';
import { rayThrough } from '../picking/ray.js';
import type { Scene } from '../scene/scene.js';
import { Pen, type Style } from '../sketch/pen.js';
import { sceneCamera } from './cameras.js';
import type { Placement } from './placement.js';
import type { Pointer } from './pointers.js';
import { forwardOf, originOf } from './poses.js';
import { Rationed } from './rationed.js';

/** A ray is cast through the middle of a picture of a right angle. So few pixels let a hand hit lines and points. */
const LENS = projectionOf([-1, 1, -1, 1], 1, 2, true);
const PIXELS = [400, 400];

/** In metres, where it meets nothing. */
const RAY_LENGTH = 1;
/** Of its distance. */
const DOT_SIZE = 0.02;
const RAY: Style = { color: [0.23, 0.46, 0.84], width: 2, onTop: true };
const DOT = shapes.sphere(12, 6);

export function hitAlong(scene: Scene, placement: Placement, pose: Matrix): RayHit | undefined {
  const ray = rayThrough(sceneCamera(scene, placement, pose, LENS), [0, 0], PIXELS);
  return ray && cast(scene, ray);
}

/** Sends a mesh the click that it would get on the page. */
export function click(hit: RayHit): void {
  if (!tagOf(hit.mesh)?.driver) return;
  const { element, ...found } = inPageTerms(hit);
  const event = new PointerEvent('click', { bubbles: true, cancelable: true, composed: true, detail: 1 });
  element.dispatchEvent(Object.assign(event, found));
}

/** Shows where controllers and a gaze point. A finger needs no showing. */
export class Rays {
  private readonly lengths = new Rationed<(number | undefined)[]>();

  /** In the room. */
  pen(scene: Scene, placement: Placement, pointers: Pointer[]): Pen {
    const pen = new Pen();
    const shown = pointers.filter(({ source }) => /^(tracked-pointer|gaze)$/.test(source.targetRayMode));
    const lengths = this.lengths.get(shown.length, () =>
      shown.map(({ pose }) => {
        const hit = hitAlong(scene, placement, pose);
        return hit && distance(originOf(pose), transformPoint(placement.matrix, hit.point));
      }),
    );
    shown.forEach(({ source, pose }, k) => {
      const length = lengths[k];
      const end = addScaled(originOf(pose), forwardOf(pose), length ?? RAY_LENGTH);
      if (source.targetRayMode !== 'gaze') pen.line([originOf(pose), end], RAY);
      if (length) pen.shape(DOT, product(translation(end), scaling(Array(3).fill(length * DOT_SIZE))), RAY);
    });
    return pen;
  }
}
