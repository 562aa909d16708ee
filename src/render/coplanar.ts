import type { ShaderChunk } from './shader-chunk.js';

/**
 * Pulls an instance toward the eye by a share of a pixel for each layer: more where it is seen at a slant.
 * Past 16 pixels it would rise through what stands on it, so higher layers differ by a few steps of depth alone.
 */
export const COPLANAR: ShaderChunk = {
  project: /* glsl */ `
    if (aLayer > 0.) {
      vec3 ray = normalize(uViewer.xyz - vPosition * uViewer.w);
      float rise = min(aLayer, 128.) * min(1. / abs(dot(ray, vNormal)), 12.);
      vec4 lifted = uViewProjection * (fromEye + vec4(ray * rise * uPixel.y * gl_Position.w, 0));
      float room = gl_Position.z / gl_Position.w + 1., left = lifted.z / lifted.w + 1. - min(aLayer, 4e3) * 5e-7;
      // Layers crowd together before they reach the near plane.
      if (room > max(0., 2. * left)) left = room * room / 4. / (room - left);
      if (gl_Position.w * lifted.w > 0.) gl_Position.z = (left - 1.) * gl_Position.w;
    }`,
};
