import { add, subtract } from 'gl-matrix/esm/vec3.js';
import { toLinear, toSrgb } from '../../math/color.js';
import { addScaled, clamp, unit } from '../../math/vectors.js';
import { interpolate } from '../../picking/nearest-spots.js';
import { shineOf, sumLightsAt } from '../../render/cpu-lighting.js';
import type { Camera } from '../../scene/camera.js';
import { vertexOf } from '../../scene/drawn-vertices.js';
import { isAmbient, lightsOf, type Light } from '../../scene/lights.js';
import type { LightingTerm, Shading } from '../../scene/values.js';
import type { Site } from './nearest.js';
import { paintAt } from './paint.js';

// The lighting equation, term by term.

/** One addend of the colour. */
export interface Term {
  name: string;
  /** Which of several lights, counted from 1. */
  light?: number;
  /** At the point: n·l for the diffuse term, and n·h or r·v for the specular one. */
  cosine?: number;
  /** What the light is multiplied by: 0 behind the surface, a step under `toon`, a blend under `gouraud`. */
  factor?: number;
  color: number[];
}

export interface Lighting {
  /** By letter: n, v, and for the first light that has a direction, l and either h or r. */
  vectors: Map<string, number[]>;
  /** None where the shading is another equation. */
  terms: Term[];
  shading: Shading;
  shininess: number;
  sum: number[];
  /** The sum as the screen shows it, from 0 to 255. */
  color: number[];
  onSurface: boolean;
  /** Whether a light is behind the surface. */
  isBacklit: boolean;
}

/** A point this near, as a share of the mesh's radius, is on the curved surface that the triangles stand for. */
const ON_SURFACE = 0.03;
/** The shadings that are a sum of these terms. */
const SUMMED = new Set<Shading>(['blinn-phong', 'phong', 'gouraud', 'flat', 'toon', 'unlit']);
const BLACK = [0, 0, 0];

const times = (a: number[], b: number[]): number[] => a.map((part, k) => part * b[k]);

/** The light of each term at one point, before the surface's colours multiply it. */
function shine(
  lights: Light[],
  shading: Shading,
  shininess: number,
  point: number[],
  n: number[],
  eye: number[],
) {
  const v = unit(subtract([], eye, point));
  const vectors = new Map([['n', n]]);
  const direct = lights.filter((light) => !isAmbient(light));
  const ambient = sumLightsAt(lights, shading, shininess, point, n, eye).slice(0, 3);
  const terms: Term[] = [{ name: 'ambient', color: ambient }];
  direct.forEach((each, index) => {
    const shone = shineOf(each, shading, shininess, point, n, v);
    const termOf = (name: string, cosine: number, factor: number): Term => ({
      name,
      light: direct.length > 1 ? index + 1 : undefined,
      cosine,
      factor,
      color: each.color.map((part) => part * shone.arrives * factor),
    });
    terms.push(
      termOf('diffuse', shone.facing, shone.diffuse),
      termOf('specular', shone.alignment, shone.specular),
    );
    if (index) return;
    const l = shone.l.slice(0, 3);
    vectors.set('l', l).set('v', v);
    if (shading === 'phong') vectors.set('r', addScaled(addScaled(BLACK, l, -1), n, 2 * shone.facing));
    else vectors.set('h', unit(add([], l, v)));
  });
  return { vectors: vectors.set('v', v), terms };
}

/** The mesh's colour, times its vertex colours and textures. */
function baseColor(
  { primitive, vertices, weights }: Site,
  color: number[],
  decode: (c: number) => number,
): number[] {
  const { colors, uvs } = primitive.geometry;
  const full = colors instanceof Uint8Array ? 255 : 1;
  const tints = vertices.map((k) =>
    colors ? vertexOf(colors, k, 4).map((c) => decode(c / full)) : [1, 1, 1],
  );
  const corners = vertices.map((k) => (uvs ? vertexOf(uvs, k, 2) : [0, 0]));
  return times(
    times(color, interpolate(tints, weights)),
    paintAt(primitive.material.textures, interpolate(corners, weights), decode),
  );
}

export function lightingAt(site: Site | undefined, point: number[], camera: Camera): Lighting | undefined {
  if (!site) return;
  const { primitive, corners, normals, weights } = site;
  const { batch, start, mesh } = primitive.range!;
  const { shading, terms: wanted, customShader } = primitive.material;
  const scene = mesh.scene!;
  const decode = scene.gamma ? toLinear : Number;
  const [color, emissive, specular] = (['color', 'emissive', 'specular'] as const).map((field) =>
    batch.instances
      .read(field, start)
      .slice(0, 3)
      .map((c) => decode(c)),
  );
  const base = baseColor(site, color, decode);
  const [shininess] = batch.instances.read('shininess', start);
  const lights = lightsOf(scene, camera);
  const at = (where: number[], n: number[]) => shine(lights, shading, shininess, where, n, camera.eye);
  const here = at(point, unit(interpolate(normals, weights)));
  let { terms } = here;
  if (shading === 'gouraud') {
    const atCorners = corners.map((corner, k) => at(corner, normals[k]).terms);
    terms = terms.map((term, index) => {
      const values = atCorners.map((each) => [each[index].factor!, ...each[index].color]);
      const [factor, ...color] = interpolate(values, weights);
      return { ...term, factor: term.factor === undefined ? undefined : factor, color };
    });
  }
  terms = terms
    .filter(({ name }) => !wanted.length || wanted.includes(name as LightingTerm))
    .map((term) => ({ ...term, color: times(term.color, term.name === 'specular' ? specular : base) }));
  if (shading === 'unlit') terms = [{ name: 'base', color: base }];
  if (emissive.some(Boolean)) terms.unshift({ name: 'emissive', color: emissive });
  if (!SUMMED.has(shading) || customShader) terms = [];
  const sum = terms.reduce((total, term) => addScaled(total, term.color, 1), BLACK);
  return {
    vectors: here.vectors,
    terms,
    shading,
    shininess,
    sum,
    color: sum.map((c) => Math.round(255 * (scene.gamma ? toSrgb(clamp(c)) : clamp(c)))),
    onSurface: site.gap < ON_SURFACE,
    isBacklit: here.terms.some(({ name, cosine }) => name === 'diffuse' && cosine! < 0),
  };
}
