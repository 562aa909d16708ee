import type { Geometry } from '../geometry/geometry.js';
import { boundsOf } from '../math/bounds.js';
import type { Primitive } from './primitives.js';
import type { Scene } from './scene.js';

const poses = new WeakMap<Primitive, Geometry>();

/** A primitive's vertices as they are drawn now. */
export function posedGeometry(primitive: Primitive, { version }: Scene): Geometry {
  if (!primitive.posed) return primitive.geometry;
  if (poses.get(primitive)?.version !== version) {
    const positions = primitive.posed();
    poses.set(primitive, {
      ...primitive.geometry,
      positions,
      normals: undefined,
      bounds: boundsOf(positions),
      version,
    });
  }
  return poses.get(primitive)!;
}
