import { dot } from 'gl-matrix/esm/vec3.js';
import { SHADER_HEAD } from '../../gl/precision.js';
import { useProgram } from '../../gl/program.js';
import { BLEND_OVER, setState } from '../../gl/state.js';
import { product, scaling } from '../../math/matrices.js';
import { bindFog } from '../fog.js';
import type { Frame } from '../frame.js';
import type { Floor } from './floor.js';
import { patchToWorld, type Patch } from './shadow-map.js';

const VERTEX = /* glsl */ `
  uniform mat4 uToView, uToClip;
  out vec2 vUv;
  out vec3 vPosition;
  void main() {
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vPosition = (uToView * vec4(vUv, 0, 1)).xyz;
    gl_Position = uToClip * vec4(vUv, 0, 1);
  }`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D uMap;
  uniform vec4 uFog;
  uniform vec2 uFogRange;
  uniform float uPerspective;
  in vec2 vUv;
  in vec3 vPosition;
  out vec4 pixel;
  void main() {
    vec4 light = 1. - texture(uMap, vUv) * vec4(.35, .35, .35, .32);
    float fogged = (mix(-vPosition.z, length(vPosition), uPerspective) - uFogRange.x) * uFogRange.y;
    pixel = vec4(0, 0, 0, (1. - light.r * light.g * light.b * light.a) * (1. - clamp(fogged, 0., 1.) * uFog.a));
  }`;

/** Darkens the picture where the floor has a shadow. From below there is none, since it would hide the meshes. */
export function paintShadow(frame: Frame, floor: Floor, patch: Patch, map: WebGLTexture): void {
  const { gpu, camera, scene } = frame;
  const { gl } = gpu;
  const { view, projection, viewProjection, eye } = camera;
  const program = useProgram(gpu, 'floor', () => ({
    vertex: SHADER_HEAD + VERTEX,
    fragment: SHADER_HEAD + FRAGMENT,
    attributes: {},
  }));
  const up = floor.axes[2];
  const above = projection[11] ? dot(eye, up) - patch.corner[2] : dot([view[2], view[6], view[10]], up);
  if (gpu.awaited.size || !(above > 0)) return;
  const [width, length] = patch.size.map((side) => side * patch.texel);
  const toWorld = product(patchToWorld(floor, patch), scaling([width, length, 1]));
  program.use();
  program.set('uToView', product(view, toWorld));
  program.set('uToClip', product(viewProjection, toWorld));
  program.set('uPerspective', [+!!projection[11]]);
  if (scene.root!.values.fog) bindFog(program, frame);
  else program.set('uFog', [0, 0, 0, 0]);
  program.setTexture('uMap', map);
  setState(gpu, { depthTest: true, blend: BLEND_OVER });
  gl.bindVertexArray(null);
  // Lifted, it shows on a mesh that lies in the floor.
  gl.enable(gl.POLYGON_OFFSET_FILL);
  gl.polygonOffset(-0.25, -16);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  gl.disable(gl.POLYGON_OFFSET_FILL);
}
