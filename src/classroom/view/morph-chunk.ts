import { dot } from 'gl-matrix/esm/vec3.js';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { inverse } from '../../math/inverse.js';
import type { Matrix } from '../../math/matrices.js';
import type { ShaderChunk } from '../../render/shader-chunk.js';
import type { Camera } from '../../scene/camera.js';

/** Tells the shader where the view's camera is in world space, and cuts away what lies behind a plane. */
export function morphChunk(outside: Camera, matrix: Matrix, cut?: number[]): ShaderChunk {
  const { eye, view, projection } = outside;
  const place = projection[11] ? [...eye, 1] : [view[2], view[6], view[10], 0];
  const viewer = transformMat4([], place, inverse(matrix) ?? matrix) as number[];
  return {
    fragmentHead: cut && 'uniform vec4 uCut;',
    output: cut && /* glsl */ `if (dot(uCut, vec4(vPosition, 1)) < 0.) discard;`,
    bindPass(program, { camera }) {
      // The shader measures positions from the eye.
      program.set('uViewer', [...camera.eye.map((part, k) => viewer[k] - part * viewer[3]), viewer[3]]);
      if (cut) program.set('uCut', [...cut.slice(0, 3), cut[3] + dot(cut, camera.eye)]);
    },
  };
}
