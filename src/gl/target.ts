import type { Gl, Gpu, Resource } from './gpu.js';
import { bindSpare, levelCount } from './texture.js';

/** As many as browsers give a canvas, so that a picture has the same edges in a target. */
export const SAMPLES = 4;

export interface TargetFormat {
  /** The colour texture's internal format, such as `gl.RGBA8`. Without it there is only depth. */
  color?: number;
  /** A depth buffer: `texture` can be sampled, `buffer` only tests. */
  depth?: 'texture' | 'buffer';
  /** Above 1, drawing is antialiased, and the textures hold the picture only after `resolve`. */
  samples?: number;
  /** Leaves room for the colour texture's mipmaps. */
  mipmaps?: boolean;
}

/** Textures to draw into. Making one changes the bound framebuffer. */
export class Target implements Resource {
  /** What to draw into. */
  readonly framebuffer: WebGLFramebuffer;
  /** Holds the textures. It is `framebuffer` unless there are several samples. */
  readonly resolved: WebGLFramebuffer;
  /** Filtered linearly and clamped at its edges, unless a sampler says otherwise. */
  readonly color: WebGLTexture | null = null;
  readonly depth: WebGLTexture | null = null;
  private readonly buffers: WebGLRenderbuffer[] = [];

  constructor(
    private readonly gl: Gl,
    readonly width: number,
    readonly height: number,
    { color, depth, samples = 0, mipmaps }: TargetFormat,
  ) {
    samples = samples > 1 ? Math.min(samples, gl.getParameter(gl.MAX_SAMPLES)) : 0;
    gl.bindFramebuffer(gl.FRAMEBUFFER, (this.framebuffer = this.resolved = gl.createFramebuffer()));
    const levels = mipmaps ? levelCount(width, height) : 1;
    if (color) this.color = this.attachTexture(gl.COLOR_ATTACHMENT0, color, gl.LINEAR, levels);
    if (depth === 'texture')
      this.depth = this.attachTexture(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, gl.NEAREST, 1);
    if (samples) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, (this.framebuffer = gl.createFramebuffer()));
      if (color) this.attachBuffer(gl.COLOR_ATTACHMENT0, color, samples);
    }
    if (samples ? depth : depth === 'buffer')
      this.attachBuffer(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, samples);
  }

  /** Makes it the place of drawing, with the viewport over all of it. */
  bind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
    this.gl.viewport(0, 0, this.width, this.height);
  }

  /** Averages the samples into the textures. This changes the bound framebuffer. */
  resolve(): void {
    const { gl, width, height } = this;
    if (this.framebuffer === this.resolved) return;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.resolved);
    const bits = (this.color ? gl.COLOR_BUFFER_BIT : 0) | (this.depth ? gl.DEPTH_BUFFER_BIT : 0);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, bits, gl.NEAREST);
  }

  generateMipmaps(): void {
    bindSpare(this.gl, this.color);
    this.gl.generateMipmap(this.gl.TEXTURE_2D);
  }

  dispose(): void {
    const { gl } = this;
    for (const framebuffer of new Set([this.framebuffer, this.resolved])) gl.deleteFramebuffer(framebuffer);
    for (const texture of [this.color, this.depth]) if (texture) gl.deleteTexture(texture);
    for (const buffer of this.buffers) gl.deleteRenderbuffer(buffer);
  }

  private attachTexture(attachment: number, format: number, filter: number, levels: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    bindSpare(gl, texture);
    gl.texStorage2D(gl.TEXTURE_2D, levels, format, this.width, this.height);
    // Magnification, minification, and the wrapping of s and t have consecutive numbers.
    [filter, filter, gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE].forEach((value, k) =>
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER + k, value),
    );
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return texture;
  }

  private attachBuffer(attachment: number, format: number, samples: number): void {
    const { gl } = this;
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, this.width, this.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    this.buffers.push(buffer);
  }
}

/** The target of this name, size and format. All views that ask for the same one share it. */
export const useTarget = (
  gpu: Gpu,
  name: string,
  width: number,
  height: number,
  format: TargetFormat,
): Target =>
  gpu.use(
    `target ${name} ${width} ${height} ${Object.values(format)}`,
    ({ gl }) => new Target(gl, width, height, format),
  );
