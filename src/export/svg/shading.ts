import { dot, length } from 'gl-matrix/esm/vec3.js';
import { toLinear, toSrgb } from '../../math/color.js';
import { normalMatrix } from '../../math/matrices.js';
import { clamp, unit } from '../../math/vectors.js';
import { sumLightsAt } from '../../render/cpu-lighting.js';
import { numbers, scalar } from '../../scene/read.js';
import { wireInk } from '../../sketch/wire-spacing.js';
import type { Copy } from './copies.js';

// What `render/standard-shader.ts` and its chunks give for an item that is plain.

/** A place on a triangle, a line segment or a point. */
export interface Spot {
  vertices: number[];
  weights: number[];
  isFront: boolean;
  /** A triangle's own normal, toward the viewer. */
  face: number[] | undefined;
}

/** What all of a copy's spots share. Colours are in the space that light is summed in. */
interface Look {
  color: number[];
  emissive: number[];
  specular: number[];
  shininess: number;
  /** Whether the ambient, diffuse and specular terms count, as 1 or 0. */
  terms: number[];
  exposure: number;
  fog: number[] | undefined;
  toWorld: number[];
  /** By vertex, as far as they have been needed. */
  normals: number[][];
  tints: number[][];
}

const looks = new WeakMap<Copy, Look>();

function lookOf(copy: Copy): Look {
  if (looks.has(copy)) return looks.get(copy)!;
  const { item, instance, model } = copy;
  const { batch, pass, traits } = item;
  const { root, gamma } = pass.scene;
  const [color, emissive, specular] = (['color', 'emissive', 'specular'] as const).map((field) =>
    batch.instances.read(field, instance).map((part) => (gamma ? toLinear(part) : part)),
  );
  const look = {
    color,
    emissive,
    specular,
    shininess: batch.instances.read('shininess', instance)[0],
    terms: (['ambient', 'diffuse', 'specular'] as const).map((term) => +traits.terms.includes(term)),
    exposure: root ? Math.max(0, scalar(root, 'exposure')) : 1,
    fog: root && numbers(root, 'fog'),
    toWorld: normalMatrix(model, traits.normalMatrix),
    normals: [],
    tints: [],
  };
  looks.set(copy, look);
  return look;
}

function blend(values: number[][], { vertices, weights }: Pick<Spot, 'vertices' | 'weights'>): number[] {
  const sum = values[vertices[0]].slice();
  for (let k = 0; k < sum.length; k++) {
    sum[k] *= weights[0];
    for (let corner = 1; corner < vertices.length; corner++)
      sum[k] += values[vertices[corner]][k] * weights[corner];
  }
  return sum;
}

/** Works out the normals and colours of some vertices. */
function prepare({ item }: Copy, { normals, tints, toWorld: m }: Look, vertices: number[]): void {
  const { normals: own, colors } = item.batch.geometry;
  const full = colors instanceof Uint8Array ? 255 : 1;
  const decode = item.pass.scene.gamma ? toLinear : Number;
  for (const vertex of vertices) {
    if (normals[vertex]) continue;
    const [x, y, z] = own ? [own[vertex * 3], own[vertex * 3 + 1], own[vertex * 3 + 2]] : [0, 0, 1];
    normals[vertex] = unit([0, 1, 2].map((k) => m[k] * x + m[3 + k] * y + m[6 + k] * z));
    if (colors)
      tints[vertex] = [0, 1, 2, 3].map((k) => (k < 3 ? decode : Number)(colors[vertex * 4 + k] / full));
  }
}

/** The weights by which a spot's uv and vertex colours are blended: evenly over the screen, if the mesh asks for that. */
function paintWeights({ item, seen }: Copy, spot: Spot): Spot {
  if (item.traits.perspectiveCorrect || !spot.face) return spot;
  const weights = spot.weights.map((weight, k) => weight * seen[spot.vertices[k]][3]);
  return { ...spot, weights: weights.map((weight) => weight / (weights[0] + weights[1] + weights[2])) };
}

/** What the shadings that show a quantity give, from 0 to 1. */
function quantityOf(copy: Copy, spot: Spot, n: number[]): number[] {
  const { traits, batch } = copy.item;
  if (traits.shading === 'normals') return n.map((part) => part / 2 + 0.5);
  if (traits.shading === 'depth') {
    const [, , z, w] = blend(copy.seen, spot);
    return Array(3).fill(z / w / 2 + 0.5);
  }
  const { vertices, weights } = paintWeights(copy, spot);
  const uv = (part: number): number =>
    vertices.reduce((sum, vertex, k) => sum + (batch.geometry.uvs?.[vertex * 2 + part] ?? 0) * weights[k], 0);
  return [uv(0), uv(1), 0];
}

/** The ambient, diffuse and specular light at a spot, as nine numbers. `turn` is -1 where the normals are turned over. */
function lightOn(copy: Copy, look: Look, spot: Spot, point: number[], n: number[], turn: number): number[] {
  const { traits, pass } = copy.item;
  const at = (where: number[], normal: number[]): number[] =>
    sumLightsAt(pass.lights, traits.shading, look.shininess, where, normal, pass.camera.eye);
  if (traits.shading !== 'gouraud' || !traits.normals) return at(point, n);
  const sums = spot.vertices.map((vertex) => at(copy.world[vertex], unit(look.normals[vertex], turn)));
  return blend(sums, { vertices: [...sums.keys()], weights: spot.weights });
}

/** Whether all of a copy has one colour. */
export const isEven = ({ item: { traits, pass } }: Copy): boolean =>
  traits.colored && !(traits.lit || traits.colors || traits.darkRim || pass.scene.root?.values.fog);

/** The shown r g b, from 0 to 255, and the alpha of a spot. */
export function colorOf(copy: Copy, spot: Spot): number[] {
  const { traits, pass, lens, batch } = copy.item;
  const look = lookOf(copy);
  const { color, emissive, specular, terms, exposure, fog } = look;
  prepare(copy, look, spot.vertices);
  const { face } = spot;
  const point = blend(copy.world, spot);
  const smooth = traits.smooth || !face ? blend(look.normals, spot) : face;
  const turn = face && traits.showsBack && !spot.isFront && dot(smooth, face) < 0 ? -1 : 1;
  const n = unit(smooth, turn);
  const tint = traits.colors ? blend(look.tints, paintWeights(copy, spot)) : undefined;
  const shown = [0, 0, 0, copy.alpha * (tint && traits.alphaMode === 'blend' ? clamp(tint[3]) : 1)];
  if (!traits.colored) return [...quantityOf(copy, spot, n).map((part) => 255 * clamp(part)), shown[3]];

  const { viewpoint } = lens;
  const toViewer = (): number[] => unit(point.map((part, k) => viewpoint[k] - part * viewpoint[3]));
  const light = traits.lit ? lightOn(copy, look, spot, point, n, turn) : undefined;
  const dimming = exposure * (traits.darkRim ? Math.min(1, 0.55 + 0.55 * Math.abs(dot(n, toViewer()))) : 1);
  let fogged = 0;
  if (fog) {
    const back = point.map((part, k) => pass.camera.eye[k] - part);
    const away = pass.camera.projection[11] ? length(back) : dot(back, toViewer());
    fogged = clamp((away - fog[4]) / Math.max(fog[5] - fog[4], 1e-20)) * fog[3];
  }
  for (let k = 0; k < 3; k++) {
    const base = color[k] * (tint ? tint[k] : 1);
    const lit = light
      ? base * (light[k] * terms[0] + light[3 + k] * terms[1]) + specular[k] * light[6 + k] * terms[2]
      : base;
    const sum = clamp((emissive[k] + lit) * dimming) || 0;
    const encoded = pass.scene.gamma ? toSrgb(sum) : sum;
    shown[k] = 255 * (fog ? encoded + (fog[k] - encoded) * fogged : encoded);
  }
  if (copy.item.fadesWhereCrowded) {
    const pixel = (2 * blend(copy.seen, spot)[3]) / Math.abs(pass.camera.projection[5]) / lens.height;
    const at = spot.vertices[+(spot.weights[1] > 0.5)] * 3;
    const spacing = batch.geometry.normals!.subarray(at, at + 3);
    shown[3] *= wireInk(copy.model, spacing, toViewer(), pixel, batch.instances.sizeOf(copy.instance));
  }
  return shown;
}
