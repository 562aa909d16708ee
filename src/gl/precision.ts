/**
 * Goes at the head of every shader. A fragment shader's integers and all samplers are otherwise of lower precision,
 * which a phone takes at its word: 16 bits. The other sampler types have no default, so none can be left low.
 */
export const HIGH_PRECISION = /* glsl */ `
  precision highp float;
  precision highp int;
  precision highp sampler2D;
  precision highp samplerCube;`;

/** The first lines of each of the library's own shaders. */
export const SHADER_HEAD = `#version 300 es\n${HIGH_PRECISION}`;
