import type { Node } from '@gltf-transform/core';
import { subjects } from '../../elements/subjects.js';
import { once } from '../../formats/shared/once.js';
import { movesFar } from '../../math/far.js';
import { product, type Matrix } from '../../math/matrices.js';
import { groupBy } from '../../scene/group-by.js';
import { idOf } from '../../scene/identity.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Scene } from '../../scene/scene.js';
import { worldMatrix } from '../../scene/transform.js';
import { merged, transformed, vertexCount, type MeshData } from '../meshes/mesh-data.js';
import { PieceReader, type Piece } from '../meshes/pieces.js';
import { capLifter } from './cap-lift.js';
import { lookOf, plainLookOf, tinted, type Look } from './look.js';
import type { MeshStore, Surface } from './mesh-store.js';
import { isIdentity, placementOf, type Placement } from './placement.js';
import { MANY_COPIES, nameOf, type Branch, type Tree } from './tree.js';

/** Copies in more colours than `MANY_COPIES` become one mesh, if that has no more vertices than this. */
const MAX_MERGED_VERTICES = 5e6;

/** A piece within its branch. */
interface Member extends Surface {
  piece: Piece;
  local: Matrix;
  placement?: Placement;
}

/** Puts meshes into the file's tree. */
export class Content {
  private readonly reader: PieceReader;
  private readonly lifted: (piece: Piece) => Piece;

  constructor(
    scene: Scene,
    private readonly tree: Tree,
    private readonly store: MeshStore,
  ) {
    this.reader = new PieceReader(scene);
    this.lifted = capLifter(scene);
  }

  addMesh(mesh: MeshNode): void {
    const { tree } = this;
    const pieces = this.reader.piecesOf(mesh).map(this.lifted);
    if (!pieces.length) return;
    const { isTrail } = pieces[0].primitive.geometry;
    if (isTrail || (mesh.count > 1 && pieces.length > MANY_COPIES)) {
      for (const [around, crowd] of groupBy(pieces, ({ copy }) => tree.branchAround(mesh, copy)))
        this.addCrowd(tree.addBranch(around, nameOf(mesh)), crowd);
      return;
    }
    const outline = subjects.models?.outlineOf(mesh);
    for (const [copy, parts] of groupBy(pieces, (piece) => piece.copy)) {
      const isSingle = parts.slice(1).every(({ isCap }) => isCap);
      const world = outline ? worldMatrix(mesh, copy) : isSingle ? parts[0].world : undefined;
      const top = tree.addBranch(tree.branchAround(mesh, copy), nameOf(mesh, copy), world);
      const branchOf = once((index: number): typeof top => {
        if (index < 0) return top;
        const { name, parent, matrix } = outline!.nodes[index];
        return tree.addBranch(branchOf(parent), name, product(world!, outline!.base, matrix));
      });
      for (const [index, own] of groupBy(parts, ({ primitive }) => primitive.modelNode ?? -1))
        if (own.length > MANY_COPIES) this.addCrowd(branchOf(index), own);
        else this.addFew(branchOf(index), own);
    }
  }

  /** Adds marks that no tag stands for, as one node. */
  addMarks(name: string, meshes: MeshNode[]): void {
    const pieces = meshes.flatMap((mesh) => this.reader.piecesOf(mesh));
    if (!pieces.length) return;
    const branch = this.tree.addBranch(this.tree.root, name);
    this.addMerged(branch.node, this.membersOf(branch, pieces));
  }

  private membersOf(branch: Branch, pieces: Piece[]): Member[] {
    const looks = new Map<string, Look>();
    return pieces.map((piece) => {
      const local = this.tree.localTo(branch, piece.world);
      const look = lookOf(piece);
      if (!looks.has(look.key)) looks.set(look.key, look);
      return {
        piece,
        data: this.store.fitted(piece),
        look: looks.get(look.key)!,
        local,
        placement: placementOf(local),
      };
    });
  }

  /** What glTF cannot place has its matrix in its vertices. */
  private addFew(branch: Branch & { node: Node }, pieces: Piece[]): void {
    const own: Surface[] = [];
    for (const { piece, data, look, local, placement } of this.membersOf(branch, pieces))
      if (isIdentity(local, piece.primitive.geometry.bounds.radius)) own.push({ data, look });
      else if (!placement) own.push({ data: transformed(data, local), look });
      else this.tree.addNode(branch, '', placement).setMesh(this.store.meshOf([{ data, look }]));
    if (own.length) branch.node.setMesh(this.store.meshOf(own));
  }

  /** Instances of one mesh for each look. A viewer makes a draw call for each, so very many looks are merged. */
  private addCrowd(branch: Branch & { node: Node }, pieces: Piece[]): void {
    const { tree, store } = this;
    const members = this.membersOf(branch, pieces);
    const alike = groupBy(
      members.filter(({ placement }) => placement),
      ({ data, look }) => `${idOf(data)} ${idOf(look)}`,
    );
    const vertices = members.reduce((sum, { data }) => sum + vertexCount(data), 0);
    if (pieces[0].primitive.geometry.isTrail || (alike.size > MANY_COPIES && vertices <= MAX_MERGED_VERTICES))
      return this.addMerged(branch.node, members);
    this.addMerged(
      branch.node,
      members.filter(({ placement }) => !placement),
    );
    for (const copies of alike.values()) {
      const [first] = copies;
      const node = tree.addNode(branch, '', copies.length > 1 ? undefined : first.placement);
      node.setMesh(store.meshOf([first]));
      if (copies.length < 2) continue;
      // An instance's place has 32 bits.
      if (movesFar(first.local)) node.setTranslation(first.placement!.translation);
      store.instance(
        node,
        copies.map(({ placement }) => placement!),
      );
    }
  }

  /** Each piece's colour goes into its vertices. */
  private addMerged(node: Node, members: Member[]): void {
    if (!members.length) return;
    this.store.checkRoom(members.map(({ data }) => data));
    const groups = groupBy(members, ({ piece }) => plainLookOf(piece).key);
    const surfaces = [...groups.values()].map((group) => ({
      data: merged(group.map(({ data, local, look }): MeshData => tinted(transformed(data, local), look))),
      look: plainLookOf(group[0].piece),
    }));
    node.setMesh(this.store.meshOf(surfaces));
  }
}
