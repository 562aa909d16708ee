import type { Gl, Gpu, Resource } from './gpu.js';

/** Binds a texture to a unit that no sampler uses, so that those of a draw being set up stay bound. */
export function bindSpare(gl: Gl, texture: WebGLTexture | null, target: number = gl.TEXTURE_2D): void {
  gl.activeTexture(gl.TEXTURE31);
  gl.bindTexture(target, texture);
}

/** How many mipmap levels a whole chain has. */
export const levelCount = (width: number, height: number): number => 32 - Math.clz32(width | height);

/** What is done to an image on its way into a texture. */
interface Unpacking {
  flip: boolean;
  premultiply?: boolean;
  /** Leaves out colour management. */
  asStored?: boolean;
}

function setUnpacking(gl: Gl, { flip, premultiply, asStored }: Unpacking): void {
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flip);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, !!premultiply);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, asStored ? gl.NONE : gl.BROWSER_DEFAULT_WEBGL);
}

/** Runs an upload with these settings. All others count on the defaults. */
export function withUnpacking(gl: Gl, unpacking: Unpacking, upload: () => void): void {
  setUnpacking(gl, unpacking);
  try {
    upload();
  } finally {
    setUnpacking(gl, { flip: false });
  }
}

/** A 2D texture that knows which version of its data it holds. */
export class Texture implements Resource {
  readonly handle: WebGLTexture;
  private version?: number;

  constructor(private readonly gl: Gl) {
    this.handle = gl.createTexture();
  }

  /** Has `upload` fill it, unless it holds that version. */
  update(version: number, upload: (gl: Gl) => void): WebGLTexture {
    if (version !== this.version) {
      bindSpare(this.gl, this.handle);
      upload(this.gl);
      this.version = version;
    }
    return this.handle;
  }

  dispose(): void {
    this.gl.deleteTexture(this.handle);
  }
}

export const useTexture = (gpu: Gpu, key: unknown): Texture => gpu.use(key, ({ gl }) => new Texture(gl));
