import { dot, subtract } from 'gl-matrix/esm/vec3.js';
import type { Lens } from './framing.js';

/** How far from its target a camera must stand to have a point within `room`: shares of the picture, across and up. */
export function distanceToHold(point: number[], target: number[], lens: Lens, room: number[]): number {
  const offset = subtract([], point, target);
  const [x, y, z] = lens.axes.map((axis) => dot(axis, offset));
  const across = Math.max(...[x, y].map((part, k) => Math.abs(part) / (lens.tangents[k] * room[k])));
  return across + (lens.orthographic ? 0 : z);
}
