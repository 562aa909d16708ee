import type { Program } from './program.js';

export type Gl = WebGL2RenderingContext;

/** Something on the GPU that lives for as long as some view's last frame used it. */
export interface Resource {
  dispose(): void;
  /** Costly to make again and small, so it is kept a while longer. */
  lasting?: boolean;
  /** The last frame, or sweep, that met it. */
  stamp?: number;
}

/** How many lasting resources are kept though nothing uses them, while the page has a scene. */
const MAX_SPARE = 32;

/** One context with everything made on it. Recovery from a lost context is dropping this object. */
export class Gpu {
  /** What the frame being drawn has used. */
  used: Resource[] = [];
  /** Whether something was made, or may have fallen out of use, since the last sweep. */
  needsSweep = false;
  /**
   * The programs that the frame needs and that are still linking. With any, the frame is incomplete: it goes on, to
   * start all its programs, but draws nothing more and is not shown. Nothing that it should have drawn may be cached.
   */
  readonly awaited = new Set<Program>();
  readonly linksInParallel: boolean;
  /** What `Program.setTexture` last bound to each texture unit. */
  readonly units: { texture?: WebGLTexture | null; sampler?: WebGLSampler | null }[] = [];
  private stamp = 0;
  private readonly resources = new Map<unknown, Resource>();
  private readonly settings: Record<string, unknown> = {};

  constructor(readonly gl: Gl) {
    this.linksInParallel = !!gl.getExtension('KHR_parallel_shader_compile');
  }

  beginFrame(): void {
    this.used = [];
    this.awaited.clear();
    this.stamp++;
  }

  /** Returns what the frame used. `before` is what the same view's last frame did. */
  endFrame(before?: Resource[]): Resource[] {
    // An incomplete frame has not asked for its buffers and textures.
    const used = this.awaited.size ? [...new Set(this.used.concat(before ?? []))] : this.used;
    this.needsSweep ||= used.length !== before?.length || used.some((resource, k) => resource !== before[k]);
    return used;
  }

  /** The resource for a key, made on first use. Ask for it in every frame that needs it. */
  use<T extends Resource, K>(key: K, make: (gpu: Gpu, key: K) => T): T {
    let resource = this.resources.get(key);
    if (!resource) {
      this.resources.set(key, (resource = make(this, key)));
      this.needsSweep = true;
    }
    if (resource.stamp !== this.stamp) this.used.push(resource);
    resource.stamp = this.stamp;
    return resource as T;
  }

  /** Frees all but what these frames used. */
  sweep(frames: Resource[][]): void {
    const stamp = ++this.stamp;
    let spare = frames.length && MAX_SPARE;
    this.needsSweep = false;
    // They lead to the vertices and images of a scene that may be gone.
    this.used = [];
    for (const used of frames) for (const resource of used) resource.stamp = stamp;
    for (const [key, resource] of [...this.resources].reverse())
      if (resource.stamp !== stamp && !(resource.lasting && spare-- > 0)) {
        resource.dispose();
        this.resources.delete(key);
      }
  }

  /** Says whether a piece of state must be set, and remembers that it will be. */
  changes(name: string, value: unknown): boolean {
    if (this.settings[name] === value) return false;
    this.settings[name] = value;
    return true;
  }
}

/** The GL constant for a keyword such as `linear-mipmap-linear`. */
export const constant = (gl: Gl, keyword: string): number =>
  gl[keyword.toUpperCase().replaceAll('-', '_') as 'ZERO'];
