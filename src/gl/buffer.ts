import type { Gl, Resource } from './gpu.js';

/** A buffer that follows a typed array. */
export class GpuBuffer implements Resource {
  private readonly handle: WebGLBuffer;
  private capacity = -1;

  constructor(
    private readonly gl: Gl,
    private readonly target: number = gl.ARRAY_BUFFER,
  ) {
    this.handle = gl.createBuffer();
  }

  bind(): void {
    this.gl.bindBuffer(this.target, this.handle);
  }

  /** Uploads the numbers from `from` up to `to`, or all of them where the array's size is new. */
  write(data: Float32Array | Uint8Array | Uint16Array | Uint32Array, from = 0, to = data.length): void {
    const { gl, target } = this;
    if (this.capacity !== data.byteLength) {
      this.bind();
      gl.bufferData(target, data, this.capacity < 0 ? gl.STATIC_DRAW : gl.DYNAMIC_DRAW);
      this.capacity = data.byteLength;
    } else if (to > from) {
      this.bind();
      gl.bufferSubData(target, (from * data.byteLength) / data.length, data, from, to - from);
    }
  }

  dispose(): void {
    this.gl.deleteBuffer(this.handle);
  }
}
