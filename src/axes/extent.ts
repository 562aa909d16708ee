import type { Geometry } from '../geometry/geometry.js';
import { boxCorners, growBox, type Box } from '../math/bounds.js';
import { clamp } from '../math/vectors.js';
import type { AxesNode } from '../scene/axes-node.js';
import type { InstanceRange } from '../scene/batch.js';
import type { MeshNode } from '../scene/nodes.js';
import { SLACK, type CubeSides } from './clip.js';
import { cubeOf } from './cube.js';
import { fenceOf } from './poles.js';

const POINTS_OF_FORM = {
  marker: [[0, 0, 0]],
  rod: [
    [0, -0.5, 0],
    [0, 0.5, 0],
  ],
};

const isPlotted = ({ source, scene }: MeshNode): boolean => source === scene!.subjects.surfaces;

/** Measures the meshes of some axes in data coordinates. It serves for one fit, over which their poles stay put. */
export class Survey {
  private readonly fences = new Map<Geometry, Box>();

  constructor(private readonly axes: AxesNode) {}

  /** The instances inside the axes. */
  get members(): InstanceRange[] {
    return [...this.axes.scene!.batches.values()].flatMap(({ material, ranges }) =>
      (material.clip?.cube as CubeSides | undefined)?.axes === this.axes ? [...ranges] : [],
    );
  }

  /** Makes a box hold some instances, but for the markers that a given range cuts off. */
  grow(box: Box, range: InstanceRange): void {
    const { batch, start, count, mesh, primitive } = range;
    // The lines on a surface reach no further than it does.
    if (isPlotted(mesh) && primitive !== mesh.primitives[0]) return;
    const { form } = batch.material.clip!.cube as CubeSides;
    const { worldToData: toData } = cubeOf(this.axes);
    const points = form === 'body' ? this.cornersOf(range) : POINTS_OF_FORM[form];
    const [lows, highs] = [-1, 1].map((way) =>
      this.axes.ranges.map((given) =>
        given && form === 'marker' ? given[+(way > 0)] + way * SLACK * (given[1] - given[0]) : way * Infinity,
      ),
    );
    const m = batch.worldMatrices;
    const data = new Float64Array(3);
    for (const [a, b, c] of points)
      for (let at = start * 16; at < (start + count) * 16; at += 16) {
        const x = m[at] * a + m[at + 4] * b + m[at + 8] * c + m[at + 12];
        const y = m[at + 1] * a + m[at + 5] * b + m[at + 9] * c + m[at + 13];
        const z = m[at + 2] * a + m[at + 6] * b + m[at + 10] * c + m[at + 14];
        let isShown = true;
        for (let k = 0; k < 3; k++) {
          data[k] = toData[k] * x + toData[4 + k] * y + toData[8 + k] * z + toData[12 + k];
          isShown &&= data[k] > lows[k] && data[k] < highs[k];
        }
        if (isShown) growBox(box, data, 0);
      }
  }

  private cornersOf({ batch: { geometry, material }, mesh }: InstanceRange): number[][] {
    const { min, max, radius } = geometry.bounds;
    if (!isPlotted(mesh)) return radius ? boxCorners(min, max) : [min];
    if (!this.fences.has(geometry)) this.fences.set(geometry, fenceOf(geometry));
    const fence = this.fences.get(geometry)!;
    // A tube is as thick as the ranges make it, so only its curve may count.
    const skins = cubeOf(this.axes).ranges.map(([low, high], k) =>
      Math.min((high - low) * (material.clip!.cube as CubeSides).margin, (max[k] - min[k]) / 2),
    );
    return boxCorners(
      min.map((least, k) => clamp(least + skins[k], fence[k], fence[k + 3])),
      max.map((most, k) => clamp(most - skins[k], fence[k], fence[k + 3])),
    );
  }
}
