import type { Matrices } from '../math/matrices.js';

/**
 * Where each part of an instance's material data starts, and how many numbers it has. None spans two vec4s. Parts that
 * no batch has together share their room.
 */
export const MATERIAL_FIELDS = {
  /** With straight alpha, which the opacity is multiplied into. */
  color: [0, 4],
  emissive: [4, 3],
  shininess: [7, 1],
  specular: [8, 3],
  /** The width of lines and points, in CSS pixels. */
  size: [11, 1],
  metalness: [8, 1],
  roughness: [9, 1],
  clearcoat: [7, 1],
  ior: [10, 1],
  transmission: [11, 1],
  /** What the matrix's 32-bit translation has rounded away, far from the origin. */
  rest: [12, 3],
  /** Its place among the meshes that share its plane. */
  layer: [15, 1],
  /** Its number within its mesh, for an author's shader. */
  index: [12, 1],
} as const;

export type MaterialField = keyof typeof MATERIAL_FIELDS;

const MATERIAL_SIZE = 16;
const ALPHA = 3;
const [SIZE] = MATERIAL_FIELDS.size;
const [REST] = MATERIAL_FIELDS.rest;
const [LAYER] = MATERIAL_FIELDS.layer;

/** What can differ between instances' pixels, as bits: the colour, and the rest of the lighting's inputs. */
export const COLOR_VARIES = 1;
export const LIGHTING_VARIES = 2;
export const ALL_VARIES = COLOR_VARIES | LIGHTING_VARIES;

/** So many numbers for each instance, with the range that the GPU has not seen. */
export class AttributeBuffer {
  data = new Float32Array();
  dirtyFrom = Infinity;
  dirtyTo = 0;

  constructor(readonly size: number) {}

  markDirty(first: number, count: number): void {
    this.dirtyFrom = Math.min(this.dirtyFrom, first * this.size);
    this.dirtyTo = Math.max(this.dirtyTo, (first + count) * this.size);
  }

  markClean(): void {
    this.dirtyFrom = Infinity;
    this.dirtyTo = 0;
  }

  reserve(count: number): void {
    const old = this.data;
    if (count * this.size > old.length)
      (this.data = new Float32Array(Math.max(count * this.size, old.length * 2))).set(old);
  }
}

/** A matrix and material data for each instance, as they are uploaded. Nothing else knows their layout. */
export class InstanceBuffer {
  readonly matrices = new AttributeBuffer(16);
  readonly materialData = new AttributeBuffer(MATERIAL_SIZE);
  /** The matrices in double precision, once an instance has been far from the origin. */
  exact?: Float64Array;

  /** The matrices as exactly as they are known. */
  get written(): Matrices {
    return this.exact ?? this.matrices.data;
  }

  /** Makes room for instances that are about to be written. */
  reserve(first: number, count: number): void {
    const { matrices, materialData, exact } = this;
    matrices.reserve(first + count);
    matrices.markDirty(first, count);
    materialData.reserve(first + count);
    materialData.markDirty(first, count);
    const { length } = matrices.data;
    if (exact && exact.length < length) (this.exact = new Float64Array(length)).set(exact);
  }

  /** Parts some exact matrices into 32-bit ones and their rests. */
  splitExact(first: number, count: number): void {
    const { exact, matrices, materialData } = this;
    matrices.data.set(exact!.subarray(first * 16, (first + count) * 16), first * 16);
    for (let instance = first; instance < first + count; instance++)
      for (let k = 0, at = instance * 16 + 12; k < 3; k++, at++)
        materialData.data[instance * MATERIAL_SIZE + REST + k] = exact![at] - matrices.data[at];
    materialData.markDirty(first, count);
  }

  clearMaterials(first: number, count: number): void {
    this.materialData.data.fill(0, first * MATERIAL_SIZE, (first + count) * MATERIAL_SIZE);
  }

  move(from: number, to: number, count: number): void {
    for (const buffer of [this.matrices, this.materialData]) {
      const { data, size } = buffer;
      data.copyWithin(to * size, from * size, (from + count) * size);
      buffer.markDirty(to, count);
    }
    this.exact?.copyWithin(to * 16, from * 16, (from + count) * 16);
  }

  /** Copies one instance of another buffer, with its matrix from `matrices`, into reserved room. */
  copy(to: number, { materialData }: InstanceBuffer, matrices: Matrices, from: number): void {
    const ownMatrices = this.matrices.data;
    const ownData = this.materialData.data;
    const { data } = materialData;
    for (let k = 0; k < 16; k++) ownMatrices[to * 16 + k] = matrices[from * 16 + k];
    for (let k = 0; k < MATERIAL_SIZE; k++) ownData[to * MATERIAL_SIZE + k] = data[from * MATERIAL_SIZE + k];
  }

  /** Writes one field of some instances, from values that lie `stride` apart. */
  write(field: MaterialField, first: number, count: number, values: ArrayLike<number>, stride: number): void {
    const { data } = this.materialData;
    const place = MATERIAL_FIELDS[field];
    const size = place[1];
    for (let lane = 0, at = first * MATERIAL_SIZE + place[0]; lane < count; lane++, at += MATERIAL_SIZE)
      for (let k = 0; k < size; k++) data[at + k] = values[lane * stride + k];
    this.materialData.markDirty(first, count);
  }

  /** Multiplies the alpha of colours that were just written. Returns whether any ends below 1. */
  fade(first: number, count: number, opacities: ArrayLike<number>, stride: number): boolean {
    const { data } = this.materialData;
    let faded = false;
    for (let lane = 0, at = first * MATERIAL_SIZE + ALPHA; lane < count; lane++, at += MATERIAL_SIZE)
      if ((data[at] *= opacities[lane * stride]) < 1) faded = true;
    return faded;
  }

  read(field: MaterialField, instance: number): number[] {
    const [offset, size] = MATERIAL_FIELDS[field];
    const values = [];
    for (let k = 0; k < size; k++) values.push(this.materialData.data[instance * MATERIAL_SIZE + offset + k]);
    return values;
  }

  alphaOf(instance: number): number {
    return this.materialData.data[instance * MATERIAL_SIZE + ALPHA];
  }

  sizeOf(instance: number): number {
    return this.materialData.data[instance * MATERIAL_SIZE + SIZE];
  }

  layerOf(instance: number): number {
    return this.materialData.data[instance * MATERIAL_SIZE + LAYER];
  }

  /** Adds to `found` what differs between each instance in a range and the one before it. */
  variation(found: number, first: number, end: number): number {
    const { data } = this.materialData;
    for (
      let at = Math.max(first, 1) * MATERIAL_SIZE;
      found !== ALL_VARIES && at < end * MATERIAL_SIZE;
      at += MATERIAL_SIZE
    )
      // The last fields are read by the vertex shader alone.
      for (let k = 0; k < REST; k++)
        if (data[at + k] !== data[at + k - MATERIAL_SIZE])
          found |= k <= ALPHA ? COLOR_VARIES : LIGHTING_VARIES;
    return found;
  }
}
