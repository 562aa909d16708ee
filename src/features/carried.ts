import { transformMat4 } from 'gl-matrix/esm/vec3.js';
import type { GlElement } from '../elements/element.js';
import { renderFeatures, type ShaderPart } from '../render/frame.js';
import { Batch, Column, type Rows } from '../scene/batch.js';
import { MANY_COPIES } from '../scene/content.js';
import { emptyBox, grow, sphere, sphereOfRow } from '../scene/extent.js';
import { PARTS, PLACE, type SceneNode } from '../scene/node.js';
import { partFilters } from '../scene/parts.js';
import { mirrors, multiplyInto, newMatrix, placeCopies, worldMatrix } from '../scene/place.js';

// Many copies in a group that moves keep their rows in the group's space, and the shader applies the group's
// matrix. Rows in world space are made only for what asks for them, such as a pick or a shadow.

const IDENTITY = newMatrix();
const oneRow = new Float32Array(16);

/** The shader's 32-bit sum is exact enough while the group's offset is within these multiples of a copy's place and size. */
const OFFSET_BY_PLACE = 16;
const OFFSET_BY_SIZE = 1000;

class CarriedBatch extends Batch {
  /** The group's matrix, or nothing once the rows have gone back to world space. */
  carrier?: Float64Array = this.material.extras!.shader ? undefined : IDENTITY;
  private readonly world = new Column(16);
  private worldIsStale = true;
  private ownBox?: Float64Array;

  override get matrices(): Column {
    const { carrier, placed, world, count } = this;
    if (!carrier) return placed;
    if (this.worldIsStale) {
      world.reserve(count);
      for (let at = 0; at < count * 16; at += 16) multiplyInto(world.data, at, carrier, 0, placed.data, at);
      this.worldIsStale = false;
    }
    return world;
  }

  override matrixOf = (row: number): Float32Array => {
    multiplyInto(oneRow, 0, this.carrier ?? IDENTITY, 0, this.placed.data, row * 16);
    return oneRow;
  };

  override measure(): Float64Array {
    if (!this.carrier) return super.measure();
    const own = (this.ownBox ??= super.measure());
    const box = emptyBox();
    for (let corner = 0; corner < 8; corner++) {
      const point = [0, 1, 2].map((k) => own[(corner >> k) & 1 ? k + 3 : k]);
      grow(box, transformMat4(point, point, this.carrier), 0);
    }
    return box;
  }

  override place(rows: Rows, stale: number): void {
    if (!this.carrier) return super.place(rows, stale);
    const { node, row, end } = rows;
    let mirrored = false;
    if (stale & PLACE) {
      mirrored = placeCopies(node, rows, stale, this.placed.data, row * 16, null);
      this.placed.touch(row, end);
      this.ownBox = undefined;
    }
    this.carrier = worldMatrix(node.parent!);
    this.worldIsStale = true;
    if (!mirrored && this.isSafe(this.carrier, row)) return;
    this.carrier = undefined;
    this.recipes = {};
    for (const each of this.members) super.place(each, PLACE);
  }

  override remove(rows: Rows): void {
    super.remove(rows);
    this.worldIsStale = true;
    this.ownBox = undefined;
  }

  /** Not where the group mirrors or projects, or brings copies from far out back to the origin. */
  private isSafe(group: Float64Array, row: number): boolean {
    sphereOfRow(this.geometry.bounds, this.matrixOf(row), 0);
    const allowed = Math.hypot(...sphere.subarray(0, 3)) * OFFSET_BY_PLACE + sphere[3] * OFFSET_BY_SIZE;
    const affine = !group[3] && !group[7] && !group[11] && group[15] === 1;
    return affine && !mirrors(group, 0) && Math.hypot(...group.subarray(12, 15)) <= allowed;
  }
}

const CARRY: ShaderPart = {
  id: 'carried',
  vertexHead: 'uniform mat4 uCarrier;',
  deform: 'model = uCarrier * model;',
  bindBatch(program, batch, _, columns) {
    // Rows that were gathered for sorting are in world space.
    program.set('uCarrier', columns === batch ? (batch as CarriedBatch).carrier! : IDENTITY);
  },
};

renderFeatures.push({ shaderPart: (batch) => batch instanceof CarriedBatch && batch.carrier && CARRY });

/** Meshes whose group has been seen to move. */
const carried = new WeakSet<SceneNode>();

partFilters.push((node, parts) => {
  const { parent, count } = node;
  if (parent && count >= MANY_COPIES && carried.has(node))
    for (const part of parts) {
      part.material = { ...part.material, extras: { ...part.material.extras, carrier: parent } };
      part.batchType = CarriedBatch;
    }
});

export function attach({ node }: GlElement): void {
  carried.add(node);
  node.touch(PARTS);
}
