import {
  GlArrow,
  GlLabel,
  GlMatrix,
  GlProbe,
  GlShader,
  GlSlider,
  GlView,
} from './elements/classroom-tags.js';
import { featureLoaders } from './elements/features.js';
import { GlGroup } from './elements/group.js';
import { GlLight } from './elements/light.js';
import { GlMesh } from './elements/mesh.js';
import { GlScene } from './elements/scene.js';
import { GlTexture } from './elements/texture.js';

export {
  GlArrow,
  GlGroup,
  GlLabel,
  GlLight,
  GlMatrix,
  GlMesh,
  GlProbe,
  GlScene,
  GlShader,
  GlSlider,
  GlTexture,
  GlView,
};
export type { NumberInput, SwitchInput, VectorInput } from './elements/attribute.js';
export type { MeshMatrices } from './elements/mesh.js';
export type { Problem } from './elements/problems.js';
export type { Hit, Stats } from './elements/scene.js';
export type { BlobOptions } from './elements/viewer.js';

/** @internal What loads only when markup first uses it. */
export const features = {
  affine: (): Promise<unknown> => import('./features/affine.js'),
  arrow: (): Promise<unknown> => import('./classroom/arrow.js'),
  carried: (): Promise<unknown> => import('./features/carried.js'),
  coplanar: (): Promise<unknown> => import('./features/coplanar.js'),
  effects: (): Promise<unknown> => import('./features/effects.js'),
  environment: (): Promise<unknown> => import('./features/environment.js'),
  finish: (): Promise<unknown> => import('./features/finish.js'),
  inputs: (): Promise<unknown> => import('./features/inputs.js'),
  label: (): Promise<unknown> => import('./classroom/label.js'),
  layers: (): Promise<unknown> => import('./features/layers.js'),
  lint: (): Promise<unknown> => import('./features/lint.js'),
  live: (): Promise<unknown> => import('./features/live.js'),
  maps: (): Promise<unknown> => import('./features/maps.js'),
  matrix: (): Promise<unknown> => import('./classroom/matrix.js'),
  model: (): Promise<unknown> => import('./features/model.js'),
  overlays: (): Promise<unknown> => import('./classroom/overlays.js'),
  pbr: (): Promise<unknown> => import('./features/pbr.js'),
  pointer: (): Promise<unknown> => import('./features/pointer.js'),
  probe: (): Promise<unknown> => import('./classroom/probe.js'),
  quaternion: (): Promise<unknown> => import('./features/quaternion.js'),
  resolution: (): Promise<unknown> => import('./features/resolution.js'),
  shader: (): Promise<unknown> => import('./classroom/shader.js'),
  shadings: (): Promise<unknown> => import('./features/shadings.js'),
  shadows: (): Promise<unknown> => import('./features/shadows.js'),
  slider: (): Promise<unknown> => import('./classroom/slider.js'),
  sorting: (): Promise<unknown> => import('./features/sorting.js'),
  stats: (): Promise<unknown> => import('./features/stats.js'),
  steady: (): Promise<unknown> => import('./features/steady.js'),
  stretch: (): Promise<unknown> => import('./features/stretch.js'),
  surface: (): Promise<unknown> => import('./features/surface.js'),
  teapot: (): Promise<unknown> => import('./features/teapot.js'),
  lamps: (): Promise<unknown> => import('./features/lamps.js'),
  shapes: (): Promise<unknown> => import('./geometry/more-shapes.js'),
  transform: (): Promise<unknown> => import('./features/transform.js'),
  vertices: (): Promise<unknown> => import('./features/vertices.js'),
  view: (): Promise<unknown> => import('./classroom/view.js'),
};
Object.assign(featureLoaders, features);

/** Containers come first, so that each tag finds those around it already defined. */
const tags = {
  scene: GlScene,
  group: GlGroup,
  mesh: GlMesh,
  light: GlLight,
  texture: GlTexture,
  shader: GlShader,
  arrow: GlArrow,
  label: GlLabel,
  slider: GlSlider,
  view: GlView,
  matrix: GlMatrix,
  probe: GlProbe,
};

// On a server there is nothing to define. On a page with a second copy of the script, the first one serves.
if (typeof document !== 'undefined' && !customElements.get('gl-scene'))
  for (const [name, type] of Object.entries(tags)) customElements.define(`gl-${name}`, type);
