import { defaultsOf } from '../elements/attribute.js';
import { GlMesh } from '../elements/tags/mesh.js';
import { LINES, type Geometry } from '../geometry/geometry.js';
import { boundsOf } from '../math/bounds.js';
import { fault, type Fault } from '../problems/fault.js';
import { axesOf } from '../scene/axes-node.js';
import { MAX_INSTANCES } from '../scene/copies.js';
import { MATERIAL_DATA, PRIMITIVES, REDRAW, TRANSFORM } from '../scene/dirty.js';
import { MeshNode } from '../scene/nodes.js';
import { isSet, numbers, scalar } from '../scene/read.js';
import type { MeshValues } from '../scene/values.js';
import { USES_INSTANCE, type Formula } from '../values/value.js';
import { chainOf, Past } from './past.js';
import { Path, segmentsFor } from './path.js';

/** In CSS pixels, at the head, unless the mesh has a `line-width`. */
const WIDTH = 3;

const ends = new Float32Array([0, 0, 0, 0, 1, 0]);
const SEGMENT: Geometry = { mode: LINES, positions: ends, bounds: boundsOf(ends), isTrail: true };

/** A value that is written for one segment after another. */
const perSegment = (
  length: number,
  write: (segment: number, out: Float64Array, at: number) => void,
): Formula => ({
  length,
  uses: USES_INSTANCE,
  run({ first, lanes }, out) {
    for (let lane = 0; lane < lanes; lane++) write(first + lane, out, lane * length);
    return length;
  },
});

/**
 * Draws a mesh's trail, with an instance for each segment. It tapers where it might fade, so all trails are opaque
 * and take one call. It is in its scene's batches, but is none of its nodes, which all have tags.
 */
export class TrailNode extends MeshNode {
  private readonly path = new Path();
  private seconds = 0;
  /** For each copy. */
  private widths: number[] = [];

  constructor(private readonly mesh: MeshNode) {
    super(defaultsOf(GlMesh));
    const { path } = this;
    const local = perSegment(16, (segment, out, at) => this.writeMatrix(segment, out, at));
    this.values.shading = 'unlit';
    this.values.shadow = false;
    this.values.lineWidth = perSegment(1, (segment, out, at) => {
      out[at] = path.widthOf(segment) * this.widths[segment % path.copies];
    });
    this.values.color = perSegment(4, (segment, out, at) => {
      const from = (path.colorsChange && segment < path.length ? segment : segment % path.copies) * 3;
      for (let k = 0; k < 3; k++) out[at + k] = path.colors[from + k];
      out[at + 3] = 1;
    });
    this.ownSource = {
      build: (_, material) => {
        this.flag('primitives', false);
        this.trace();
        return [{ geometry: SEGMENT, material, local }];
      },
      refresh: () => (this.trace(), TRANSFORM | MATERIAL_DATA),
    };
  }

  /** Its faults are its mesh's. */
  override flag(_topic: string, wrong: Fault | false): void {
    this.mesh.scene?.report(this.mesh, 'trail room', wrong);
  }

  /** Has it drawn for so many seconds, in the update that has just brought its mesh up to date. */
  follow(seconds: number): void {
    const { mesh, values } = this;
    const count = mesh.count * segmentsFor(seconds);
    if (count > MAX_INSTANCES) {
      this.leave();
      return this.flag('count', fault('long-trails', count, MAX_INSTANCES));
    }
    const parent = axesOf(mesh);
    if (this.scene !== mesh.scene || this.parent !== parent) this.leave();
    const cost = chainOf(mesh).reduce((sum, node) => sum + (node.steps * node.count) / mesh.count, 0);
    const isSame =
      this.scene && count === scalar<MeshNode, 'count'>(this, 'count') && Math.ceil(cost) === this.steps;
    this.steps = Math.ceil(cost);
    values.count = [count];
    Object.assign(this, { scene: mesh.scene, parent, seconds });
    this.markDirty(isSame ? REDRAW : PRIMITIVES);
  }

  leave(): void {
    if (this.scene) {
      const { scene } = this;
      const { layout } = scene;
      this.attach();
      // It was never framed, so its going is no cause to frame anew.
      scene.layout = layout;
    }
    this.flag('primitives', false);
  }

  private trace(): void {
    const { mesh } = this;
    const past = new Past(mesh, (defaultsOf(GlMesh) as MeshValues).color);
    this.path.trace(past, mesh.count, mesh.scene!.time, this.seconds);
    this.widths = Array.from({ length: mesh.count }, (_, copy) =>
      isSet(mesh, 'lineWidth') ? numbers(mesh, 'lineWidth', copy)[0] : WIDTH,
    );
  }

  /** A segment with no points lies at its copy, where it adds nothing to any bounds. */
  private writeMatrix(segment: number, out: Float64Array, at: number): void {
    const { points, copies, length } = this.path;
    const from = (segment < length ? segment : segment % copies) * 3;
    const to = segment < length ? from + copies * 3 : from;
    for (let k = 0; k < 16; k++) out[at + k] = 0;
    for (let k = 0; k < 3; k++) {
      out[at + 4 + k] = points[to + k] - points[from + k];
      out[at + 12 + k] = points[from + k];
    }
    out[at + 15] = 1;
  }
}
