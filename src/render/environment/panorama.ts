import type { Gl, Gpu, Resource } from '../../gl/gpu.js';
import type { Program } from '../../gl/program.js';
import { useSampler } from '../../gl/sampler.js';
import { bindSpare, useTexture } from '../../gl/texture.js';
import type { Fault } from '../../problems/fault.js';
import type { TextureSource } from '../../scene/texture.js';
import type { Frame } from '../frame.js';
import { studio } from '../pbr/studio.js';
import { textureOf } from '../textures.js';
import type { HdrImage } from './hdr.js';

/** A picture of all directions. */
export interface Panorama {
  /** Defines `vec3 seen(vec3 direction, float blur)` in linear light. `blur` is the angle of a pixel. */
  code: string;
  /** Its pixels in a quarter turn. */
  detail: number;
  /** What is wrong with its images, though they can be drawn. */
  warning?: Fault;
  /** Whether its light goes past 1. */
  bright?: boolean;
  bind?(program: Program, frame: Frame): void;
}

export const studioPanorama: Panorama = {
  code: `${studio.code}vec3 seen(vec3 d,float blur){return mirrored(d,.55);}`,
  detail: 0,
  bright: true,
};

const hdrTexture = (gpu: Gpu, image: HdrImage): WebGLTexture =>
  useTexture(gpu, image).update(0, (gl) => {
    const { width, height, texels } = image;
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGB9_E5, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, texels);
  });

/** An equirectangular image, with its middle straight ahead. */
export function equirectangular(source: TextureSource | HdrImage): Panorama {
  const bright = 'texels' in source;
  return {
    code: /* glsl */ `
      uniform sampler2D uSource;
      vec3 seen(vec3 d, float blur) {
        vec2 at = vec2(atan(d.x, -d.z + 1e-9) / 6.2831853, asin(clamp(d.y, -1., 1.)) / 3.1415927) + .5;
        return textureLod(uSource, at, log2(blur * float(textureSize(uSource, 0).x) / 6.2832)).rgb;
      }`,
    detail: source.width / 4,
    bright,
    bind(program, frame) {
      const { gpu } = frame;
      const sampler = useSampler(gpu, ['linear', 'linear-mipmap-linear', 'repeat', 'clamp-to-edge']);
      program.setTexture(
        'uSource',
        bright ? hdrTexture(gpu, source) : textureOf(frame, source, { srgb: true }),
        sampler,
      );
    },
  };
}

export class CubeTexture implements Resource {
  readonly handle: WebGLTexture;

  /** It is left bound, to a unit that no sampler uses. */
  constructor(private readonly gl: Gl) {
    this.handle = gl.createTexture();
    this.bind();
    gl.texParameteri(gl.TEXTURE_CUBE_MAP, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  }

  generateMipmaps(): void {
    this.bind();
    this.gl.generateMipmap(this.gl.TEXTURE_CUBE_MAP);
  }

  dispose(): void {
    this.gl.deleteTexture(this.handle);
  }

  private bind(): void {
    bindSpare(this.gl, this.handle, this.gl.TEXTURE_CUBE_MAP);
  }
}

/** Six squares in GL's order. GL's cube is left-handed, so z is flipped for them to read right from inside. */
export const cubeFaces = (faces: TextureSource[]): Panorama => ({
  code: /* glsl */ `
    uniform samplerCube uSource;
    vec3 seen(vec3 d, float blur) {
      return textureLod(uSource, vec3(d.xy, -d.z), log2(blur * float(textureSize(uSource, 0).x) * .5)).rgb;
    }`,
  detail: faces[0].width,
  bind(program, { gpu }) {
    const cube = gpu.use(faces, ({ gl }) => {
      const texture = new CubeTexture(gl);
      faces.forEach(({ image }, k) =>
        gl.texImage2D(
          gl.TEXTURE_CUBE_MAP_POSITIVE_X + k,
          0,
          gl.SRGB8_ALPHA8,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          image!,
        ),
      );
      texture.generateMipmaps();
      return texture;
    });
    program.setTexture('uSource', cube.handle, null, gpu.gl.TEXTURE_CUBE_MAP);
  },
});
