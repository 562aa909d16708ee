import type { Supply } from '../assets/chosen-files.js';
import type repaint from '../assets/repaint.js';
import type { DecoderModules } from '../formats/decoders/open.js';
import type { GltfParser, Parser } from '../formats/services.js';
import type { Format } from '../formats/names.js';
import type { Matrix } from '../math/matrices.js';
import type { Fault } from '../problems/fault.js';
import type { EnvironmentSubject } from '../render/environment/index.js';
import type { RenderView } from '../render/frame.js';
import type { RenderSubjects } from '../render/slots.js';
import type { MeshNode } from '../scene/nodes.js';
import type { SceneSubjects } from '../scene/primitives.js';
import type { Scene } from '../scene/scene.js';
import type { Algebra } from '../values/expression.js';
import type { GlElement } from './element.js';
import type { Owner } from './owner.js';
import type { SceneDriver } from './scene-driver.js';
import type { Viewport } from './viewport.js';

// What the tags take from subjects that load on demand. `src/subjects.ts` says which module fills each slot.

export interface TagSubject {
  /** Runs once for each tag that needs the subject. */
  attach(tag: GlElement): void;
}

/** What lies under a pixel. `point` and `normal` are in world space. */
export interface TagHit<Tag extends Element> {
  element: Tag;
  /** Which copy, under `count`. */
  index: number;
  point: number[];
  normal: number[];
  uv: number[] | null;
}

export interface BlobOptions {
  /** In pixels. Without `height`, the picture keeps the scene's proportions. With neither, it is as large as shown. */
  width?: number;
  /** In pixels. With `width` too, the camera frames the content for the new shape. */
  height?: number;
  /** `image/png` unless given, or `image/jpeg`, `image/webp`, `image/svg+xml`, `video/mp4`, `video/webm`, `model/gltf-binary` or `model/stl`. */
  type?: string;
  /** From 0 to 1, for JPEG, WebP and video. */
  quality?: number;
  /** A video's length in seconds. Unless given, that of a model's clip or of `auto-rotate`'s turn, or else 6. */
  duration?: number;
  /** A video's frames a second: 30 unless given. */
  fps?: number;
  /** Hears how much of a video is made, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels it, and `toBlob` rejects with its reason. */
  signal?: AbortSignal;
}

/** Makes a file of one type, from a scene or view that is in the page and ready. */
export type Writer = (viewport: Viewport, options: BlobOptions & { type: string }) => Promise<Blob>;

/** The properties of a mesh whose model has loaded. */
export interface ModelFacts {
  animations: string[];
  variants: string[];
  cameras: string[];
  duration: number;
}

/** What the lengths of a model that is shown mean. */
export interface ModelUnits {
  areMetres: boolean;
  /** The factor of `fit`, or 1. */
  fitted: number;
}

/** The tree of a mesh's model, as it is posed now. */
export interface ModelOutline {
  format: Format;
  /** From the model's space to the tag's. */
  base: Matrix;
  /** Each `matrix` leads to the model's space. */
  nodes: { name: string; parent: number; matrix: Matrix }[];
}

interface TagSubjects {
  algebra: TagSubject & Algebra;
  let: TagSubject;
  tables: TagSubject;
  output: TagSubject;
  handle: TagSubject;
  handling: TagSubject;
  trail: TagSubject;
  text: TagSubject;
  models: TagSubject & {
    factsOf(mesh: MeshNode): ModelFacts | undefined;
    unitsOf(mesh: MeshNode): ModelUnits | undefined;
    outlineOf(mesh: MeshNode): ModelOutline | undefined;
  };
  gltf: GltfParser;
  obj: Parser;
  stl: Parser;
  ply: Parser;
  environment: EnvironmentSubject;
  liveTextures: TagSubject & {
    /** The scenes and views that a scene has as textures. */
    viewersShownIn(scene: Scene): GlElement[];
  };
  customShaders: TagSubject;
  axes: TagSubject & {
    /** The walls and lines of a view's axes, as scenes of their own. */
    marksFor(view: RenderView): Scene[];
  };
  cuts: TagSubject;
  edges: TagSubject;
  dimensions: TagSubject;
  reuse: TagSubject;
  arrow: TagSubject;
  label: TagSubject;
  slider: TagSubject;
  steps: TagSubject;
  matrix: TagSubject;
  overlays: TagSubject;
  probe: TagSubject;
  view: TagSubject;
  picking: TagSubject & { pick(viewport: Viewport, x: number, y: number): TagHit<GlElement> | null };
  toBlob: (viewport: Viewport, options: BlobOptions) => Promise<Blob>;
  picture: Writer;
  svg: Writer;
  video: Writer;
  glbWriter: Writer;
  stlWriter: Writer;
  buttons: TagSubject;
  /** Shows a scene in a session until that ends. It rejects with a fault if one was the cause. */
  xr: { immerse(driver: SceneDriver, session: XRSession, isAr: boolean): Promise<void> };
  repaint: typeof repaint;
  chosenFiles: { addChosenFiles(supply: Supply): Promise<string[]> };
  visibility: TagSubject & {
    /** Brings an automatic camera that a few strays have sent far away to the rest. Returns whether it did. */
    frameCrowd(viewport: Viewport, view: RenderView): boolean;
  };
  lint: TagSubject & { checkEffects(tag: GlElement): void };
  messages: { publish(owner: Owner): void; forReader(fault: Fault, box: Element, typed: string): string };
}

export type Subjects = SceneSubjects & RenderSubjects & TagSubjects & DecoderModules;
export type SubjectName = keyof Subjects;

/** Each rejects with an error whose message is the URL of its chunk. */
export type SubjectLoaders = { [Name in SubjectName]: () => Promise<Subjects[Name]> };
