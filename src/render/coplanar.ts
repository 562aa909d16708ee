import type { ShaderChunk } from './shader-chunk.js';

/** Pulls an instance toward the eye by a share of a pixel for each layer: more where it is seen at a slant. */
export const COPLANAR: ShaderChunk = {
  project: /* glsl */ `
    if (aLayer > 0.) {
      vec3 ray = normalize(uViewer.xyz - vPosition * uViewer.w);
      float slant = min(1. / abs(dot(ray, vNormal)), 12.);
      vec4 lifted = uViewProjection * (fromEye + vec4(ray * aLayer * slant * uPixel.y * gl_Position.w, 0));
      if (gl_Position.w * lifted.w > 0.) gl_Position.z = (lifted.z / lifted.w - aLayer * 5e-7) * gl_Position.w;
    }`,
};
