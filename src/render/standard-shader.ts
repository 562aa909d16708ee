import { HIGH_PRECISION } from '../gl/precision.js';
import type { ProgramSource } from '../gl/program.js';
import type { NormalRule } from '../math/matrices.js';
import { NO_LIGHT, sumLights } from './lighting.js';
import type { ChunkCode } from './shader-chunk.js';
import { declareTextures, readTextures } from './texture-code.js';
import type { PassTraits, SurfaceTraits } from './traits.js';
import { LOCATIONS, VERTEX_INPUTS } from './vertex-arrays.js';

export const SRGB = /* glsl */ `
  vec3 decode(vec3 c) { return mix(c / 12.92, pow(abs(c + .055) / 1.055, vec3(2.4)), step(.04045, c)); }
  vec3 encode(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1. / 2.4)) - .055, step(.0031308, c)); }`;

const RAW = /* glsl */ `
  vec3 decode(vec3 c) { return c; }
  vec3 encode(vec3 c) { return c; }`;

/** GLSL for the cofactors of a `mat3 m`: the inverse transpose times the determinant, which exists at zero scale too. */
export const COFACTORS = /* glsl */ `mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))`;

const NORMAL_MATRICES: Record<NormalRule, string> = {
  'inverse-transpose': /* glsl */ `${COFACTORS} * (determinant(m) < 0. ? -1. : 1.)`,
  model: 'm',
  identity: 'mat3(1)',
};

/** An alpha that equals the cutoff at every vertex may arrive this much lower at a pixel. */
const INTERPOLATION_ERROR = 1e-5;

function alphaTest({ alphaMode, textures }: SurfaceTraits): string {
  if (alphaMode === 'opaque') return 'base.a=1.;';
  if (alphaMode === 'mask') return `if(base.a<uCutoff-${INTERPOLATION_ERROR})discard;base.a=1.;`;
  return `base.a=clamp(base.a,0.,1.);${textures.length ? 'if(base.a<uAlpha.x)discard;' : ''}`;
}

export function standardShader(
  surface: SurfaceTraits,
  { gamma, lights }: Pick<PassTraits, 'gamma' | 'lights'>,
  chunks: ChunkCode[],
): ProgramSource {
  const { topology, colors, textures } = surface;
  const code = (place: keyof ChunkCode): string => chunks.map((chunk) => chunk[place]).join('\n');
  const isPbr = surface.shading === 'pbr';

  // Positions are measured from the eye, which keeps their precision far from the origin.
  // No varying is `flat`: Metal and Direct3D emulate GL's rule for those, at a cost in every draw.
  const head = (way: string): string =>
    '#version 300 es\n' +
    /* glsl */ `
    ${HIGH_PRECISION}
    uniform mat4 uViewProjection, uLights[${lights.length || 1}];
    uniform vec3 uEye, uEyeRest;
    uniform vec4 uViewer, uPixel;
    ${way} vec3 vPosition, vNormal;
    ${way} vec4 vUv, vColor, vEmissive;
    ${way} ${isPbr ? 'vec2 vMetalRough' : 'vec3 vSpecular'};
    ${gamma ? SRGB : RAW}`;

  const vertex = /* glsl */ `${head('out')}
    ${VERTEX_INPUTS}
    ${code('vertexHead')}
    void main() {
      vec3 position = aPosition, rest = vec3(0), normal = ${surface.normals ? 'aNormal' : 'vec3(0,0,1)'};
      vec4 tangent = ${surface.tangents || topology === 'lines' ? 'aTangent' : 'vec4(0)'};
      mat4 model = aModel;
      ${code('deform')}
      vec4 fromEye = model * vec4(position, 0);
      fromEye += vec4(model[3].xyz - uEye * (fromEye.w + model[3].w), model[3].w);
      fromEye.xyz += rest;
      gl_Position = uViewProjection * fromEye;
      vPosition = fromEye.xyz / fromEye.w - uEyeRest;
      mat3 m = mat3(model);
      vNormal = ${NORMAL_MATRICES[surface.normalMatrix]} * normal;
      vNormal *= inversesqrt(max(dot(vNormal, vNormal), 1e-36));
      vUv = vec4(${surface.uvs ? 'aUv' : '0,0'}, ${surface.uvs2 ? 'aUv2.xy' : '0,0'});
      vColor = vec4(decode(aColor.rgb), aColor.a)${colors ? '*vec4(decode(aVertexColor.rgb),aVertexColor.a)' : ''};
      vEmissive = vec4(decode(aEmissive), aShininess);
      ${isPbr ? 'vMetalRough=vec2(aMetalness,aRoughness);' : 'vSpecular=decode(aSpecular);'}
      ${topology === 'triangles' ? '' : 'gl_PointSize=aSize*uPixel.x;'}
      ${code('project')}
    }`;

  // A normal that already faces the viewer is kept, so that a mesh wound the wrong way is still lit.
  // `outward` is the normal before any map has tilted it.
  const fragment = /* glsl */ `${head('in')}
    uniform vec2 uAlpha;
    uniform float uCutoff;
    out vec4 pixel;
    ${declareTextures(textures)}
    ${code('fragmentHead')}
    void main() {
      vec2 uv = vUv.xy;
      vec4 paint = vec4(1);
      ${code('start')}
      ${readTextures(textures)}
      vec4 base = vColor * paint;
      ${surface.alphaMode === 'fade' ? 'if(paint.a<uCutoff)discard;base.a=vColor.a;' : ''}
      vec3 emissive = vEmissive.rgb, specular = ${isPbr ? 'vec3(0)' : 'vSpecular'}, v = normalize(-vPosition);
      ${isPbr ? 'vec2 metalRough=vMetalRough;' : ''}
      vec3 face = cross(normalize(dFdx(vPosition)), normalize(dFdy(vPosition)));
      face *= sign(dot(face, uViewer.xyz - vPosition * uViewer.w));
      vec3 n = normalize(${surface.smooth ? 'vNormal' : 'face'});
      bool behind = ${surface.showsBack ? '!gl_FrontFacing&&dot(n,face)<0.' : 'false'};
      if (behind) n = -n;
      vec3 outward = n;
      float shininess = vEmissive.w;
      ${code('surface')}
      ${alphaTest(surface)}
      ${NO_LIGHT}
      ${surface.lit ? sumLights(lights, chunks) : 'diffuse+=1.;'}
      ${code('summed')}
      vec3 color = emissive + base.rgb * (ambient + diffuse) + specular * highlight;
      ${code('shade')}
      pixel = vec4(encode(clamp(color, 0., 1.)) * mix(1., base.a, uAlpha.y), base.a);
      ${code('output')}
    }`;
  return { vertex, fragment, attributes: LOCATIONS };
}
