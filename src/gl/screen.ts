import type { Gpu } from './gpu.js';
import { SHADER_HEAD } from './precision.js';
import { useProgram, type Program } from './program.js';
import { setState } from './state.js';

const COVERING_TRIANGLE = /* glsl */ `
  out vec2 vUv;
  void main() {
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
    gl_Position = vec4(vUv * 2. - 1., 1, 1);
  }`;

/** Puts to use a program for `drawScreen`. The GLSL holds `main`, reads `vUv` (0 to 1) and writes `pixel`. */
export function useScreenProgram(gpu: Gpu, glsl: string): Program {
  const program = useProgram(gpu, glsl, () => ({
    vertex: SHADER_HEAD + COVERING_TRIANGLE,
    fragment: `${SHADER_HEAD}in vec2 vUv;out vec4 pixel;\n${glsl}`,
    attributes: {},
  }));
  if (program.logs && !gpu.gl.isContextLost()) throw new Error(program.logs.join(' '));
  if (!program.linking) program.use();
  return program;
}

/** Covers the viewport with the program in use, with no depth test. */
export function drawScreen(gpu: Gpu, blend?: string): void {
  const { gl } = gpu;
  if (gpu.awaited.size) return;
  setState(gpu, { blend });
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
