import { distance } from 'gl-matrix/esm/vec3.js';
import { product, type Matrix } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';
import type { ShaderChunk } from '../render/shader-chunk.js';
import type { Camera } from '../scene/camera.js';
import { showsDepth } from '../scene/depth-range.js';
import type { MeshNode, ViewNode } from '../scene/nodes.js';

/** How a `<gl-view>` sets a scene up to be seen from outside. */
export interface Staging {
  /** The scene's own camera. */
  inside: Camera;
  /** The view's camera, which stands in the space that is shown. */
  outside: Camera;
  /** From world space to the space that is shown. */
  matrix: Matrix;
  /** From 0 in view space to 1 in NDC. */
  divided: number;
  /** 1, or -1 where the z axis of the space that is shown runs against the view's own. */
  zAxis: number;
  /** A plane in world space, behind which nothing is shown. */
  cut?: number[];
  /** What helpers in world space must be drawn with. */
  chunks: ShaderChunk[];
}

/** By the node of a view, for the picture being drawn. */
export const stagings = new WeakMap<ViewNode, Staging>();

/** The camera with near and far planes that were fitted to the meshes let out, so that they do not cut helpers off. */
export function roomyCamera({ camera, viewNode, scene }: RenderView): Camera | undefined {
  const values = { ...scene.root!.values, ...viewNode.values };
  if (stagings.has(viewNode) || values.projectionMatrix || showsDepth(scene)) return;
  const away = distance(camera.eye, camera.target);
  const projection = camera.projection.slice();
  const perspective = projection[11];
  const near = values.near ? camera.near : Math.min(camera.near, perspective ? away / 20 : -4 * away);
  const far = values.far ? camera.far : Math.max(camera.far, 6 * away);
  projection[10] = (perspective ? far + near : 2) / (near - far);
  projection[14] = (perspective ? 2 * far * near : far + near) / (near - far);
  return { ...camera, near, far, projection, viewProjection: product(projection, camera.view) };
}

/** The words of a node's `show` attribute. */
export const helpersOf = (node: MeshNode | ViewNode): string[] => node.values.show ?? [];
