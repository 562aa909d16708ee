import type { Document, Node, Scene as FileScene } from '@gltf-transform/core';
import { tagOf } from '../../elements/element.js';
import { inverse } from '../../math/inverse.js';
import { IDENTITY, product, type Matrix } from '../../math/matrices.js';
import { AxesNode } from '../../scene/axes-node.js';
import { outerInstance } from '../../scene/copies.js';
import type { SceneNode } from '../../scene/node.js';
import type { TransformNode } from '../../scene/nodes.js';
import { worldMatrix } from '../../scene/transform.js';
import { placementOf, type Placement } from './placement.js';

/** Past this many, copies get no node each. */
export const MANY_COPIES = 2000;

/** A place in the file that can have children. */
export interface Branch {
  node: Node | FileScene;
  /** From the scene's world to its own space. */
  fromWorld: Matrix;
}

/** A tag's `id`, or else what it is, with the number of the copy where there are several. */
export function nameOf(node: SceneNode, copy?: number): string {
  const tag = tagOf(node);
  const name = tag ? tag.id || tag.getAttribute('shape') || tag.localName.replace('gl-', '') : 'trail';
  return node.count > 1 && copy !== undefined ? `${name} ${copy}` : name;
}

/**
 * The file's nodes. A left-handed scene is mirrored on both sides of each matrix, and so in its vertices, which leaves
 * no negative scale that the author did not write.
 */
export class Tree {
  readonly root: Branch;
  private readonly groups = new Map<SceneNode, Map<number | Branch, Branch>>();

  constructor(
    private readonly document: Document,
    toFile: Matrix,
    readonly mirror: Matrix,
  ) {
    const node = document.createScene();
    document.getRoot().setDefaultScene(node);
    this.root = { node, fromWorld: toFile };
  }

  /** A model matrix of the scene, as it is within a branch. */
  localTo({ fromWorld }: Branch, world: ArrayLike<number>): Matrix {
    return product(fromWorld, world, this.mirror);
  }

  addNode(parent: Branch, name: string, placement?: Placement): Node {
    const node = this.document.createNode(name);
    if (placement)
      node.setTranslation(placement.translation).setRotation(placement.rotation).setScale(placement.scale);
    parent.node.addChild(node);
    return node;
  }

  /** One with no matrix, or with one that glTF cannot say, stays in its parent's space. Its content then makes up for it. */
  addBranch(parent: Branch, name: string, world?: ArrayLike<number>): Branch & { node: Node } {
    const local = world && this.localTo(parent, world);
    const placement = local && placementOf(local);
    const back = placement && inverse(local);
    const node = this.addNode(parent, name, back ? placement : undefined);
    return { node, fromWorld: product(back || IDENTITY, parent.fromWorld) };
  }

  /** The branch of the group that an instance lies in. */
  branchAround(child: TransformNode, instance: number): Branch {
    const group = child.parent;
    if (!group) return this.root;
    const copy = outerInstance(child, instance);
    const parent = this.branchAround(group, copy);
    if (!this.groups.has(group)) this.groups.set(group, new Map());
    const branches = this.groups.get(group)!;
    const isCrowd = group.count > MANY_COPIES;
    const key = isCrowd ? parent : copy;
    if (!branches.has(key)) {
      // Axes stretch their data but not their markers, which would have to be sheared back.
      const world = isCrowd || group instanceof AxesNode ? undefined : worldMatrix(group, copy);
      branches.set(key, this.addBranch(parent, nameOf(group, isCrowd ? undefined : copy), world));
    }
    return branches.get(key)!;
  }
}
