import { COLOR_MAPS } from '../algebra/color-maps.js';
import type { MeshNode } from '../scene/nodes.js';
import { sampleInto } from './sampling.js';
import type { Shape } from './shape.js';
import type { PlotSpec } from './spec.js';

const SHADES = 1024;

let viridis: Float32Array | undefined;

/** A table of the colour map is several times quicker than its formula. */
function paintByHeight(colors: Float32Array, { positions }: Shape, [low, high]: number[]): void {
  const table = (viridis ??= new Float32Array(
    Array.from({ length: SHADES + 1 }, (_, k) => COLOR_MAPS.get('viridis')!(k / SHADES) as number[]).flat(),
  ));
  const scale = SHADES / (high - low);
  for (let from = 2, to = 0; to < colors.length; from += 3, to += 4) {
    const shade = 3 * (Math.min(Math.max((positions[from] - low) * scale + 0.5, 0), SHADES) | 0);
    colors[to] = table[shade];
    colors[to + 1] = table[shade + 1];
    colors[to + 2] = table[shade + 2];
    colors[to + 3] = 1;
  }
}

/** r g b a for each vertex, where the colour differs between them. */
export function colorsOf(
  mesh: MeshNode,
  { color, shownRanges }: PlotSpec,
  shape: Shape,
  room?: Float32Array,
): Float32Array | undefined {
  if (!color) return;
  const colors = room ?? new Float32Array((shape.positions.length / 3) * 4);
  if (color === 'height') paintByHeight(colors, shape, shownRanges![2]);
  else sampleInto(colors, mesh, 'color', color, shape);
  return colors;
}
