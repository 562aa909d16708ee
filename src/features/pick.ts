import { elementOf } from '../elements/element.js';
import type { GlMesh } from '../elements/mesh.js';
import type { Hit } from '../elements/scene.js';
import type { GlViewer } from '../elements/viewer.js';
import { cast } from './pick/cast.js';
import { rayThrough } from './pick/ray.js';

/** What a scene or view shows at a point, in CSS pixels from its picture's top left. */
export function pick(viewer: GlViewer, x: number, y: number): Hit | null {
  if (!viewer.cameraNow()) return null;
  const { width, height } = viewer.box;
  if (!(x >= 0 && y >= 0 && x < width && y < height)) return null;
  const { content, camera } = viewer.shot();
  const ray = rayThrough(camera, [(2 * x) / width - 1, 1 - (2 * y) / height], [width, height]);
  const strike = ray && cast(content, ray);
  if (!strike) return null;
  const { node, copy, point, normal, uv = null } = strike;
  return { element: elementOf(node) as GlMesh, index: copy, point, normal, uv };
}
