import { SRGB } from './standard-shader.js';

/** For a screen pass. A picture has its encoded colours multiplied by alpha, and filtering needs their light multiplied. The target encodes. */
export const DECODE = /* glsl */ `
  uniform sampler2D uPicture;
  ${SRGB}
  void main() {
    vec4 texel = texture(uPicture, vUv);
    pixel = vec4(decode(texel.rgb / max(texel.a, 1e-5)) * texel.a, texel.a);
  }`;
