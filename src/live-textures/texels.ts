import type { Gpu } from '../gl/gpu.js';
import { useSampler } from '../gl/sampler.js';
import { drawScreen, useScreenProgram } from '../gl/screen.js';
import { useTarget, type Target } from '../gl/target.js';
import { bindSpare } from '../gl/texture.js';
import { DECODE } from '../render/decode.js';
import type { TexelForm } from '../render/textures.js';
import { idOf } from '../scene/identity.js';
import type { TextureSource } from '../scene/texture.js';
import type { Size } from '../stage/context.js';

/** A live picture on the GPU, premultiplied, in the forms that shaders read. Each form is made only when it is needed. */
export class LiveTexels {
  /** The picture's largest level, while there is a picture. */
  picture?: WebGLTexture;
  /** Its size, where that is not the source's. */
  size?: Size;
  private decoded?: Target;
  /** The version of the source that each texture's mipmaps show. */
  private readonly versions = new WeakMap<WebGLTexture, number>();

  constructor(private readonly source: TextureSource) {}

  /** Brings the `srgb` form up to date. It draws, so it must run before the pass that reads it. */
  decode(gpu: Gpu): void {
    const { source, picture, versions } = this;
    if (!picture) return;
    const { width, height } = this.size ?? source;
    const format = { color: gpu.gl.SRGB8_ALPHA8, mipmaps: true };
    const target = (this.decoded = useTarget(gpu, `decoded ${idOf(this)}`, width, height, format));
    if (versions.get(target.color!) === source.version) return;
    const sampler = useSampler(gpu, ['nearest', 'nearest', 'clamp-to-edge', 'clamp-to-edge']);
    useScreenProgram(gpu, DECODE).setTexture('uPicture', picture, sampler);
    if (gpu.awaited.size) return;
    target.bind();
    drawScreen(gpu);
    target.generateMipmaps();
    versions.set(target.color!, source.version);
  }

  textureFor({ gl }: Gpu, { srgb }: TexelForm): WebGLTexture | null {
    const { source, picture, versions } = this;
    if (!picture) return null;
    if (srgb) return this.decoded?.color ?? null;
    if (versions.get(picture) !== source.version) {
      bindSpare(gl, picture);
      gl.generateMipmap(gl.TEXTURE_2D);
      versions.set(picture, source.version);
    }
    return picture;
  }
}
