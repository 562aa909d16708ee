import { DepthArray } from '../gl/depth-array.js';
import type { Program } from '../gl/program.js';
import { blended } from './blending.js';
import type { Frame } from './frame.js';
import { submit } from './pass.js';
import type { Draw } from './queue.js';
import type { ShaderChunk } from './shader-chunk.js';
import { byBatch } from './sort-buffer.js';

// Depth peeling. WebGL cannot read a multisampled depth buffer, so only depths are peeled, once a pixel and from
// near to far. Boundaries between them cut each pixel's line of sight into slabs, one for each layer. The colours are
// then drawn slab by slab, from far to near, straight into the antialiased picture.
//
// Boundary j lies just behind layer j - 1, or half way to layer j. Boundary 0 lies just before layer 0, which leaves
// a slab in front for an outline that misses the pixel's centre. The last slab has no far side, and takes all the
// deeper layers in their sorted order.

/** Keeps what lies behind the layer before. */
const PEEL = {
  standalone: true,
  fragmentHead: 'uniform highp sampler2DArray uPeeled;uniform float uLayer;',
  output: /* glsl */ `
    if (pixel.a < .002 || uLayer >= 0. &&
      gl_FragCoord.z < texelFetch(uPeeled, ivec3(gl_FragCoord.xy, uLayer), 0).r + 1.5e-7) discard;`,
};

/**
 * Keeps the share of a fragment that lies in one slab. That is all or nothing, but for the pixel in which two
 * surfaces cross, whose edge it smooths. `uSlab` has its number, the last one's, and 1 where alpha covers.
 */
const SLAB = {
  standalone: true,
  // Some rasterisers take gl_FragCoord.z at a sample, and not at the centre where the depths were peeled.
  vertexHead: 'out vec2 glsDepth;',
  project: 'glsDepth=gl_Position.zw;',
  fragmentHead: /* glsl */ `
    in vec2 glsDepth;
    uniform highp sampler2DArray uEven, uOdd;
    uniform vec3 uSlab;
    uniform vec2 uReach;
    float glsBoundary(int j, ivec2 offset, float reach) {
      ivec2 at = ivec2(gl_FragCoord.xy) + offset;
      float even = texelFetch(uEven, ivec3(at, j / 2), 0).r;
      if (j == 0) return even - reach;
      float odd = texelFetch(uOdd, ivec3(at, (j - 1) / 2), 0).r;
      return min((even + odd) / 2., min(even, odd) + reach);
    }
    float glsShareBefore(int j, float z, vec2 slope) {
      if (j < 0) return 0.;
      if (j >= int(uSlab.y)) return 1.;
      float reach = abs(uReach.x * z + uReach.y) + 1e-6, here = glsBoundary(j, ivec2(0), reach);
      if (abs(here - z) > reach * .9) return step(z, here);
      // The gentler side is the one with no other outline on it.
      vec2 parting = min(
        abs(vec2(glsBoundary(j, ivec2(1, 0), reach), glsBoundary(j, ivec2(0, 1), reach)) - here - slope),
        abs(vec2(glsBoundary(j, ivec2(-1, 0), reach), glsBoundary(j, ivec2(0, -1), reach)) - here + slope));
      return clamp(.5 + (here - z) / clamp(length(parting), 1e-9, reach * 1.8), 0., 1.);
    }`,
  // A fragment that has no share stays while one of its 2 × 2 needs it for derivatives.
  start: /* glsl */ `
    float glsZ = glsDepth.x / glsDepth.y * .5 + .5;
    vec2 glsSlope = vec2(dFdx(glsZ), dFdy(glsZ));
    float glsNearer = glsShareBefore(int(uSlab.x) - 1, glsZ, glsSlope);
    float glsShare = max(glsShareBefore(int(uSlab.x), glsZ, glsSlope) - glsNearer, 0.);
    float glsRow = glsShare + abs(dFdx(glsShare));
    if (glsRow + abs(dFdy(glsRow)) == 0.) discard;`,
  // With the nearer share drawn over it, the two must add up to the fragment's own alpha.
  output: /* glsl */ `
    if (glsShare == 0.) discard;
    pixel *= glsShare / (1. - pixel.a * glsNearer * uSlab.z);`,
};

/** How far a boundary lies from a lone layer: the depth of this many pixels' width. */
const REACH = 1.5;

/** Draws runs of instances in the order of depth at each pixel, for that many layers. Returns the number of draw calls. */
export function peel(
  frame: Frame,
  runs: Draw[],
  layers: number,
  framebuffer: WebGLFramebuffer | null,
): number {
  const { gpu, width, height, camera, chunks } = frame;
  const { gl } = gpu;
  // A layer is drawn while the one before is read, so they lie in two textures by turns.
  const depths = [0, 1].map((odd) => {
    const count = (layers + 1 - odd) >> 1;
    return gpu.use(
      `peeled ${width} ${height} ${odd} ${count}`,
      () => new DepthArray(gpu, [width, height], count),
    );
  });
  const bind = (program: Program, name: string, layer: number): void =>
    program.setTexture(name, depths[layer & 1].texture, null, gl.TEXTURE_2D_ARRAY);
  let drawCalls = 0;
  const pass = (draws: Draw[], chunk: ShaderChunk, depthOnly?: boolean): void => {
    submit({ ...frame, depthOnly, chunks: [...chunks, chunk] }, draws);
    drawCalls += draws.length;
  };

  // Only the last slab needs the sorted order, which can take a draw call for each instance.
  const groups = byBatch(runs);
  for (let layer = 0; layer < layers; layer++) {
    depths[layer & 1].begin(layer >> 1);
    const bindDraw = (program: Program): void => {
      bind(program, 'uPeeled', layer - 1);
      program.set('uLayer', [(layer - 1) >> 1]);
    };
    pass(groups, { ...PEEL, bindDraw }, true);
  }

  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const { projection } = camera;
  const pixel = REACH / Math.abs(projection[5]) / height;
  const reach = projection[11] ? [2 * pixel, (projection[10] - 1) * pixel] : [0, projection[10] * pixel];
  for (let slab = layers; slab >= 0; slab--) {
    const bindDraw = (program: Program, _: Frame, { batch }: Draw): void => {
      bind(program, 'uEven', 0);
      bind(program, 'uOdd', 1);
      program.set('uSlab', [slab, layers, +(batch.material.blend !== 'add')]);
      program.set('uReach', reach);
    };
    pass(blended(slab < layers ? groups : runs, slab % layers === 0), { ...SLAB, bindDraw });
  }
  return drawCalls;
}
