import { distance } from 'gl-matrix/esm/vec3.js';
import { transformPoint } from '../math/matrices.js';
import { addScaled } from '../math/vectors.js';
import type { Camera } from '../scene/camera.js';
import { GESTURE_MS } from './content.js';
import { inWorld, pointAt } from './sight.js';
import type { Spot } from './steering.js';

/** Fingers wander this far over the picture, from -1 to 1, and still mean the same point. */
const WANDER = 0.05;

/** What one gesture zooms toward. A pinch has many events, and a ray for each would make a large model stutter. */
export class Aim {
  /** A point on the line of sight, and whether a surface is there. */
  private held?: { point: number[]; isHit: boolean };
  private usedAt = -Infinity;

  /** The depth of the surface at a spot. `find` runs only for a new gesture, or another line of sight. */
  depthAt(camera: Camera, spot: Spot, find: () => number | undefined): number | undefined {
    const goesOn = performance.now() - this.usedAt < GESTURE_MS && this.isAt(camera, spot);
    if (!goesOn) this.take(camera, spot, find());
    this.usedAt = performance.now();
    return this.held!.isHit ? -transformPoint(camera.view, this.held!.point)[2] : undefined;
  }

  take(camera: Camera, spot: Spot, depth?: number): void {
    const way = inWorld(camera, pointAt(camera, spot, depth ?? distance(camera.eye, camera.target)));
    this.held = { point: addScaled(camera.eye, way, 1), isHit: depth !== undefined };
  }

  private isAt({ view, projection }: Camera, spot: Spot): boolean {
    const inView = transformPoint(view, this.held!.point);
    const [x, y] = transformPoint(projection, inView);
    return inView[2] < 0 && Math.hypot(x - spot[0], y - spot[1]) < WANDER;
  }
}
