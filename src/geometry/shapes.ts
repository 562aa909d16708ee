import type { Geometry } from './geometry.js';
import { tessellate, type Patch } from './patches.js';
import { cos, disc, faces, lathe, sin, type Edge } from './profiles.js';

export type Shape =
  | 'cube'
  | 'sphere'
  | 'plane'
  | 'triangle'
  | 'circle'
  | 'pyramid'
  | 'cylinder'
  | 'cone'
  | 'torus'
  | 'icosahedron';

export type ShapeBuilder = (across?: number, along?: number) => Geometry;

const base = () => faces(1, [-0.5, -0.5, 1], [-0.5, 0.5, 1]);

/** A shape with straight edges, where one number of segments counts both ways. */
const flat =
  (patches: () => Patch[]) =>
  (across = 1, along = across) =>
    tessellate(whole(across, 1), whole(along, 1), patches());

const convex =
  (build: ShapeBuilder): ShapeBuilder =>
  (...segments) => ({ ...build(...segments), convex: true });

const whole = (segments: number, least: number) => Math.max(Math.round(segments), least);

/**
 * The built-in shapes, each touching the unit cube round the origin. Every flat face shows the upright
 * image; a round side is wrapped in it, with its middle toward +z. `across` counts segments from left to right
 * or round the axis, and `along` from bottom to top.
 */
export const shapes: Record<Shape, ShapeBuilder> = {
  cube: convex(
    flat(() => [
      ...faces(4, [-0.5, 0.5, 1], [0.5, 0.5, 1]),
      ...faces(1, [0.5, 0.5, 1], [0.5, -0.5, 1]),
      ...base(),
    ]),
  ),
  sphere: convex((across, along = across) =>
    tessellate(whole(across ?? 48, 3), whole(along ?? 24, 2), [
      lathe((v) => [-cos(v / 2) / 2, sin(v / 2) / 2, -cos(v / 2), sin(v / 2)]),
    ]),
  ),
  plane: flat(() => faces(1, [-0.5, 0, 1], [0.5, 0, 1])),
  triangle: flat(() => faces(1, [-0.5, 0, 1], [0.5, 0, 0])),
  circle: (across = 48, along = 1) => tessellate(whole(across, 3), whole(along, 1), [disc(0)]),
  pyramid: convex(flat(() => [...faces(4, [-0.5, 0.5, 1], [0.5, 0, 0]), ...base()])),
  cylinder: convex((across = 48, along = 1) =>
    tessellate(whole(across, 3), whole(along, 1), [lathe((v) => [v - 0.5, 0.5, 0, 1]), disc(1), disc(-1)]),
  ),
  // With a single ring, the shading and the image would zigzag toward the tip.
  cone: convex((across = 48, along = 8) =>
    tessellate(whole(across, 3), whole(along, 1), [lathe((v) => [v - 0.5, (1 - v) / 2, 1, 2]), disc(-1)]),
  ),
  torus: (across, along = across) =>
    tessellate(whole(across ?? 48, 3), whole(along ?? 24, 3), [
      lathe((v) => [-0.15 * sin(v), 0.35 - 0.15 * cos(v), -sin(v), -cos(v)]),
    ]),
  icosahedron: convex(() => {
    // Two poles, and between them two pentagons that are half a turn apart.
    const radius = Math.sqrt(0.2);
    const side = (y: number): Edge => [y, radius * cos(0.1), 2 * radius * sin(0.1)];
    return tessellate(1, 1, [
      ...faces(5, side(radius / 2), [0.5, 0, 0], 0.5),
      ...faces(5, [-radius / 2, radius, 0], side(radius / 2), 0.5),
      ...faces(5, side(-radius / 2), [radius / 2, radius, 0]),
      ...faces(5, [-0.5, 0, 0], side(-radius / 2)),
    ]);
  }),
};
