import type { Gl } from '../../gl/gpu.js';
import type { Program } from '../../gl/program.js';
import { drawScreen, useScreenProgram } from '../../gl/screen.js';
import type { Frame } from '../frame.js';
import type { ImageLight } from '../slots.js';
import { CubeTexture, type Panorama } from './panorama.js';

// Each level of a cube map holds the reflection of one roughness r, at level = last · r · (2 - r). The last, for
// r = 1, weighs light by its cosine alone, so it serves as the diffuse light too.

const SMALLEST = 8;

/** For each face, the directions of its s axis, its t axis and its middle. */
const FACES = [
  [0, 0, -1, 0, -1, 0, 1, 0, 0],
  [0, 0, 1, 0, -1, 0, -1, 0, 0],
  [1, 0, 0, 0, 0, 1, 0, 1, 0],
  [1, 0, 0, 0, 0, -1, 0, -1, 0],
  [1, 0, 0, 0, -1, 0, 0, 0, 1],
  [-1, 0, 0, 0, -1, 0, 0, 0, -1],
];

/** `uJob` is the size of a face, and the samples along each side of a texel: enough not to miss a small sun. */
const project = ({ code }: Panorama): string => /* glsl */ `
  uniform mat3 uFace;
  uniform vec2 uJob;
  ${code}
  void main() {
    vec3 sum = vec3(0);
    for (float x = .5; x < uJob.y; x++)
      for (float y = .5; y < uJob.y; y++) {
        vec2 at = vUv + (vec2(x, y) / uJob.y - .5) / uJob.x;
        sum += seen(normalize(uFace * vec3(at * 2. - 1., 1)), 1.5 / uJob.x / uJob.y);
      }
    pixel = vec4(min(sum / (uJob.y * uJob.y), 6e4), 1);
  }`;

/**
 * Samples a narrow lobe on a spiral, each from the mipmap whose texels span the gap to the next sample. The tail gets
 * more samples than its share of the light, or its wide gaps would smear a bright lamp.
 */
const SAMPLE_LOBE = /* glsl */ `
  vec3 across = normalize(cross(n, vec3(0, 1, 0))), up = cross(n, across);
  for (float k = .5; k < uSamples; k++) {
    // Only the share 1 / (1 + α²) of the lobe lies above the surface.
    float rest = 1. - k / uSamples;
    float share = (1. - rest * rest) / (1. + uAlpha2), nh2 = (1. - share) / (1. + (uAlpha2 - 1.) * share);
    float nl = 2. * nh2 - 1., spread = 1. - nh2 + nh2 * uAlpha2, turn = k * 2.3999632;
    vec3 l = n * nl + (across * cos(turn) + up * sin(turn)) * sqrt(max(1. - nl * nl, 0.));
    float texels = 12. * rest * uSize * uSize * spread * spread / (uAlpha2 * uSamples * (1. + uAlpha2));
    sum += vec4(textureLod(uSharp, l, .5 * log2(texels) + .75).rgb, 1) * (nl * rest);
  }`;

/**
 * A wide lobe weighs every texel of the 16 × 16 mipmap. Samples would turn a small sun into blotches.
 * Of two opposite texels only one lies above the surface, so three faces stand for all six.
 */
const SUM_ALL = /* glsl */ `
  for (int k = 0; k < 768; k++) {
    vec3 l = vec3(vec2(k & 15, k >> 4 & 15) / 8. - .9375, 1);
    l = k < 256 ? l : k < 512 ? l.yzx : l.zxy;
    if (dot(n, l) < 0.) l = -l;
    float near = inversesqrt(dot(l, l)), nl = dot(n, l) * near, spread = 1. + (uAlpha2 - 1.) * (nl * .5 + .5);
    sum += vec4(textureLod(uSharp, l, log2(uSize) - 4.).rgb, 1) * (nl * near * near * near / (spread * spread));
  }`;

/** Averages the light in the GGX lobe around each texel's direction. */
const BLUR = /* glsl */ `
  uniform mat3 uFace;
  uniform samplerCube uSharp;
  uniform float uSize, uSamples, uAlpha2;
  void main() {
    vec3 n = normalize(uFace * vec3(vUv * 2. - 1., 1));
    vec4 sum = vec4(0);
    if (uAlpha2 > .06) { ${SUM_ALL} } else { ${SAMPLE_LOBE} }
    pixel = sum / sum.a;
  }`;

function emptyCube(gl: Gl, size: number, levels: number): CubeTexture {
  const float = gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float');
  const cube = new CubeTexture(gl);
  gl.texStorage2D(gl.TEXTURE_CUBE_MAP, levels, float ? gl.RGBA16F : gl.RGBA8, size, size);
  return cube;
}

/** Fills `blurred`, and says whether it could. */
function prefilter(
  frame: Frame,
  panorama: Panorama,
  blurred: CubeTexture,
  size: number,
  last: number,
): boolean {
  const { gpu } = frame;
  const { gl } = gpu;
  const [projector, blur] = [project(panorama), BLUR].map((glsl) => useScreenProgram(gpu, glsl));
  if (gpu.awaited.size) return false;
  const sharp = emptyCube(gl, size, Math.log2(size) + 1);
  const framebuffer = gl.createFramebuffer();
  const fill = (program: Program, cube: CubeTexture, level: number): void =>
    FACES.forEach((axes, k) => {
      const face = gl.TEXTURE_CUBE_MAP_POSITIVE_X + k;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, face, cube.handle, level);
      gl.viewport(0, 0, size >> level, size >> level);
      program.set('uFace', axes);
      drawScreen(gpu);
    });
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);

  projector.use();
  panorama.bind?.(projector, frame);
  projector.set('uJob', [size, Math.min(4, Math.ceil(panorama.detail / size))]);
  fill(projector, sharp, 0);
  sharp.generateMipmaps();

  blur.use();
  blur.setTexture('uSharp', sharp.handle, null, gl.TEXTURE_CUBE_MAP);
  blur.set('uSize', [size]);
  for (let level = 0; level <= last; level++) {
    const roughness = 1 - Math.sqrt(1 - level / last);
    blur.set('uAlpha2', [Math.max(roughness ** 4, 1e-12)]);
    blur.set('uSamples', [level ? 2 ** (level + 3) : 1]);
    fill(blur, blurred, level);
  }
  gl.deleteFramebuffer(framebuffer);
  sharp.dispose();
  return true;
}

const filled = new WeakSet<CubeTexture>();
const known = new WeakMap<Panorama, ImageLight>();

/** The light of a panorama. It is filtered when first drawn, once for all scenes that use it. */
export function imageLightOf(panorama: Panorama): ImageLight {
  const size = panorama.detail > 512 ? 512 : panorama.detail > 32 ? 256 : 128;
  const last = Math.log2(size / SMALLEST);
  const cubeFor = (frame: Frame): CubeTexture => {
    const cube = frame.gpu.use(panorama, ({ gl }) => emptyCube(gl, size, last + 1));
    if (!filled.has(cube) && prefilter(frame, panorama, cube, size, last)) filled.add(cube);
    return cube;
  };
  const imageLight = known.get(panorama) ?? {
    // Where a curved mirror squeezes many texels into a pixel, a rougher level keeps them from sparkling.
    // Two levels are mixed so that the lobe's tail, which grows as the fourth power of roughness, has the right weight.
    code: /* glsl */ `
      uniform samplerCube uAround;
      vec3 gathered(vec3 n) { return textureLod(uAround, n, ${last}.).rgb; }
      vec3 mirrored(vec3 d, float roughness) {
        float squeeze = min(log2(length(fwidth(d)) * ${size / 8}. + 1e-6), 1.25);
        float level = min(floor(${last}. * roughness * (2. - roughness)), ${last - 1}.);
        vec3 tails = vec3(1. - sqrt(max(1. - (level + vec2(0, 1)) / ${last}., 0.)), roughness);
        tails *= tails;
        tails *= tails;
        return textureLod(uAround, d, max(level + (tails.z - tails.x) / (tails.y - tails.x), squeeze)).rgb;
      }`,
    prepare: cubeFor,
    bind: (program, frame) =>
      program.setTexture('uAround', cubeFor(frame).handle, null, frame.gpu.gl.TEXTURE_CUBE_MAP),
  };
  known.set(panorama, imageLight);
  return imageLight;
}
