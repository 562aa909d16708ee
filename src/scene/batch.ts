import type { Geometry } from '../geometry/geometry.js';
import type { Numeric } from '../values/value.js';
import { emptyBox, grow, sphere, sphereOfRow } from './extent.js';
import type { Material } from './material.js';
import type { SceneNode } from './node.js';
import { placeCopies } from './place.js';

/** Numbers in a row of `looks`: colour with alpha; emissive, shininess; specular, size. */
export const LOOK_SIZE = 12;
/** The last number is the width of lines and points. For triangles it is the layer among coplanar meshes. */
export const SIZE_SLOT = 11;

/** One geometry with one material, drawn once for each copy of a mesh. A model has many. */
export interface Part {
  geometry: Geometry;
  material: Material;
  /** A matrix that applies before the mesh's own. After changing it in place, touch the node with PLACE. */
  local?: Numeric;
  /** Values such as `color` that stand in for the defaults. An attribute that is set still wins. */
  look?: Record<string, Numeric | undefined>;
  /** The vertices as they are drawn now, where the shader moves them. */
  posed?: () => Float32Array;
  /** Whether its vertices are centred on its origin. */
  centred?: boolean;
  /** A kind of batch that keeps its rows in a way of its own. Its material must tell it from the usual kind. */
  batchType?: typeof Batch;
  /** Set once the part has rows. */
  rows?: Rows;
}

/** A part's place in its batch: one row for each copy from `first` up to `end`, starting at `row`. */
export interface Rows {
  node: SceneNode;
  batch: Batch;
  part: Part;
  row: number;
  first: number;
  end: number;
  local?: Numeric;
}

/** A typed array of rows that knows which of its numbers the GPU has not seen. */
export class Column {
  data = new Float32Array();
  staleFrom = Infinity;
  staleTo = 0;

  constructor(readonly size: number) {}

  touch(row: number, count: number): void {
    this.staleFrom = Math.min(this.staleFrom, row * this.size);
    this.staleTo = Math.max(this.staleTo, (row + count) * this.size);
  }

  reserve(rows: number): void {
    const old = this.data;
    if (rows * this.size > old.length)
      (this.data = new Float32Array(Math.max(rows * this.size, old.length * 2))).set(old);
  }
}

/** All copies of all meshes with equal geometry and material state: one draw call. */
export class Batch {
  /** The matrices as they are uploaded. */
  readonly placed = new Column(16);
  readonly looks = new Column(LOOK_SIZE);
  /** In row order. */
  readonly members = new Set<Rows>();
  count = 0;
  /** Whether some row has been mirrored or see-through, so that the rows cannot simply be drawn together. */
  mixed = false;
  /** Least and greatest x y z of all rows, dropped when they move. */
  box?: Float64Array;
  /** How the renderer draws it in each kind of pass. Empty it when a feature's shader part for it changes. */
  recipes: Record<string, unknown> = {};
  /** Set where one row's world matrix is much cheaper than `matrices`. The result is reused. */
  declare matrixOf?: (row: number) => Float32Array;
  private gaps = false;

  constructor(
    readonly key: string,
    readonly geometry: Geometry,
    readonly material: Material,
  ) {}

  /** The rows' matrices in world space. */
  get matrices(): Column {
    return this.placed;
  }

  /** A generous box around all of `placed`: least x y z, then greatest. */
  measure(): Float64Array {
    const box = emptyBox();
    for (let row = 0; row < this.count; row++) {
      sphereOfRow(this.geometry.bounds, this.placed.data, row * 16);
      if (Number.isFinite(sphere[0] + sphere[1] + sphere[2])) grow(box, sphere, sphere[3]);
    }
    return box;
  }

  /** Writes what is stale in the matrices of a part's rows. */
  place(rows: Rows, stale: number): void {
    if (placeCopies(rows.node, rows, stale, this.placed.data, rows.row * 16)) this.mixed = true;
    this.placed.touch(rows.row, rows.end);
  }

  add(node: SceneNode, part: Part): void {
    const rows = { node, batch: this, part, row: this.count, first: 0, end: node.count, local: part.local };
    this.members.add((part.rows = rows));
    this.count += node.count;
    this.placed.reserve(this.count);
    this.looks.reserve(this.count);
    this.looks.data.fill(0, rows.row * LOOK_SIZE, this.count * LOOK_SIZE);
  }

  remove(rows: Rows): void {
    this.members.delete(rows);
    this.box = undefined;
    this.gaps = true;
  }

  /** Closes the gaps that removed parts left. */
  pack(): void {
    if (!this.gaps) return;
    this.gaps = false;
    this.count = 0;
    for (const rows of this.members) {
      if (rows.row !== this.count)
        for (const column of [this.placed, this.looks]) {
          const { data, size } = column;
          data.copyWithin(this.count * size, rows.row * size, (rows.row + rows.end) * size);
          column.touch(this.count, rows.end);
        }
      rows.row = this.count;
      this.count += rows.end;
    }
  }
}
