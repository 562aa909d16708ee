import { distance, normalize } from 'gl-matrix/esm/vec3.js';
import { inverse } from '../math/inverse.js';
import { transformPoint, type Matrix } from '../math/matrices.js';
import { addScaled, mix } from '../math/vectors.js';
import type { Placement } from './placement.js';
import type { Pointer } from './pointers.js';
import { forwardOf, originOf, poseOf, turned } from './poses.js';
import { SurfaceFinder } from './surfaces.js';

/** A drag toward the horizon takes it no further than this many times as far as it was. */
const MAX_SLIDE = 4;
/** Of two hands that are closer than this many metres across the room, the line between them says little. */
const LEAST_SPAN = 0.05;

/** What a gesture can know of one frame. */
export interface Moment {
  frame: XRFrame;
  room: XRSpace;
  head: Matrix;
}

/** Moves a placement for as long as the same pointers are pressed. */
export interface Gesture {
  follow(moment: Moment): void;
  end?(): void;
}

/** The content hangs on the pointer's ray, by the point that was hit. */
export function carry(placement: Placement, pointer: Pointer): Gesture {
  const { position, matrix } = placement;
  const { hit } = pointer.press!;
  const reach = distance(originOf(pointer.pose), hit ? transformPoint(matrix, hit.point) : position);
  const grip = (): number[] => addScaled(originOf(pointer.pose), forwardOf(pointer.pose), reach);
  const offset = addScaled(position, grip(), -1);
  return { follow: () => void (placement.position = addScaled(grip(), offset, 1)) };
}

/**
 * The content's foot follows a ray that is fixed to the pointer, onto whatever surface that meets. The pointer's own ray
 * would pass through the content and meet what is behind it.
 */
export function slide(placement: Placement, pointer: Pointer, session: XRSession): Gesture {
  const toFoot = transformPoint(inverse(pointer.pose)!, placement.position);
  const direction = normalize([], toFoot) as number[];
  const surfaces = new SurfaceFinder(session, pointer.source.targetRaySpace, direction);
  return {
    follow({ frame, room }) {
      const [origin, way] = [originOf(pointer.pose), turned(pointer.pose, toFoot)];
      const found = surfaces.pointIn(frame, room);
      // Past what the device has seen, the surface is taken to go on.
      const share = placement.isOnSurface ? (placement.position[1] - origin[1]) / way[1] : 1;
      placement.isOnSurface ||= !!found;
      if (found) placement.position = found;
      else if (share > 0 && share < MAX_SLIDE) placement.position = addScaled(origin, way, share);
    },
    end: () => surfaces.stop(),
  };
}

/** A finger's place on the screen, laid flat so that a twist turns about the upright; or a hand's place in the room. */
function placeOf({ source, pose }: Pointer, { frame, room, head }: Moment): number[] {
  if (source.targetRayMode === 'screen') {
    const [x, y, z] = turned(inverse(head)!, forwardOf(pose));
    return [x / -z, 0, y / z];
  }
  // The ray of a look and a pinch starts at the eyes.
  const grip = source.targetRayMode !== 'tracked-pointer' && source.gripSpace;
  const hand = grip && frame.getPose(grip, room);
  return originOf(hand ? poseOf(hand.transform) : pose);
}

/** Two pointers scale by their distance and turn by their line. Hands also carry what stands on nothing. */
export function stretch(placement: Placement, pointers: Pointer[], start: Moment): Gesture {
  const { position, turn, zoom } = placement;
  const measure = (moment: Moment) => {
    const [a, b] = pointers.map((pointer) => placeOf(pointer, moment));
    const [x, , z] = addScaled(b, a, -1);
    return {
      middle: mix(a, b, 0.5),
      gap: distance(a, b),
      span: Math.hypot(x, z),
      heading: Math.atan2(-z, x),
    };
  };
  const first = measure(start);
  const carries = !placement.isOnSurface && pointers[0].source.targetRayMode !== 'screen';
  return {
    follow(moment) {
      const now = measure(moment);
      if (first.gap) placement.zoom = (zoom * now.gap) / first.gap;
      if (Math.min(first.span, now.span) > LEAST_SPAN) placement.turn = turn + now.heading - first.heading;
      if (carries) placement.position = addScaled(position, addScaled(now.middle, first.middle, -1), 1);
    },
  };
}
