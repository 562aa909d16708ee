import type { Formula, Numeric } from '../values/value.js';
import type { Framing, Lens } from './framing.js';
import type { SceneNode } from './node.js';
import { GroupNode, type MeshNode, type TransformNode } from './nodes.js';
import type { Primitive } from './primitives.js';
import { numbers } from './read.js';
import type { Scene } from './scene.js';
import type { CopiedValues } from './values.js';

export interface AxesValues extends CopiedValues {
  x?: Numeric | null;
  y?: Numeric | null;
  z?: Numeric | null;
  titles: string;
  kind: 'box' | 'cross';
}

/** What the scene's data and its cameras ask of `<gl-axes>`. */
export interface AxesSubject {
  adopt(mesh: MeshNode, primitives: Primitive[]): void;
  /** Whether a point in world space, or else the node's origin, lies outside the axes around a node. */
  cutsOff(node: TransformNode, point?: number[]): boolean;
  cornersIn(scene: Scene): number[][];
  lensFor(scene: Scene): { direction: number[]; fov: number } | undefined;
  makeRoom(scene: Scene, lens: Lens, framing: Framing, mayAim: boolean): void;
}

/** A group whose children are in data coordinates. */
export class AxesNode extends GroupNode {
  declare readonly values: AxesValues;
  /** From data coordinates onto the unit cube, once its subject has come. */
  declare mapping?: Formula;
  /** The ranges that hold its content. */
  fitted = [0, 1, 2].map(() => [-1, 1]);

  override get stretch(): Formula | undefined {
    return this.mapping;
  }

  /** The author's ranges of x, y and z, each from low to high. */
  get ranges(): (number[] | undefined)[] {
    return (['x', 'y', 'z'] as const).map((name) => {
      const range = numbers<AxesNode, typeof name>(this, name)?.sort((a, b) => a - b);
      return range && range[0] < range[1] ? range : undefined;
    });
  }

  get shownRanges(): number[][] {
    return this.ranges.map((range, k) => range ?? this.fitted[k]);
  }
}

/** The nearest axes around a node. */
export const axesOf = ({ parent }: SceneNode): AxesNode | undefined =>
  parent && (parent instanceof AxesNode ? parent : axesOf(parent));
