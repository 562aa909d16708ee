import { boundsOf } from '../math/bounds.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Grid } from './grid.js';
import { implicitShape } from './implicit.js';
import { intersection } from './intersection.js';
import { united, type Shape } from './shape.js';
import { Sheet } from './sheet.js';
import { rangesOf, type PlotSpec } from './spec.js';
import { trim } from './trim.js';

/** Makes the shapes of plots on one grid. Each holds until the next. */
export class Shaper {
  private sheet?: Sheet;

  constructor(private readonly grid: Grid) {}

  shapeOf(mesh: MeshNode, spec: PlotSpec): Shape {
    const { name, point, relations, box, where } = spec;
    const { grid } = this;
    const cell = box.map(([from, to]) => (to - from) / grid.across);
    const isCrossed = relations.length > 1;
    const own = isCrossed ? undefined : where;
    const surface = point
      ? (this.sheet ??= new Sheet(grid)).shapeOf(mesh, {
          name,
          point,
          ranges: rangesOf(mesh, spec),
          axes: relations.length ? [relations[0].solved!.axis] : [0, 1, 2],
          where: own,
        })
      : relations[0].factors
          .map((field) => trim(mesh, implicitShape(mesh, field, box, grid.across), [field], own, cell))
          .reduce(united);
    if (!isCrossed) return surface;
    if (point) {
      // A graph's heights may be in any unit.
      const { axis } = relations[0].solved!;
      const { min, max } = boundsOf(surface.positions);
      cell[axis] = Math.max(cell[axis], (max[axis] - min[axis]) / grid.across);
    }
    return trim(mesh, intersection(mesh, surface, relations, cell), relations, where, cell);
  }
}
