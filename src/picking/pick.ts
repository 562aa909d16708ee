import { tagOf, type GlElement } from '../elements/element.js';
import type { TagHit } from '../elements/slots.js';
import type { Viewport } from '../elements/viewport.js';
import { cast, type RayHit } from './cast.js';
import { rayThrough } from './ray.js';

/** What a scene or view shows at a point, in CSS pixels from its picture's top left. */
export function hitAt(viewport: Viewport, x: number, y: number): RayHit | undefined {
  if (!viewport.cameraNow()) return;
  const { width, height } = viewport.box;
  if (!(x >= 0 && y >= 0 && x < width && y < height)) return;
  const { scene, camera } = viewport.renderView();
  const ray = rayThrough(camera, [(2 * x) / width - 1, 1 - (2 * y) / height], [width, height]);
  return ray && cast(scene, ray);
}

export function inPageTerms({ mesh, index, point, normal, uv }: RayHit): TagHit<GlElement> {
  return {
    element: tagOf(mesh)!,
    index: mesh.copies?.valueAt('i', index) ?? index,
    point,
    normal,
    uv: uv ?? null,
  };
}

export function pick(viewport: Viewport, x: number, y: number): TagHit<GlElement> | null {
  const hit = hitAt(viewport, x, y);
  return hit ? inPageTerms(hit) : null;
}
