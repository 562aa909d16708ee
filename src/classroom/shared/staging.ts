import { distance } from 'gl-matrix/esm/vec3.js';
import { elementOf } from '../../elements/element.js';
import type { Frame, ShaderPart } from '../../render/frame.js';
import type { Camera } from '../../scene/camera.js';
import type { SceneNode } from '../../scene/node.js';
import { product, type Matrix } from './matrices.js';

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
  /** What helpers in world space must be drawn with. */
  shaderParts: ShaderPart[];
}

/** By the node of a view, for the shot being drawn. */
export const stagings = new WeakMap<SceneNode, Staging>();

/** Lets out near and far planes that were fitted to the meshes, so that they do not cut helpers off. */
export function makeRoom(frame: Frame): void {
  const { camera, view } = frame;
  const values = { ...elementOf(view)?.scene?.node.values, ...view.values };
  const showsDepth = [...frame.content.batches.values()].some(({ material }) => material.shading === 'depth');
  if (stagings.has(view) || values.projectionMatrix || showsDepth) return;
  const away = distance(camera.eye, camera.target);
  const projection = camera.projection.slice();
  const perspective = projection[11];
  const near = values.near ? camera.near : Math.min(camera.near, perspective ? away / 20 : -4 * away);
  const far = values.far ? camera.far : Math.max(camera.far, 6 * away);
  projection[10] = (perspective ? far + near : 2) / (near - far);
  projection[14] = (perspective ? 2 * far * near : far + near) / (near - far);
  frame.camera = {
    ...camera,
    near,
    far,
    projection,
    clip: Float64Array.from(product(projection, camera.view)),
  };
}

/** The words of a node's `show` attribute. */
export const helpersOf = (node: SceneNode): string[] => (node.values.show as string[] | undefined) ?? [];
