import { distance, dot, normalize, subtract } from 'gl-matrix/esm/vec3.js';
import { addScaled, clamp } from '../math/vectors.js';
import { cameraAxes, type Camera, type CameraPose } from '../scene/camera.js';

/** Just short of straight up or down, where the picture would spin. */
const MAX_ELEVATION = 1.57;
/** How far zooming goes, as a power of e. */
const MAX_ZOOM = 7;

/** The reader's orbit, pan and zoom. They are offsets, so the camera's attributes and formulas still apply. */
export class CameraOffsets {
  private yaw = 0;
  private pitch = 0;
  private zoomed = 0;
  private shift = [0, 0, 0];

  /** Takes a drag in heights of the canvas. */
  orbit(x: number, y: number): void {
    this.yaw -= x * Math.PI;
    this.pitch += y * Math.PI;
  }

  /** Takes a drag in heights of the canvas, and keeps the target's plane under the pointer. */
  pan(x: number, y: number, { view, projection, eye, target }: Camera): void {
    const span = (2 * (projection[11] ? distance(eye, target) : 1)) / projection[5];
    this.shift = this.shift.map((part, k) => part + (view[k * 4 + 1] * y - view[k * 4] * x) * span);
  }

  /** Multiplies the distance by e to this power. */
  zoom(amount: number): void {
    this.zoomed = clamp(this.zoomed + amount, -MAX_ZOOM, MAX_ZOOM);
  }

  /** Drops the pan and the zoom. */
  recentre(): void {
    this.shift = [0, 0, 0];
    this.zoomed = 0;
  }

  apply({ eye, target, up }: CameraPose, leftHanded: boolean): CameraPose {
    const { sin, cos } = Math;
    const [right, above, back] = cameraAxes(subtract([], eye, target) as number[], up, leftHanded);
    const pole = normalize([], up) as number[];
    const start = Math.atan2(dot(back, pole), dot(above, pole));
    const elevation = clamp(start + this.pitch, -MAX_ELEVATION, MAX_ELEVATION);
    this.pitch = elevation - start;
    const away = distance(eye, target) * Math.exp(this.zoomed);
    const pivot = addScaled(target, this.shift, 1);
    eye = pivot.map((part, k) => {
      const level = (cos(start) * back[k] - sin(start) * above[k]) * cos(this.yaw) + right[k] * sin(this.yaw);
      return part + (level * cos(elevation) + pole[k] * sin(elevation)) * away;
    });
    return { eye, target: pivot, up };
  }
}
