import type { Gl, Gpu, Resource } from './gpu.js';
import { setState } from './state.js';
import { bindSpare } from './texture.js';

/** Depth buffers as the layers of one texture, so that a shader reads them all through one texture unit. */
export class DepthArray implements Resource {
  readonly texture: WebGLTexture;
  private readonly gl: Gl;
  private readonly framebuffers: WebGLFramebuffer[];

  /** With `compared`, it is for a shadow sampler. Making one changes the bound framebuffer. */
  constructor(
    private readonly gpu: Gpu,
    private readonly size: [width: number, height: number],
    layers: number,
    compared?: boolean,
  ) {
    const gl = (this.gl = gpu.gl);
    const target = gl.TEXTURE_2D_ARRAY;
    bindSpare(gl, (this.texture = gl.createTexture()), target);
    gl.texStorage3D(target, 1, gl.DEPTH_COMPONENT24, ...size, layers);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(target, filter, compared ? gl.LINEAR : gl.NEAREST);
    if (compared) gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.framebuffers = Array.from({ length: layers }, (_, layer) => {
      const framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.texture, 0, layer);
      return framebuffer;
    });
  }

  /** Clears a layer, and makes it the place of drawing. */
  begin(layer: number): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffers[layer]);
    gl.viewport(0, 0, ...this.size);
    setState(this.gpu, { depthWrite: true });
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  dispose(): void {
    for (const framebuffer of this.framebuffers) this.gl.deleteFramebuffer(framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}
