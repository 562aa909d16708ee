import { drawScreen, useScreenProgram } from '../../gl/screen.js';
import { BLEND_OVER } from '../../gl/state.js';
import type { EffectName } from '../../values/effects.js';
import type { PostContext, PostStep } from '../slots.js';

/** Draws GLSL that reads `uPicture`, and maybe `uAmount`, into whatever is bound. */
function filter(
  { frame: { gpu } }: PostContext,
  glsl: string,
  picture: WebGLTexture,
  amount: number[] = [0],
  blend?: string,
): void {
  const program = useScreenProgram(gpu, `uniform sampler2D uPicture;uniform vec3 uAmount;${glsl}`);
  program.setTexture('uPicture', picture);
  program.set('uAmount', [...amount, 0, 0].slice(0, 3));
  drawScreen(gpu, blend);
}

const COPY = /* glsl */ `void main() { pixel = texture(uPicture, vUv); }`;

/** A wider blur is done on a smaller copy, so that its cost does not grow. */
const MAX_SIGMA = 5;
const MAX_SHRINK = 256;

/** `uAmount` is the step from texel to texel, then the standard deviation in texels. */
const GAUSSIAN = /* glsl */ `
  void main() {
    vec2 way = uAmount.xy / vec2(textureSize(uPicture, 0));
    float total = 1.;
    pixel = texture(uPicture, vUv);
    // One filtered read between two texels takes both.
    for (float k = 1.; k < 3. * uAmount.z + 1.; k += 2.) {
      vec2 weights = exp(-vec2(k * k, (k + 1.) * (k + 1.)) / (2. * uAmount.z * uAmount.z)) + 1e-20;
      float both = weights.x + weights.y;
      vec2 reach = way * (k + weights.y / both);
      pixel += both * (textureLod(uPicture, vUv + reach, 0.) + textureLod(uPicture, vUv - reach, 0.));
      total += 2. * both;
    }
    pixel /= total;
  }`;

/** Blurs by a standard deviation in drawn pixels. The result may be smaller than the picture. */
function blurred(context: PostContext, picture: WebGLTexture, sigma: number, name: string): WebGLTexture {
  const into = (glsl: string, target: string, shrink: number, amount?: number[]): void => {
    const { color } = context.scratch(target, shrink);
    filter(context, glsl, picture, amount);
    picture = color!;
  };
  let shrink = 1;
  while (sigma / shrink > MAX_SIGMA && shrink < MAX_SHRINK) into(COPY, 'halved', (shrink *= 2));
  sigma = Math.min(sigma / shrink, MAX_SIGMA);
  into(GAUSSIAN, 'across', shrink, [1, 0, sigma]);
  into(GAUSSIAN, name, shrink, [0, 1, sigma]);
  return picture;
}

const BRIGHT = /* glsl */ `
  void main() {
    vec3 color = texture(uPicture, vUv).rgb;
    pixel = vec4(color * smoothstep(.6, 1., max(color.r, max(color.g, color.b))), 0);
  }`;

/** Light that falls on nothing needs some alpha, or the page could not show it. */
const GLOW = /* glsl */ `
  void main() {
    vec3 glow = min(texture(uPicture, vUv).rgb * uAmount.x, 1.);
    pixel = vec4(glow, max(glow.r, max(glow.g, glow.b)));
  }`;
/** The "screen" blend: it brightens, and never past white. */
const SCREEN = BLEND_OVER.replace('src-alpha', 'src-color');

/** Sobel's operator on each channel. A change in alpha alone is an edge too. */
const EDGES = /* glsl */ `
  vec4 at(float x, float y) { return texture(uPicture, vUv + vec2(x, y) * uAmount.y / vec2(textureSize(uPicture, 0))); }
  void main() {
    vec4 rising = at(1., 1.) - at(-1., -1.), falling = at(1., -1.) - at(-1., 1.);
    vec4 across = rising + falling + 2. * (at(1., 0.) - at(-1., 0.));
    vec4 up = rising - falling + 2. * (at(0., 1.) - at(0., -1.));
    vec4 edge = clamp(sqrt(across * across + up * up) * uAmount.x, 0., 1.);
    pixel = vec4(edge.rgb, max(max(at(0., 0.).a, edge.a), max(edge.r, max(edge.g, edge.b))));
  }`;

const GRAYSCALE = /* glsl */ `
  void main() {
    pixel = texture(uPicture, vUv);
    pixel.rgb = mix(pixel.rgb, vec3(dot(pixel.rgb, vec3(.2126, .7152, .0722))), min(uAmount.x, 1.));
  }`;

const VIGNETTE = /* glsl */ `
  void main() {
    pixel = texture(uPicture, vUv);
    pixel.rgb *= max(1. - .8 * uAmount.x * smoothstep(.3, 1., length(vUv - .5) * sqrt(2.)), 0.);
  }`;

type Filter = (picture: WebGLTexture, context: PostContext, amount: number) => void;

const onePass =
  (glsl: string): Filter =>
  (picture, context, amount) => {
    context.output();
    filter(context, glsl, picture, [amount, Math.max(1, context.frame.pixelRatio)]);
  };

const blur: Filter = (picture, context, sigma) =>
  onePass(COPY)(
    sigma ? blurred(context, picture, sigma * context.frame.pixelRatio, 'blurred') : picture,
    context,
    0,
  );

/** A tight glow and a wide one. They go by the picture's height, so that every size of it looks the same. */
const bloom: Filter = (picture, context, strength) => {
  const bright = context.scratch('bright').color!;
  filter(context, BRIGHT, picture);
  const glows = [0.015, 0.05].map((share) =>
    blurred(context, bright, share * context.frame.height, `glow ${share}`),
  );
  onePass(COPY)(picture, context, 0);
  for (const glow of glows) filter(context, GLOW, glow, [strength * 0.7], SCREEN);
};

export const copyStep: PostStep = (picture, context) => onePass(COPY)(picture, context, 0);

export const FILTERS: Record<EffectName, Filter> = {
  bloom,
  blur,
  edges: onePass(EDGES),
  grayscale: onePass(GRAYSCALE),
  vignette: onePass(VIGNETTE),
};
