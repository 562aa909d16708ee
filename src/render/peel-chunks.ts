import type { ShaderChunk } from './shader-chunk.js';

// The shader code of `peeling.ts`. Its names have the prefix that keeps them apart from an author's.

/** Keeps what lies behind the layer before, which is `uLayer` of `uPeeled`. */
export const PEEL: ShaderChunk = {
  standalone: true,
  fragmentHead: 'uniform highp sampler2DArray uPeeled;uniform float uLayer;',
  output: /* glsl */ `
    if (pixel.a < .002 || uLayer >= 0. &&
      gl_FragCoord.z < texelFetch(uPeeled, ivec3(gl_FragCoord.xy, uLayer), 0).r + 1.5e-7) discard;`,
};

/**
 * A boundary between slabs lies before a layer: half way from the one before it, or with a `lean` of -1 or 1 close to
 * the nearer or the farther of the two. With a layer of -1 it is before everything, or with a lean of 1 behind.
 */
export type Boundary = [layer: number, lean: number];

/**
 * Keeps the share of a fragment that lies between the two boundaries in `uSlab`. That is all or nothing, but for the
 * pixels in which two surfaces cross, whose edge it smooths. `uPixelDepth` gives the depth of a pixel's width at a
 * depth z as x · z + y, and its z is 1 where alpha covers what is behind. Its w is 1 for glass, which would see
 * itself if the edge of a triangle were taken for an outline.
 */
export const SLAB: ShaderChunk = {
  standalone: true,
  // Some rasterisers take gl_FragCoord.z at a sample, and not at the centre where the depths were peeled.
  vertexHead: 'out vec2 glsCentre;centroid out vec2 glsCentroid;',
  project: 'glsCentre=glsCentroid=gl_Position.zw;',
  fragmentHead: /* glsl */ `
    in vec2 glsCentre;
    centroid in vec2 glsCentroid;
    uniform highp sampler2DArray uEven, uOdd;
    uniform vec4 uSlab;
    uniform vec4 uPixelDepth;
    vec2 glsLayers(int j, int x, int y) {
      ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(x, y);
      return vec2(texelFetch(uEven, ivec3(at, j / 2), 0).r, texelFetch(uOdd, ivec3(at, (j - 1) / 2), 0).r);
    }
    float glsMiddle(int j, int x, int y) { return dot(glsLayers(j, x, y), vec2(.5)); }
    float glsShareBefore(vec2 boundary, float z, vec2 slope, float width) {
      int j = int(boundary.x);
      if (j < 0) return boundary.y;
      vec2 layers = glsLayers(j, 0, 0);
      // It is less than a coplanar layer's lift, so that the outline of a decal is before its ground.
      float margin = mix(width / 16., width + length(slope), uPixelDepth.w);
      float middle = dot(layers, vec2(.5)), gap = abs(layers.x - layers.y);
      if (j == 0) return step(z, layers.x - margin);
      if (gap < width * 4.) {
        // Where two layers cross, their middle runs on evenly. At an outline it jumps, and nothing is shared.
        vec2 ahead = vec2(glsMiddle(j, 1, 0), glsMiddle(j, 0, 1)) - middle;
        vec2 behind = middle - vec2(glsMiddle(j, -1, 0), glsMiddle(j, 0, -1));
        float parting = min(length((ahead + behind) / 2. - slope) - length(ahead - behind) * 3., width * 4.);
        if (gap < parting) return clamp(.5 + (middle - z) / parting, 0., 1.);
      }
      return step(z, middle + boundary.y * max(gap / 2. - margin, 0.));
    }
    vec2 glsShares() {
      float z = glsCentre.x / glsCentre.y * .5 + .5, width = abs(uPixelDepth.x * z + uPixelDepth.y) + 1e-6;
      vec2 slope = vec2(dFdx(z), dFdy(z));
      // A steep triangle that misses the centre may reach it far in front of where it is.
      if (z < glsLayers(1, 0, 0).x - width / 16.) z = max(z, glsCentroid.x / glsCentroid.y * .5 + .5 - width);
      float nearer = glsShareBefore(uSlab.xy, z, slope, width);
      return vec2(max(glsShareBefore(uSlab.zw, z, slope, width) - nearer, 0.), nearer);
    }`,
  // A fragment with no share stays while another of its 2 × 2 needs it for derivatives.
  start: /* glsl */ `
    vec2 glsShare = glsShares();
    float glsRow = glsShare.x + abs(dFdx(glsShare.x));
    if (glsRow + abs(dFdy(glsRow)) == 0.) discard;`,
  // With its nearer share drawn over it, the two must add up to the fragment's own alpha.
  output: /* glsl */ `
    if (glsShare.x == 0.) discard;
    pixel *= glsShare.x / (1. - pixel.a * glsShare.y * uPixelDepth.z);`,
};
