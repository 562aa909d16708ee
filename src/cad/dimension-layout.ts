import { dot, length, normalize } from 'gl-matrix/esm/vec3.js';
import { arrange, type Inscription } from '../axes/captions.js';
import { captionOf, type Caption, type Font } from '../axes/lettering.js';
import { Sight, withPart, type Ruler } from '../axes/sight.js';
import { product, type Matrix } from '../math/matrices.js';
import { thickened } from '../math/thickened.js';
import { addScaled, AXES, clamp, mix } from '../math/vectors.js';
import { numbers } from '../scene/read.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';
import { measure } from './measure.js';

/** Dimensions in a picture, in CSS pixels from its top left. */
export interface Dimensions {
  /** The two ends of each. */
  lines: number[][][];
  /** The outline of the box of a mesh that is cut, without which its dimensions would stand in the air. */
  phantoms: number[][][];
  /** The three corners of each. */
  arrows: number[][][];
  captions: Caption[];
}

// In CSS pixels: from the box to an extension line and to the dimension line, and how far the first runs past the second.
const GAP = 4;
const OFFSET = 20;
const OVERSHOOT = 4;
const ARROW_LENGTH = 9;
const ARROW_HALF_WIDTH = 2.25;
const TEXT_GAP = 3;
/** A length that shows less than this share of itself points at the reader, and is left out. */
const LEAST_SHOWN = 0.12;
/** Extension lines lie in the plane of a far face, unless they would show less than this share of the other choice. */
const LEAST_FACING = 0.4;

/** How far dimensions reach from their box, at most. */
export const reachWith = ({ size }: Font): number => OFFSET + TEXT_GAP + size + OVERSHOOT;

/** With four digits or two decimals, whichever says more. */
function lengthText(value: number, unit?: string | null): string {
  const digits = value.toFixed(clamp(3 - Math.floor(Math.log10(value)), 2, 20)).replace(/\.?0+$/, '');
  return unit ? `${digits} ${unit}` : digits;
}

const columnOf = (matrix: ArrayLike<number>, k: number): number[] =>
  [0, 1, 2].map((row) => matrix[k * 4 + row]);
const across = (a: number[], b: number[]): number => a[0] * b[1] - a[1] * b[0];

/** One of a mesh's boxes with its axes renamed, so that z points as nearly up as any, as in a plot. */
function uprightBox(mesh: MeshNode): { toWorld: Matrix; lengths: number[] } | undefined {
  const measured = measure(mesh);
  if (!measured) return;
  const toWorld = thickened(measured.toWorld);
  const up = numbers(mesh.scene!.root!, 'up');
  const rises = AXES.map((_, k) => dot(normalize([], columnOf(toWorld, k)), up));
  const upright = rises.map(Math.abs).indexOf(Math.max(...rises.map(Math.abs)));
  const order = [1, 2, 3].map((step) => (upright + step) % 3);
  const turn = order.flatMap((k) => [...AXES[k].map((part) => (rises[k] < 0 ? -part : part)), 0]);
  return { toWorld: product(toWorld, [...turn, 0, 0, 0, 1]), lengths: order.map((k) => measured.lengths[k]) };
}

function addDimension(
  found: Dimensions,
  sight: Sight,
  { axis, through, outward }: Ruler,
  title: Caption,
): Inscription | [] {
  const middle = withPart(through, axis, 0);
  const sides = AXES.map((_, k) => length(columnOf(sight.cube.toWorld, k)));
  /** How a step of one unit in the world shows, along an axis of the box. */
  const shown = (way: number[]): number[] =>
    sight.heading(middle, way).map((part) => part / Math.abs(dot(way, sides)));
  const size = Math.hypot(...shown(AXES[axis]));
  if (!(size > LEAST_SHOWN * Math.max(...AXES.map((way) => Math.hypot(...shown(way)))))) return [];
  const along = shown(AXES[axis]).map((part) => part / size);

  const other = addScaled(
    middle.map((part) => part * 2),
    outward,
    -1,
  );
  const facing = (way: number[]): number => Math.abs(across(along, shown(way)));
  const way = facing(outward) < LEAST_FACING * facing(other) ? other : outward;
  const step = 1 / across(along, sight.heading(middle, way));
  const away = [-along[1], along[0]].map((part) => part * Math.sign(step));
  const endsAt = (pixels: number): number[][] =>
    [-0.5, 0.5].map((end) =>
      sight.project(addScaled(withPart(through, axis, end), way, pixels * Math.abs(step))),
    );
  const [feet, tips, heads] = [GAP, OFFSET, OFFSET + OVERSHOOT].map(endsAt);
  const span = addScaled(tips[1], tips[0], -1);
  const room = Math.hypot(...span);
  if (![feet, tips, heads].flat(2).every(Number.isFinite) || !room) return [];

  // Where there is no room between the extension lines, the arrows point at them from outside.
  const inward = room < 3 * ARROW_LENGTH ? -1 : 1;
  const tails = tips.map((tip, k) => addScaled(tip, span, ((k ? -inward : inward) * ARROW_LENGTH) / room));
  found.lines.push(
    [feet[0], heads[0]],
    [feet[1], heads[1]],
    inward > 0 ? tails : tips.map((tip, k) => mix(tip, tails[k], 1.7)),
  );
  tips.forEach((tip, k) =>
    found.arrows.push([
      tip,
      ...[-1, 1].map((side) => addScaled(tails[k], [-span[1], span[0]], (side * ARROW_HALF_WIDTH) / room)),
    ]),
  );

  // Upright text reads from the right, as on a drawing.
  const slope = span[1] / span[0];
  title.angle = Math.atan(slope) - (slope > 5 ? Math.PI : 0);
  const anchor = mix(tips[0], tips[1], 0.5);
  title.at = addScaled(anchor, away, TEXT_GAP + title.half[1] + (room < 2 * title.half[0] ? OVERSHOOT : 0));
  return { numbers: [], title, anchor, away };
}

const outlineOf = (sight: Sight): number[][][] =>
  AXES.flatMap((_, axis) => sight.outlineAlong(axis))
    .map(({ axis, through }) => [-0.5, 0.5].map((end) => sight.project(withPart(through, axis, end))))
    .filter((ends) => ends.flat().every(Number.isFinite));

/** Each length is shown beside an edge on the outline of its box, so the mesh never stands in the way. */
export function layOut(
  scene: Scene,
  meshes: MeshNode[],
  viewProjection: Matrix,
  size: number[],
  font: Font,
): Dimensions {
  const found: Dimensions = { lines: [], phantoms: [], arrows: [], captions: [] };
  const inscriptions = meshes.flatMap((mesh) => {
    const box = uprightBox(mesh);
    if (!box) return [];
    const sight = new Sight({ toWorld: box.toWorld, ranges: [] }, viewProjection, size);
    if (mesh.primitives[0].material.clip?.cuts) found.phantoms.push(...outlineOf(sight));
    return sight.rulers.flatMap((ruler) => {
      const value = box.lengths[ruler.axis];
      const text = value && lengthText(value, scene.root!.values.unit);
      return text ? addDimension(found, sight, ruler, captionOf(text, 'tick', font)) : [];
    });
  });
  return { ...found, captions: arrange(inscriptions, size, []) };
}
