import type { Matrix } from '../math/matrices.js';
import type { Fault } from '../problems/fault.js';
import { usesOf, type Formula } from '../values/value.js';
import { COPIES, PARENT_MOVED, PRIMITIVES, REDRAW, TRANSFORM } from './dirty.js';
import type { Charge } from './limits.js';
import { SceneNode, shownInOrder } from './node.js';
import type { GeometrySource, Primitive } from './primitives.js';
import { scalar } from './read.js';
import { stretchOf } from './stretch.js';
import type { TextureSource } from './texture.js';
import type {
  CopiedValues,
  LightValues,
  MeshValues,
  RootValues,
  ShaderValues,
  TextureValues,
  TransformValues,
  ViewValues,
} from './values.js';

/** A node with a model matrix. */
export class TransformNode extends SceneNode {
  declare readonly values: TransformValues;
  declare parent?: GroupNode;

  /** A last factor of the model matrix. */
  get stretch(): Formula | undefined {
    return undefined;
  }
}

export class GroupNode extends TransformNode {
  declare readonly values: CopiedValues;
  /** Sixteen numbers for each instance, once `groupMatrices` has been asked for them. */
  world?: Matrix = undefined;
  worldIsDirty = true;

  override markDirty(dirty: number): void {
    if (!this.scene) return;
    const passed = (dirty & ~TRANSFORM) | PARENT_MOVED;
    const isNews = passed & ~this.dirty;
    this.worldIsDirty = true;
    super.markDirty(passed);
    if (isNews) this.children?.forEach((child) => child.markDirty(passed));
  }
}

export class MeshNode extends TransformNode {
  declare readonly values: MeshValues;
  primitives: Primitive[] = [];
  /** What made its primitives. */
  source?: GeometrySource = undefined;
  /** What its source has counted toward the scene's limits. */
  charge?: Charge = undefined;
  /** Makes its primitives in place of the geometry attributes, as for an arrow. */
  declare ownSource?: GeometrySource;
  /** Where its copies differ in their geometry: a mesh of one instance for each, which is in no scene's `nodes`. */
  declare members?: MeshNode[];
  /** On such a member: the instance that it stands for. */
  declare instance?: number;
  /** On a cap, which is in no scene's `nodes`: the instance that it closes. */
  declare capOf?: { mesh: MeshNode; index: number };
  /** Whether its group has been seen to move. */
  declare parentMoves?: boolean;
  /** Whether its model has one side only, and so cannot be seen from everywhere. */
  declare isSheet?: boolean;
  /** Runs whenever a change has brought it up to date. */
  declare refreshed?: () => void;
  /** The topics of the faults in its primitives. */
  declare flagged?: string[];
  declare private span?: Formula;

  /** From `from`, `to` and `radius`. A source of its own reads those in its own way. */
  override get stretch(): Formula | undefined {
    const { from, to, radius, curve, equation } = this.values;
    // A curve's radius is that of its tube.
    return (from || to || (radius && !curve && !equation?.relations[1])) && !this.ownSource
      ? (this.span ??= stretchOf(this))
      : undefined;
  }

  /** Whether it is drawn, and shares no draw call. */
  get isAloneInBatches(): boolean {
    const { primitives } = this;
    return primitives.length > 0 && primitives.every(({ range }) => range!.batch.ranges.size === 1);
  }

  /** Reports a fault that is found while its primitives are made, and holds until they are made again. */
  flag(topic: string, wrong: Fault): void {
    if (!(this.flagged ??= []).includes(topic)) this.flagged.push(topic);
    this.scene!.report(this, topic, wrong);
  }
}

export class LightNode extends TransformNode {
  declare readonly values: LightValues;
}

/** A node that is part of its mesh's material. */
class MaterialNode extends SceneNode {
  declare parent?: MeshNode;

  override markDirty(dirty: number): void {
    super.markDirty(dirty);
    if (dirty & PRIMITIVES) this.parent?.markDirty(PRIMITIVES);
  }
}

const READ_AT_EACH_DRAW = new Set(['offset', 'repeat', 'region', 'opacity']);

export class TextureNode extends MaterialNode {
  declare readonly values: TextureValues;
  /** Its image, once that has loaded. */
  source?: TextureSource;
  /** The image or pattern that it names itself. A live source, such as that image's animation, may stand in for it. */
  still?: TextureSource;
  /**
   * The copy of it that no other mesh's material shares. A mesh that was alone in its batch gets one when its numbers
   * change, and later numbers are written into that, which builds nothing again.
   */
  ownCopy?: TextureNode;
  /** On such a copy: raised with each new number. */
  version = 0;

  /** Its formulas are read at each draw, so time alone leaves its mesh as it is. */
  override set(name: string, value: unknown, dirty: number): void {
    const { ownCopy, parent, values } = this;
    const onlyNumbers =
      READ_AT_EACH_DRAW.has(name) &&
      [value, Reflect.get(values, name)].every((each) => each && !usesOf(each));
    if (onlyNumbers && ownCopy) {
      Reflect.set(ownCopy.values, name, value);
      ownCopy.version++;
      dirty = (dirty & COPIES) | REDRAW;
    } else
      this.ownCopy =
        onlyNumbers && parent?.isAloneInBatches ? new TextureNode(Object.getPrototypeOf(values)) : undefined;
    super.set(name, value, dirty, dirty & COPIES || REDRAW);
  }
}

export class ShaderNode extends MaterialNode {
  declare readonly values: ShaderValues;
}

export const hasShader = ({ children }: MeshNode): boolean => shownInOrder(children, ShaderNode).length > 0;

/** A camera, with how its picture is shown. */
export class ViewNode extends SceneNode {
  declare readonly values: ViewValues;

  /** Whether it asks for fewer pixels than CSS has, which then show as squares. */
  get isCoarse(): boolean {
    const resolution = scalar<ViewNode, 'resolution'>(this, 'resolution') ?? 1;
    return resolution > 0 && resolution < 1;
  }
}

/** A scene's own view, which also holds what all of its views share. */
export class RootNode extends ViewNode {
  declare readonly values: RootValues;
}
