import { constant, type Gl, type Gpu, type Resource } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import type { Layer, Material, Picture } from '../scene/material.js';
import { numbers, scalar } from '../scene/read.js';
import { idOf } from '../scene/shared.js';
import type { Frame } from './frame.js';

const WRAPS: Record<string, string> = { repeat: 'repeat', clamp: 'clamp-to-edge', mirror: 'mirrored-repeat' };

export const wrapsOf = ({ node }: Layer): string[] => {
  const [s = 'repeat', t = s] = node.values.wrap as string[];
  return [s, t];
};

export function samplerOf(gpu: Gpu, layer: Layer): WebGLSampler {
  const { minFilter, magFilter, wrap } = layer.node.values as Record<string, string>;
  const anisotropy = scalar(layer.node, 'anisotropy')!;
  return gpu.use(magFilter + minFilter + wrap + anisotropy, ({ gl }) => {
    const handle = gl.createSampler();
    // The four parameters have consecutive numbers.
    [magFilter, minFilter, ...wrapsOf(layer).map((word) => WRAPS[word])].forEach((word, k) =>
      gl.samplerParameteri(handle, gl.TEXTURE_MAG_FILTER + k, constant(gl, word)),
    );
    layerCode.sharpen?.(gl, handle, anisotropy);
    return { handle, dispose: () => gl.deleteSampler(handle) };
  }).handle;
}

interface Texture extends Resource {
  handle: WebGLTexture;
  version?: number;
}

function upload(gl: Gl, picture: Picture, premultiply: boolean): void {
  const { flipped } = picture;
  const source = flipped ?? picture.source!;
  const store = (on: boolean): void => {
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, on);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, on && premultiply);
  };
  store(true);
  try {
    // A bitmap never changes, so all levels get their room at once. Else making mipmaps moves the whole texture.
    if (source instanceof ImageBitmap) {
      const { width, height } = source;
      gl.texStorage2D(gl.TEXTURE_2D, 32 - Math.clz32(width | height), gl.RGBA8, width, height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, source);
    } else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  } finally {
    store(false);
  }
  gl.generateMipmap(gl.TEXTURE_2D);
  flipped?.close();
  picture.flipped = undefined;
}

/** A picture on the GPU, with v = 0 at its bottom unless it is `topDown`. This changes the bound texture. */
export function textureOf(gpu: Gpu, picture: Picture, premultiply = false): WebGLTexture | null {
  if (picture.texture) return picture.texture() ?? null;
  const { gl } = gpu;
  const texture = gpu.use(`texture ${idOf(picture)} ${premultiply}`, (): Texture => {
    const handle = gl.createTexture();
    return { handle, dispose: () => gl.deleteTexture(handle) };
  });
  if (texture.version !== picture.version) {
    texture.version = picture.version;
    // A unit that no sampler uses, so that the textures of the draw being set up stay bound.
    gl.activeTexture(gl.TEXTURE31);
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    if (picture.upload) picture.upload(gl);
    else upload(gl, picture, premultiply);
  }
  return texture.handle;
}

/** Where a layer lies on the surface and in its image, as the four columns of `uLayer`. */
function placeLayer(layer: Layer, { width, height, topDown }: Picture, premultiplied: boolean): number[] {
  const { node, uvTransform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] } = layer;
  const [across, up = across] = numbers(node, 'repeat')!;
  const [x, y] = numbers(node, 'offset')!;
  const [left, top, wide, high] = numbers(node, 'region') ?? [0, 0, width, height];
  const fromTop = node.values.origin === 'top-left';
  const start = (fromTop ? top : top + high) / height;
  // prettier-ignore
  return [
    a * across, b * up, c * across, d * up,
    e * across + x, f * up + y, scalar(node, 'opacity')!, +premultiplied,
    left / width, topDown ? start : 1 - start, wide / width, (fromTop === !topDown ? -high : high) / height,
    0.5 / wide, 0.5 / high, 0, 0,
  ];
}

export function bindLayers(program: Program, material: Material, { gpu, pictures }: Frame): void {
  material.layers.forEach((layer, index) => {
    const picture = pictures.get(layer.picture);
    if (!picture || !program.uniforms.has(`uMap${index}`)) return;
    // Filtering premultiplied texels keeps the colour of invisible ones out of the edges.
    const premultiply =
      !!picture.translucent &&
      !picture.topDown &&
      !picture.upload &&
      layer.role === 'color' &&
      !material.alpha;
    program.setTexture(`uMap${index}`, textureOf(gpu, picture, premultiply), samplerOf(gpu, layer));
    program.set(`uLayer${index}`, placeLayer(layer, picture, premultiply || !!picture.texture));
  });
}

/** How a layer is read. The `layers` feature adds the other ways to combine them, `region` and `anisotropy`. */
export const layerCode: {
  /** Puts `texel` into `paint`, by blend mode. */
  combine: Record<string, string | undefined>;
  /** Reads `texel` from a part of an image. */
  region?: (layer: Layer, index: number) => string;
  sharpen?: (gl: Gl, sampler: WebGLSampler, anisotropy: number) => void;
} = { combine: { multiply: /* glsl */ `paint *= mix(vec4(1), texel, layer[1].z);` } };

export const declareLayers = (layers: Layer[]): string =>
  layers.map((_, k) => `uniform sampler2D uMap${k};uniform mat4 uLayer${k};`).join('');

/** GLSL that reads each layer into `mapk`, at `uvk`, and combines the colour ones in `paint`. */
export function readLayers(layers: Layer[]): string {
  const first = layers.find((layer) => layer.role === 'color');
  const read = (layer: Layer, k: number): string => {
    const blend = layer.node.values.blend as string;
    return /* glsl */ `
      vec2 uv${k} = mat2(uLayer${k}[0]) * ${layer.uvSet ? 'vUv.zw' : 'uv'} + uLayer${k}[1].xy;
      vec4 map${k};
      {
        mat4 layer = uLayer${k};
        vec2 at = uv${k};
        vec4 texel;
        ${(layer.node.values.region && layerCode.region?.(layer, k)) || `texel=texture(uMap${k},layer[2].xy+at*layer[2].zw);`}
        if (layer[1].w > 0.) texel.rgb /= max(texel.a, 1e-5);
        map${k} = texel;
        ${layer.role === 'color' ? 'texel.rgb=decode(texel.rgb);' + (((layer !== first || blend !== 'add') && layerCode.combine[blend]) || layerCode.combine.multiply) : ''}
      }`;
  };
  return layers.map(read).join('');
}
