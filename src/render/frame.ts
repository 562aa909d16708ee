import type { Gpu } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import type { Light } from '../scene/lights.js';
import type { ViewNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { Environment, RenderSubjects } from './slots.js';
import type { SortBuffer } from './sort-buffer.js';

/** A picture that may never be drawn. */
export type Layout = Pick<RenderView, 'camera' | 'width' | 'height' | 'pixelRatio'>;

/** What a view asks to have drawn. Scenes, `<gl-view>`s, scene textures and snapshots are all views. */
export interface RenderView {
  scene: Scene;
  camera: Camera;
  /** Holds the attributes of the `<gl-scene>` or `<gl-view>`. */
  viewNode: ViewNode;
  width: number;
  height: number;
  /** Drawn pixels for each CSS pixel. */
  pixelRatio: number;
  /** Those that have loaded. */
  subjects: Partial<RenderSubjects>;
  environment?: Environment;
  /** The camera that the default lights follow, where that is another. */
  lightingCamera?: Camera;
  /** The picture that shadow maps, axes and grids are made to suit, where two eyes must agree on them. */
  layout?: Layout;
  /** Leaves the fog out, since a real room is behind the picture. */
  unfogged?: boolean;
  /** Added to the shader of every batch. */
  chunks: ShaderChunk[];
  /** Chooses the batches that each pass draws. */
  filter?: (batch: Batch, pass: Frame) => boolean;
}

/** All that a pass depends on. For another pass, such as a shadow map, spread it into a new object. */
export interface Frame extends RenderView {
  gpu: Gpu;
  lights: Light[];
  /** Leaves lighting out, for a pass that only wants depth. */
  depthOnly?: boolean;
  /** Set in the passes in which peeling draws colours. */
  inSlabs?: boolean;
  /** Gives glass the picture behind it. */
  bindBackdrop?: (program: Program) => void;
  /** Leaves meshes that share a plane in it. Lifted off it, they would shade each other. */
  unlayered?: boolean;
  /** In place of the shared one, for a pass that is drawn while another's queue is in use. */
  sortBuffer?: SortBuffer;
}
