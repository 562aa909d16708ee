import type { ViewNode } from './nodes.js';
import { numbers } from './read.js';

/**
 * The axis nearest to a view's `up`, and 1 or -1 for the way along it.
 * A camera straight above its target has another `up` only because y cannot be one.
 */
export function upAxis(node: ViewNode): [axis: number, sign: number] {
  const up = numbers(node, 'up');
  const eye = numbers(node, 'eye');
  const [x, y, z] = numbers(node, 'target');
  if (eye && eye[0] === x && eye[1] > y && eye[2] === z) return [1, 1];
  const axis = [1, 2, 0].find((k) => Math.abs(up[k]) === Math.max(...up.map(Math.abs))) ?? 1;
  return [axis, up[axis] < 0 ? -1 : 1];
}
