import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { emptyBox, growBox, type Box } from '../math/bounds.js';
import { movesFar } from '../math/far.js';
import type { Matrices, Matrix } from '../math/matrices.js';
import { boundingSphere, newSphere, type Sphere } from '../math/spheres.js';
import { TRANSFORM } from './dirty.js';
import { InstanceBuffer } from './instance-buffer.js';
import { hasPixelAlpha, transmits, usesAlpha, type Material } from './material.js';
import type { MeshNode } from './nodes.js';
import type { Primitive } from './primitives.js';
import { groupMatrices, writeMatrices } from './transform.js';

/** A primitive's instances in its batch. */
export interface InstanceRange {
  mesh: MeshNode;
  primitive: Primitive;
  batch: Batch;
  start: number;
  count: number;
}

const sphere = newSphere();

/** All instances of all primitives with equal geometry and material: one draw call. */
export class Batch {
  readonly instances = new InstanceBuffer();
  /** In the order of their instances. */
  readonly ranges = new Set<InstanceRange>();
  count = 0;
  /** Whether an instance may be mirrored, or have an alpha below 1. Writing sets these, and sorting clears them. */
  hasMirrored = false;
  hasFaded = false;
  /** Whether an instance has been layered over a mesh in its plane. */
  hasLayers = false;
  /** What has ever differed between its instances, as `InstanceBuffer.variation` gives it. */
  variation = 0;
  /** Whether its textures or its shader can leave some pixels of an instance see-through. */
  readonly hasPixelAlpha: boolean;
  /** Whether light may pass through it, so that it is drawn from the picture behind it. */
  readonly isGlass: boolean;
  private knownBox?: Box;
  private hasGaps = false;

  constructor(
    readonly geometry: Geometry,
    readonly material: Material,
  ) {
    this.hasPixelAlpha = hasPixelAlpha(material);
    this.isGlass = geometry.mode >= TRIANGLES && transmits(material);
  }

  /** Whether anything behind it may show through some instance. */
  get mayBeTransparent(): boolean {
    if (this.isGlass) return true;
    return usesAlpha(this.material) && (this.hasFaded || this.hasPixelAlpha || !!this.geometry.transparent);
  }

  /** What the shader must apply to the uploaded matrices, where those are not in world space. */
  get parentMatrix(): Matrix | undefined {
    return undefined;
  }

  /** Sixteen numbers for each instance. */
  get worldMatrices(): Matrices {
    return this.instances.written;
  }

  worldMatrixOf(instance: number): Matrices {
    return this.worldMatrices.subarray(instance * 16, instance * 16 + 16);
  }

  /** Writes the sphere around one instance, in world space. */
  sphereOf(instance: number, out: Sphere): void {
    boundingSphere(out, this.geometry.bounds, this.instances.written, instance * 16);
  }

  /** A generous box around all instances, in world space. It is a new object whenever it may have changed. */
  get box(): Box {
    return (this.knownBox ??= this.measure());
  }

  forgetBox(): void {
    this.knownBox = undefined;
  }

  /** The box around the matrices as they are uploaded. */
  protected measure(): Box {
    return this.boxAround(this.instances.written);
  }

  boxAround(matrices: Matrices): Box {
    const box = emptyBox();
    for (let instance = 0; instance < this.count; instance++) {
      boundingSphere(sphere, this.geometry.bounds, matrices, instance * 16);
      if (Number.isFinite(sphere[0] + sphere[1] + sphere[2])) growBox(box, sphere, sphere[3]);
    }
    return box;
  }

  /** Writes what is dirty in the matrices of a range. */
  place(range: InstanceRange, dirty: number): void {
    const { instances } = this;
    const { mesh, start, count } = range;
    if (writeMatrices(range, dirty, instances.written, mesh.parent && groupMatrices(mesh.parent)))
      this.hasMirrored = true;
    range.primitive.adjust?.(instances.written, start, count);
    instances.matrices.markDirty(start, count);
    if (instances.exact) instances.splitExact(start, count);
    // An author's shader does its own sums, in 32 bits.
    else if (this.isFar(range) && !this.material.customShader) {
      instances.exact = new Float64Array(instances.matrices.data);
      this.place(range, TRANSFORM);
    }
  }

  /** Judged by the first and last instances, as they are uploaded. Where a camera only tries out other times, none is. */
  protected isFar({ mesh, start, count }: InstanceRange): boolean {
    const { data } = this.instances.matrices;
    return !mesh.scene!.sampling && (movesFar(data, start * 16) || movesFar(data, (start + count - 1) * 16));
  }

  setLayer(instance: number, layer: number): void {
    if (this.instances.layerOf(instance) === layer) return;
    this.instances.write('layer', instance, 1, [layer], 0);
    this.hasLayers = true;
  }

  add(mesh: MeshNode, primitive: Primitive): InstanceRange {
    // A large mesh that is built again would otherwise double the buffer.
    if (mesh.count * 8 > this.count) this.pack();
    const range = { mesh, primitive, batch: this, start: this.count, count: mesh.count };
    this.ranges.add(range);
    this.instances.reserve(range.start, range.count);
    this.instances.clearMaterials(range.start, range.count);
    this.count += range.count;
    return range;
  }

  remove(range: InstanceRange): void {
    this.ranges.delete(range);
    this.forgetBox();
    this.hasGaps = true;
  }

  /** Closes the gaps that removed ranges left. */
  pack(): void {
    if (!this.hasGaps) return;
    this.hasGaps = false;
    this.count = 0;
    for (const range of this.ranges) {
      if (range.start !== this.count) this.instances.move(range.start, this.count, range.count);
      range.start = this.count;
      this.count += range.count;
    }
  }
}
