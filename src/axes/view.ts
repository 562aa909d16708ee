import type { Matrix } from '../math/matrices.js';
import { inscribe, type Inscription } from './captions.js';
import { cubeOf } from './cube.js';
import type { Font } from './lettering.js';
import type { Plot } from './plot.js';
import { Sight, type Ruler } from './sight.js';

/** One plot through one camera. */
export class PlotView {
  readonly sight: Sight;
  readonly isBox: boolean;
  readonly rulers: Ruler[];

  constructor(
    private readonly plot: Plot,
    viewProjection: Matrix,
    size: number[],
  ) {
    this.sight = new Sight(cubeOf(plot.node), viewProjection, size, plot.categories);
    this.isBox = plot.node.values.kind === 'box';
    this.rulers = this.isBox ? this.sight.edges : this.sight.cross;
  }

  inscriptions(font: Font): Inscription[] {
    const { sight, plot, isBox } = this;
    return this.rulers.map((ruler) => inscribe(sight, ruler, plot.titles[ruler.axis], font, isBox));
  }
}

/** All that a plot's view depends on, for `memo`. */
export const inputsOf = ({ node, categories }: Plot, viewProjection: Matrix, size: number[]): unknown[] => [
  cubeOf(node),
  node.values.kind,
  ...[0, 1, 2].map((axis) => categories[axis]),
  ...viewProjection,
  ...size,
];
