import type { Geometry } from '../geometry/geometry.js';
import { paddedEntries, tableEntry, uploadTable } from '../gl/float-table.js';
import { useTexture } from '../gl/texture.js';
import type { ShaderChunk } from '../render/shader-chunk.js';
import { COFACTORS } from '../render/standard-shader.js';
import type { Deformation } from '../scene/material.js';

const READ = `vec4 entry(highp sampler2D table,int index){return ${tableEntry('table', 'index')};}`;

const SKIN_HEAD = /* glsl */ `
  in vec4 aJoints, aWeights;
  uniform highp sampler2D uJoints;
  mat4 jointMatrix(float joint) {
    int at = int(joint) * 4;
    return mat4(entry(uJoints, at), entry(uJoints, at + 1), entry(uJoints, at + 2), entry(uJoints, at + 3));
  }`;

const SKIN = /* glsl */ `{
  mat4 skin = aWeights.x * jointMatrix(aJoints.x) + aWeights.y * jointMatrix(aJoints.y) +
    aWeights.z * jointMatrix(aJoints.z) + aWeights.w * jointMatrix(aJoints.w);
  mat3 m = mat3(skin);
  float hand = determinant(m) < 0. ? -1. : 1.;
  position = (skin * vec4(position, 1)).xyz;
  normal = ${COFACTORS} * normal * hand;
  normal *= inversesqrt(max(dot(normal, normal), 1e-36));
  tangent = vec4(m * tangent.xyz, tangent.w * hand);
}`;

const MORPH_HEAD = /* glsl */ `
  uniform highp sampler2D uTargets, uTargetWeights;
  uniform vec3 uMorphSizes;`;

/** The sizes are the number of targets, of vertices, and of arrays in a target: its positions, then any normals. */
const MORPH = /* glsl */ `{
  ivec3 sizes = ivec3(uMorphSizes);
  for (int target = 0; target < sizes.x; target++) {
    float weight = entry(uTargetWeights, target).x;
    if (weight == 0.) continue;
    int at = target * sizes.y * sizes.z + gl_VertexID;
    position += weight * entry(uTargets, at).xyz;
    if (sizes.z > 1) normal += weight * entry(uTargets, at + sizes.y).xyz;
  }
}`;

/** All of a geometry's morph targets end to end, in whole rows. */
function joinTargets({ positions: { length }, targets }: Geometry, arrays: number): Float32Array {
  const joined = new Float32Array(3 * paddedEntries((targets!.length * arrays * length) / 3));
  targets!.forEach(({ positions, normals }, target) => {
    if (positions) joined.set(positions, target * arrays * length);
    if (normals) joined.set(normals, (target * arrays + 1) * length);
  });
  return joined;
}

/** Morphs and then skins vertices, in the part of the vertex shader that every pass shares. */
export function deformChunk(geometry: Geometry, { joints, weights, pose }: Deformation): ShaderChunk {
  const { targets = [], positions } = geometry;
  const arrays = targets.some((target) => target.normals) ? 2 : 1;
  const sizes = [targets.length, positions.length / 3, arrays];
  return {
    vertexHead: READ + (joints ? SKIN_HEAD : '') + (weights ? MORPH_HEAD : ''),
    deform: (weights ? MORPH : '') + (joints ? SKIN : ''),
    bindDraw(program, { gpu }) {
      const posed = (numbers: Float32Array, size: 1 | 4): WebGLTexture =>
        useTexture(gpu, numbers).update(pose.version, (gl) => uploadTable(gl, numbers, size));
      if (joints) program.setTexture('uJoints', posed(joints, 4));
      if (!weights) return;
      program.setTexture(
        'uTargets',
        useTexture(gpu, targets).update(0, (gl) => uploadTable(gl, joinTargets(geometry, arrays), 3)),
      );
      program.setTexture('uTargetWeights', posed(weights, 1));
      program.set('uMorphSizes', sizes);
    },
  };
}
