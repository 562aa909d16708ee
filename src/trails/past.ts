import { AxesNode } from '../scene/axes-node.js';
import { TRANSFORM } from '../scene/dirty.js';
import { GroupNode, MeshNode, type TransformNode } from '../scene/nodes.js';
import { evaluateOn, laneBuffer, scopeFor } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';
import { stretchOf } from '../scene/stretch.js';
import { groupMatrices } from '../scene/transform.js';
import { LANES, USES_SURFACE, USES_TIME, usesOf, type Formula, type Numeric } from '../values/value.js';

const results = laneBuffer(4);

/** A mesh and the groups around it, from the inside out. Axes end the list, since a path in them is drawn as data. */
export function chainOf(node: TransformNode): TransformNode[] {
  const { parent } = node;
  return [node, ...(parent && !(parent instanceof AxesNode) ? chainOf(parent) : [])];
}

/** Whether time changes its own matrix. */
export const movesInTime = ({ timed }: TransformNode): boolean => !!(timed & TRANSFORM);

/** A node's formulas and copies, in a scene with another clock. As a group, it gives all of its matrices at once. */
class Double extends GroupNode {
  private readonly span?: Formula;

  constructor(node: TransformNode, scene: Scene, parent?: Double) {
    super(node.values);
    const { seed, count, copies } = node;
    Object.assign(this, { scene, parent, seed, count, copies });
    if (node instanceof MeshNode && node.stretch) this.span = stretchOf(this as TransformNode as MeshNode);
  }

  override get stretch(): Formula | undefined {
    return this.span;
  }
}

/** Works out a mesh's copies at other times, and leaves the scene as it is. */
export class Past {
  /** What was not finite at another time is no problem now. */
  private readonly clock = { time: 0, report() {}, seedOf: (node: Double) => this.mesh.scene!.seedOf(node) };
  /** From the outside in. */
  private readonly doubles: Double[] = [];
  /** The outermost that moves, and those inside it. */
  private readonly moving: Double[];
  private readonly color: Numeric;

  /** `plainColor` stands in for a colour that varies over a surface. */
  constructor(
    private readonly mesh: MeshNode,
    plainColor: Numeric,
  ) {
    const { doubles } = this;
    const chain = chainOf(mesh).reverse();
    for (const node of chain) doubles.push(new Double(node, this.clock as unknown as Scene, doubles.at(-1)));
    this.moving = doubles.slice(chain.findIndex(movesInTime));
    this.color = usesOf(mesh.values.color) & USES_SURFACE ? plainColor : mesh.values.color;
  }

  get hasChangingColor(): boolean {
    return !!(usesOf(this.color) & USES_TIME);
  }

  /** Writes x y z of each copy's origin. */
  writePoints(time: number, out: Float64Array, at: number): void {
    this.clock.time = time;
    for (const double of this.moving) double.worldIsDirty = true;
    const matrices = groupMatrices(this.doubles.at(-1)!);
    for (let copy = 0; copy < this.mesh.count; copy++)
      for (let k = 0; k < 3; k++) out[at++] = matrices[copy * 16 + 12 + k];
  }

  /** Writes r g b of each copy. */
  writeColors(time: number, out: Float32Array, at: number): void {
    const double = this.doubles.at(-1)!;
    this.clock.time = time;
    for (let first = 0; first < double.count; first += LANES) {
      const scope = scopeFor(double, first, double.count);
      const stride = evaluateOn(double, 'color', this.color, scope, results);
      for (let lane = 0; lane < scope.lanes; lane++)
        for (let k = 0; k < 3; k++) out[at++] = results[lane * stride + k];
    }
  }
}
