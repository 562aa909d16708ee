import type { Geometry } from '../geometry/geometry.js';
import type { Gpu } from '../gl/gpu.js';
import type { Program, ProgramSource } from '../gl/program.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import type { Content } from '../scene/content.js';
import type { Light } from '../scene/lights.js';
import type { Picture } from '../scene/material.js';
import type { SceneNode } from '../scene/node.js';
import type { RowColumns } from './vertex-arrays.js';

/** What a view asks to have drawn. */
export interface Shot {
  content: Content;
  camera: Camera;
  /** Holds the attributes of the `<gl-scene>` or `<gl-view>`. */
  view: SceneNode;
  width: number;
  height: number;
  /** Drawn pixels for each CSS pixel. */
  pixelRatio: number;
  pictures: ReadonlyMap<string, Picture>;
}

/** All that a pass depends on. For another pass, such as a shadow map, spread it into a new object. */
export interface Frame extends Shot {
  gpu: Gpu;
  /** Where it draws; null is the canvas. */
  framebuffer: WebGLFramebuffer | null;
  lights: Light[];
  /** Added to the shader of every batch. */
  shaderParts: ShaderPart[];
  /** Leaves lighting out, for a pass that only wants depth. */
  depthOnly?: boolean;
  /** Draws what lies outside the camera's view too, for a shader part that moves it. */
  uncut?: boolean;
  /** Chooses the batches to draw. */
  filter?: (batch: Batch) => boolean;
}

/** GLSL that a feature puts into the standard shader. `shader.ts` shows what each place can read and write. */
export interface ShaderPart {
  /** Differs whenever the code does. */
  id: string;
  vertexHead?: string;
  /** Changes `position`, `normal` and `tangent` in object space. Every pass runs it. */
  deform?: string;
  /** Runs last in the vertex shader. */
  project?: string;
  fragmentHead?: string;
  /** Changes `uv` before textures are read. */
  start?: string;
  /** Changes `base`, `n`, `emissive`, `specular` or `shininess`. Layer k has been read into `mapk`. */
  surface?: string;
  /** Changes `radiance` for one light, in the fragment shader. */
  light?: (index: number) => string;
  /** Adds one light's `l` and `radiance` to `diffuse` and `highlight`, in place of the standard terms. */
  reflect?: string;
  /** Changes the sums `ambient`, `diffuse` and `highlight`. */
  summed?: string;
  /** Changes `color` once all lights are summed. */
  shade?: string;
  /** Changes `color` after every `shade`, before it is encoded. */
  finish?: string;
  /** Changes the encoded `pixel`. */
  last?: string;
  /** A whole program in place of the standard one. */
  source?: ProgramSource;
  /** Told of a program that did not link. */
  failed?(logs: string[], batch: Batch): void;
  /** Sets uniforms once a pass. */
  bindPass?(program: Program, frame: Frame): void;
  /** Sets uniforms before each draw. */
  bindBatch?(program: Program, batch: Batch, frame: Frame, columns: RowColumns): void;
}

/** How code that loads on demand joins in. Add one to `renderFeatures`. */
export interface RenderFeature {
  /** Before anything is drawn: draws other passes, adds to `shaderParts`, or swaps the framebuffer or camera. */
  prepare?(frame: Frame): void;
  /** After the clear, before the content. */
  behind?(frame: Frame): void;
  /** After the content, with its depth. */
  over?(frame: Frame): void;
  /** Last of all, in the reverse order of the features. */
  finish?(frame: Frame): void;
  /** Kept for as long as the batch, the lights' types and the ids of `frame.shaderParts` stay the same. */
  shaderPart?(batch: Batch, frame: Frame): ShaderPart | false | undefined;
  /** What to draw in place of a batch's geometry, as triangles stand in for wide lines. Asked at each draw. */
  geometry?(batch: Batch): Geometry | false | undefined;
}

export const renderFeatures: RenderFeature[] = [];
