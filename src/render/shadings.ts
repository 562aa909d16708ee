import type { LightingTerm, Shading } from '../scene/values.js';
import { NO_LIGHT, reflection, sumLights } from './lighting.js';
import type { ShaderChunk } from './shader-chunk.js';
import type { PassTraits, SurfaceTraits } from './traits.js';

// The shadings and `terms` that are there to be compared with the usual one.

/** Shows a quantity as it is. */
const shown = (value: string): ShaderChunk => ({
  output: `pixel.rgb=(${value})*mix(1.,base.a,uAlpha.y);`,
});

const SHADINGS: Partial<Record<Shading, ShaderChunk>> = {
  phong: { reflect: reflection('dot(reflect(-l, n), v)') },
  toon: { reflect: reflection(undefined, 'ceil(facing * 3.) / 3.', 'step(.5, shine)') },
  normals: shown('n * .5 + .5'),
  uv: shown('vec3(uv, 0)'),
  depth: shown('vec3(gl_FragCoord.z)'),
};

/** Sums the lights at each vertex, once for each side. The compiler then drops the sums at each pixel. */
const gouraud = ({ lights }: PassTraits): ShaderChunk => ({
  vertexHead: /* glsl */ `
    out mat3 vFront, vBack;
    mat3 lightVertex(vec3 n) {
      vec3 v = normalize(-vPosition);
      float shininess = aShininess;
      ${NO_LIGHT}
      ${sumLights(lights, [])}
      return mat3(ambient, diffuse, highlight);
    }`,
  project: 'vFront = lightVertex(vNormal); vBack = lightVertex(-vNormal);',
  fragmentHead: 'in mat3 vFront, vBack;',
  summed: /* glsl */ `
    mat3 sums = vFront;
    if (behind) sums = vBack;
    ambient = sums[0];
    diffuse = sums[1];
    highlight = sums[2];`,
});

export function shadingChunk({ shading, normals }: SurfaceTraits, pass: PassTraits): ShaderChunk | undefined {
  if (pass.depthOnly) return;
  // Shadows fall between vertices, so with them it is lit at each pixel.
  return shading === 'gouraud' && normals && !pass.shadowed ? gouraud(pass) : SHADINGS[shading];
}

const SUMS: [LightingTerm, string][] = [
  ['ambient', 'ambient'],
  ['diffuse', 'diffuse'],
  ['specular', 'highlight'],
];

export function termsChunk({ terms, lit }: SurfaceTraits): ShaderChunk | undefined {
  const summed = SUMS.map(([term, sum]) => (terms.includes(term) ? '' : `${sum}=vec3(0);`)).join('');
  if (summed && lit) return { summed };
}

export const DARK_RIM: ShaderChunk = {
  shade: /* glsl */ `color *= min(1., .55 + .55 * abs(dot(n, normalize(uViewer.xyz - vPosition * uViewer.w))));`,
};
