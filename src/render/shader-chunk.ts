import type { Program } from '../gl/program.js';
import type { Frame } from './frame.js';
import type { Draw } from './queue.js';

/** GLSL for the named places of the standard shader. `standard-shader.ts` shows what each can read and write. */
export interface ChunkCode {
  vertexHead?: string;
  /** Changes `position`, `normal` and `tangent` in object space, or `model`. Every pass runs it. */
  deform?: string;
  /** Runs last in the vertex shader. */
  project?: string;
  fragmentHead?: string;
  /** Changes `uv` before textures are read. */
  start?: string;
  /** Changes `base`, `n`, `emissive`, `specular`, `shininess` or `metalRough`. Texture k has been read into `mapk`. */
  surface?: string;
  /** For each light, code that changes its `radiance` at a pixel. */
  light?: string[];
  /** Adds one light's `l` and `radiance` to `diffuse` and `highlight`, in place of the standard terms. */
  reflect?: string;
  /** Changes the sums `ambient`, `diffuse` and `highlight`. */
  summed?: string;
  /** Changes the linear `color` once all lights are summed. */
  shade?: string;
  /** Changes the encoded `pixel`. Derivatives are done by then, so it may discard. */
  output?: string;
}

/** A piece of the standard shader. Its functions set uniforms, and must take all that varies from their arguments. */
export interface ShaderChunk extends ChunkCode {
  /** Set where it needs nothing of the standard shader but `pixel`, so that an author's shader takes it too. */
  standalone?: boolean;
  bindPass?(program: Program, frame: Frame): void;
  bindDraw?(program: Program, frame: Frame, draw: Draw): void;
}

const idsByCode = new Map<string, number>();
const idsByChunk = new WeakMap<ShaderChunk, number>();

/** A number that is equal for chunks with equal code. */
export function codeId(chunk: ShaderChunk): number {
  if (!idsByChunk.has(chunk)) {
    const code = JSON.stringify(chunk);
    if (!idsByCode.has(code)) idsByCode.set(code, idsByCode.size);
    idsByChunk.set(chunk, idsByCode.get(code)!);
  }
  return idsByChunk.get(chunk)!;
}
