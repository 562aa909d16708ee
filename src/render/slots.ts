import type { Geometry } from '../geometry/geometry.js';
import type { Gpu } from '../gl/gpu.js';
import type { Program, ProgramSource } from '../gl/program.js';
import type { Target } from '../gl/target.js';
import type { Batch } from '../scene/batch.js';
import type { Camera } from '../scene/camera.js';
import type { Deformation, Material } from '../scene/material.js';
import type { Scene } from '../scene/scene.js';
import type { Frame, RenderView } from './frame.js';
import type { Layer, Surroundings } from './layer.js';
import type { Draw, RenderQueue } from './queue.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { PassTraits, SurfaceTraits } from './traits.js';

// What the renderer takes from subjects that load on demand. `pipeline.ts` and `program-variant.ts` say when.

export interface RenderSubjects {
  liveTextures: LiveTexturePass;
  shadows: ShadowPass;
  ground: GroundPass;
  pbr: ChunkMaker;
  layers: LayerMaker;
  glass: GlassPass;
  environment: ChunkMaker;
  models: Deformer;
  customShaders: CustomShading;
  axes: Overlay & Clipping;
  cuts: Clipping;
  edges: EdgePass;
  overlays: Overlay;
  view: Overlay;
  probe: Overlay;
  post: PostPass;
}

export interface LiveTexturePass {
  /** Brings the scene's videos, canvases and pictures of other scenes up to date. */
  update(gpu: Gpu, scene: Scene): void;
}

export interface ShadowPass {
  /** Draws the shadow maps. Returns the chunk that looks them up, if there are any. */
  draw(frame: Frame): ShaderChunk | undefined;
}

export interface GroundPass {
  /** Brings the shadow on the floor up to date, if the scene shows one. Returns what draws it into the picture. */
  prepare(frame: Frame): ((frame: Frame) => void) | undefined;
}

export interface ChunkMaker {
  chunkFor(surface: SurfaceTraits, pass: PassTraits): ShaderChunk | undefined;
}

export interface LayerMaker {
  layersFor(surface: SurfaceTraits, around: Surroundings): Layer[];
}

export interface GlassPass {
  layerFor(surface: SurfaceTraits): Layer;
  /** Those that go before and after tone mapping. */
  chunksFor(surface: SurfaceTraits, pass: PassTraits): ShaderChunk[];
  /** Nothing where these runs of see-through instances have no glass. */
  painterFor(runs: Draw[], framebuffer: WebGLFramebuffer | null): GlassPainter | undefined;
  /** Whether a batch is glass, and convex though its geometry does not say so. */
  isConvex(batch: Batch, frame: Frame): boolean;
  /** Whether some glass bends or blurs, and so would look past the edge of a tile. */
  looksAside(scene: Scene): boolean;
}

/** Stands in for `submit`, for see-through things that have glass among them. */
export interface GlassPainter {
  /** Whether there is so much glass that peeling costs less than drawing it in turn. */
  isCrowded: boolean;
  /** Each instance of glass sees all that was drawn before it. */
  submitInTurn(frame: Frame, draws: Draw[]): void;
  /** All glass sees the picture as it was before these. */
  submitAtOnce(frame: Frame, draws: Draw[]): void;
}

export interface Deformer {
  /** The chunk that morphs and skins a geometry. */
  deformChunk(geometry: Geometry, deformation: Deformation): ShaderChunk;
}

export interface Clipping {
  /** The chunk that removes what a material's clip does. */
  clipChunk(material: Material, depthOnly: boolean): ShaderChunk;
  /** Smooths the rims that clips have left on opaque meshes. */
  drawRims(frame: Frame, opaque: Draw[]): void;
}

/** Segments of one colour and width, which is in CSS pixels. */
export interface EdgeLines {
  color: number[];
  width: number;
  /** x y z of each one's two ends, in world space. */
  ends: number[];
}

export interface EdgePass {
  /** The edges that meshes show to a camera, with those that other things hide. */
  linesOf(scene: Scene, camera: Camera): EdgeLines[];
  /** Draws the edges that lie behind see-through meshes. Returns what draws the rest, once those are drawn. */
  draw(frame: Frame, queue: RenderQueue, framebuffer: WebGLFramebuffer | null): (() => void) | undefined;
}

/** An author's program for one batch. */
export interface CustomProgram {
  source: ProgramSource;
  bind(program: Program, frame: Frame): void;
  /** Told of a program that did not link. */
  failed(logs: string[]): void;
}

export interface CustomShading {
  programFor(batch: Batch, deform: ShaderChunk | undefined, standalone: ShaderChunk[]): CustomProgram;
  /** The author's post effects on a view. */
  effectsFor(frame: Frame): PostStep[];
}

/** Marks over the picture, which are no part of the scene. */
export interface Overlay {
  /** A camera whose depth range has room for the marks, if they need one. */
  cameraFor?(view: RenderView): Camera | undefined;
  draw(frame: Frame): void;
}

/** What a post effect draws with. Every picture in the chain is premultiplied. */
export interface PostContext {
  frame: Frame;
  depth: WebGLTexture | null;
  /** Binds a target for work in between, this many times smaller than the picture. */
  scratch(name: string, shrink?: number): Target;
  /** Binds the place for the step's result. */
  output(): void;
}

export interface PostStep {
  (picture: WebGLTexture, context: PostContext): void;
  readsDepth?: boolean;
}

/** A place to draw a view off the screen, and the way from there to its real place. */
export interface PostChain {
  framebuffer: WebGLFramebuffer;
  applyTo(output: WebGLFramebuffer | null): void;
}

export interface PostPass {
  /** Nothing for a view that can be drawn directly. */
  chainFor(frame: Frame, authored: PostStep[]): PostChain | undefined;
}

/** Light from all around. Its directions are right-handed, with y up and -z ahead. */
export interface ImageLight {
  /** Defines `vec3 mirrored(vec3 direction, float roughness)` and `vec3 gathered(vec3 normal)`, in linear light. */
  code: string;
  /** Runs before the picture is drawn, and may draw. */
  prepare?(frame: Frame): void;
  bind?(program: Program, frame: Frame): void;
}

/** What a scene's `environment` and `skybox` come to. */
export interface Environment {
  /** Null for `none`, which also takes away the studio that `pbr` has by default. */
  light?: ImageLight | null;
  drawSky?(frame: Frame): void;
}
