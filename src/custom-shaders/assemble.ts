import { HIGH_PRECISION } from '../gl/precision.js';
import type { ProgramSource } from '../gl/program.js';
import type { ChunkCode, ShaderChunk } from '../render/shader-chunk.js';
import { COFACTORS } from '../render/standard-shader.js';
import { LOCATIONS, VERTEX_INPUTS } from '../render/vertex-arrays.js';
import type { Batch } from '../scene/batch.js';
import { INSTANCE_INDEX, READ_INSTANCE } from './per-instance.js';
import type { WiredStage, Wiring } from './wiring.js';

/** Marks where the author's first line is. */
export const START = '\n#define GLS_AUTHOR\n';

const COMMON = /* glsl */ `
  ${HIGH_PRECISION}
  uniform mat4 glsView, glsProjection, glsClip;`;

const VERTEX_DATA = /* glsl */ `
  out vec2 glsInstance;
  vec4 glsPosition, glsNormal, glsColor, glsUv, glsTangent;
  vec4 glsPlace();`;

/** At zero scale there is no inverse, and the cofactors stand in. */
const INVERSE_TRANSPOSE = /* glsl */ `
  ${COFACTORS} / (determinant(m) == 0. ? 1. : determinant(m))`;

/** Reads a mesh's vertex. Skins and morphs come from the chunk that the standard shader would have had. */
export function meshVertex({ geometry, material }: Batch, deform?: ShaderChunk): string {
  const heads = deform?.vertexHead ?? '';
  const helpers = [...heads.matchAll(/\w+ (\w+)\([^)]*\) ?{/g)].map(
    ([, name]) => `\n#define ${name} glsOur${name}`,
  );
  const rule = material.normalMatrix;
  return /* glsl */ `${helpers.join('') + '\n' + heads}
    ${VERTEX_INPUTS}
    uniform vec4 uPixel, glsUvTransform;
    ${READ_INSTANCE}
    mat4 glsNormalMatrix(mat4 whole) {
      mat3 m = mat3(whole);
      return mat4(${rule === 'model' ? 'm' : rule === 'identity' ? '1' : INVERSE_TRANSPOSE});
    }
    vec4 glsPlace() { return glsClip * (aModel * glsPosition); }
    void glsReadVertex() {
      vec3 position = aPosition, normal = ${geometry.normals ? 'aNormal' : 'vec3(0, 0, 1)'};
      vec4 tangent = ${geometry.tangents ? 'aTangent' : 'vec4(1, 0, 0, 1)'};
      mat4 model = aModel;
      ${deform?.deform ?? ''}
      glsPosition = vec4(position, 1);
      glsNormal = vec4(normal, 0);
      glsTangent = tangent;
      glsColor = aColor${geometry.colors ? '* aVertexColor' : ''};
      glsUv = vec4(${geometry.uvs ? 'aUv' : 'vec2(0)'} * glsUvTransform.xy + glsUvTransform.zw, 0, 1);
      gl_PointSize = aSize * uPixel.x;
      glsInstance = ${INSTANCE_INDEX};
    }`;
}

/** A post effect is drawn on one triangle that covers the picture, and its vertex shader has no camera. */
export const SCREEN_VERTEX = /* glsl */ `
  #define aModel mat4(1)
  #define aColor vec4(1)
  #define glsView mat4(1)
  #define glsProjection mat4(1)
  #define glsClip mat4(1)
  #define glsNormalMatrix
  vec4 glsPlace() { return glsPosition; }
  void glsReadVertex() {
    glsUv = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, .5) * 2.;
    glsPosition = vec4(glsUv.xy * 2. - 1., 0, 1);
    glsNormal = vec4(0, 0, 1, 0);
    glsTangent = vec4(1, 0, 0, 1);
    glsColor = vec4(1);
  }`;

/** The author's alpha is straight, and the picture's is premultiplied. */
const PIXEL = /* glsl */ `
  uniform vec2 uAlpha;
  out vec4 glsPixel;
  vec4 glsPremultiplied(vec4 written) {
    written = clamp(written, 0., 1.);
    if (written.a < uAlpha.x) discard;
    return vec4(written.rgb * mix(1., written.a, uAlpha.y), written.a);
  }`;

/** Puts our declarations before each stage, and after it a `main` that fills them in and calls the author's. */
export function assemble({
  vertex,
  fragment,
  output,
}: Wiring): (readVertex: string, chunks?: ChunkCode[]) => ProgramSource {
  const taken = new Set([vertex, fragment].flatMap(({ stage }) => stage.takenWords()));
  const build = ({ stage, head, wires }: WiredStage, ours: string): string[] => {
    const calls = stage.deferGlobals();
    const theirs = (text: string): string => stage.respell(text, taken);
    return [
      [
        '#version 300 es',
        ...stage.extensions,
        COMMON + ours + theirs(head.join('') + START + stage.code),
        '',
      ].join('\n'),
      wires.map(({ type, name, value }) => `${theirs(name)}=${type}(${value});`).join('') +
        calls +
        theirs('main();'),
    ];
  };
  const [vertexCode, runVertex] = build(vertex, VERTEX_DATA);
  const [fragmentCode, runFragment] = build(fragment, `in vec2 glsInstance;${READ_INSTANCE}`);
  const name = fragment.stage.respell(output.name, taken);
  const color =
    output.type === 'vec4'
      ? name
      : `vec4(${name}${output.type === 'vec2' ? ',0' : output.type === 'vec3' ? '' : ',0,0'},1)`;
  return (readVertex, chunks = []) => {
    const code = (place: keyof ChunkCode): string => chunks.map((chunk) => chunk[place]).join('');
    return {
      vertex: `${vertexCode}${readVertex}\n${code('vertexHead')}void main(){glsReadVertex();${runVertex}${code('project')}}`,
      fragment:
        `${fragmentCode}${PIXEL}\n${code('fragmentHead')}void main(){${code('start')}${runFragment}` +
        `glsPixel=glsPremultiplied(${color});${code('output').replace(/\bpixel\b/g, 'glsPixel')}}`,
      attributes: LOCATIONS,
    };
  };
}
