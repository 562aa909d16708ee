import type { Matrices } from '../math/matrices.js';
import { writeSpan } from '../math/span.js';
import { USES_INSTANCE, type Formula } from '../values/value.js';
import type { MeshNode } from './nodes.js';
import { evaluateOn, laneBuffer } from './read.js';

type Point = ArrayLike<number>;
export type SpanWriter = (out: Matrices, at: number, from: Point, to: Point, radius?: number) => void;

const [tails, tips, radii] = [3, 3, 1].map(laneBuffer);
const [tail, tip] = [new Float64Array(3), new Float64Array(3)];
const ORIGIN = [0, 0, 0];
const UNSTRETCHED = [
  [0, -0.5, 0],
  [0, 0.5, 0],
];

/** A matrix for each instance of a mesh, made from that instance's `from`, `to` and `radius`. */
export const alongSegment = (node: MeshNode, write: SpanWriter): Formula => ({
  length: 16,
  uses: USES_INSTANCE,
  run(scope, out) {
    const { from, to, radius } = node.values;
    const ends = from || to ? [from ?? ORIGIN, to ?? ORIGIN] : UNSTRETCHED;
    const tailStride = evaluateOn(node, 'from', ends[0], scope, tails);
    const tipStride = evaluateOn(node, 'to', ends[1], scope, tips);
    const radiusStride = radius ? evaluateOn(node, 'radius', radius, scope, radii) : 0;
    // Each has been reported under its own name.
    scope.notFinite = false;
    for (let lane = 0; lane < scope.lanes; lane++) {
      for (let k = 0; k < 3; k++) {
        tail[k] = tails[lane * tailStride + k];
        tip[k] = tips[lane * tipStride + k];
      }
      write(out, lane * 16, tail, tip, radius ? Math.abs(radii[lane * radiusStride]) : undefined);
    }
    return 16;
  },
});

/** Lays a mesh's y axis from `from` to `to`. */
export const stretchOf = (mesh: MeshNode): Formula =>
  alongSegment(mesh, (out, at, from, to, radius) => writeSpan(out, at, from, to, 0, 1, radius ?? 0.5));
