import { boxCorners, emptyBox, growBox, type Box } from '../math/bounds.js';
import { movesFar } from '../math/far.js';
import {
  IDENTITY,
  mirrors,
  multiplyAt,
  transformPoint,
  type Matrices,
  type Matrix,
} from '../math/matrices.js';
import { boundingSphere, newSphere, type Sphere } from '../math/spheres.js';
import { Batch, type InstanceRange } from './batch.js';
import { TRANSFORM } from './dirty.js';
import { AttributeBuffer } from './instance-buffer.js';
import { worldMatrix, writeMatrices } from './transform.js';

/** From this many instances of a mesh on, a moving group's matrix is left to the shader. */
export const MANY_INSTANCES = 256;

/** The shader's 32-bit sum is exact enough while the group's offset is within these multiples of an instance's place and size. */
const OFFSET_BY_PLACE = 16;
const OFFSET_BY_SIZE = 1000;

const oneMatrix = new Float32Array(16);
const sphere = newSphere();

/**
 * Keeps its matrices in the space of a group that moves, so that the motion costs one uniform. Matrices in world
 * space are made only for what asks for them, such as a pick or a shadow.
 */
export class ParentSpaceBatch extends Batch {
  /** The group's matrix, or nothing once the instances have gone back to world space. */
  private parent?: Matrix = IDENTITY;
  private readonly world = new AttributeBuffer(16);
  private worldIsDirty = true;
  private localBox?: Box;

  override get parentMatrix(): Matrix | undefined {
    return this.parent;
  }

  override get worldMatrices(): Matrices {
    const { parent, world, count } = this;
    const { data } = this.instances.matrices;
    if (!parent) return super.worldMatrices;
    if (this.worldIsDirty) {
      world.reserve(count);
      for (let at = 0; at < count * 16; at += 16) multiplyAt(world.data, at, parent, 0, data, at);
      this.worldIsDirty = false;
    }
    return world.data;
  }

  override sphereOf(instance: number, out: Sphere): void {
    if (!this.parent) return super.sphereOf(instance, out);
    multiplyAt(oneMatrix, 0, this.parent, 0, this.instances.matrices.data, instance * 16);
    boundingSphere(out, this.geometry.bounds, oneMatrix, 0);
  }

  protected override measure(): Box {
    if (!this.parent) return super.measure();
    const local = (this.localBox ??= super.measure());
    const box = emptyBox();
    for (const corner of boxCorners(local, local.subarray(3)))
      growBox(box, transformPoint(this.parent, corner), 0);
    return box;
  }

  override place(range: InstanceRange, dirty: number): void {
    if (!this.parent) return super.place(range, dirty);
    const { matrices } = this.instances;
    let mirrored = false;
    if (dirty & TRANSFORM) {
      mirrored = writeMatrices(range, dirty, matrices.data);
      matrices.markDirty(range.start, range.count);
      this.localBox = undefined;
    }
    this.parent = worldMatrix(range.mesh.parent!);
    this.worldIsDirty = true;
    if (!mirrored && !this.isFar(range) && this.isSafe(this.parent, range.start)) return;
    this.parent = undefined;
    for (const each of this.ranges) super.place(each, TRANSFORM);
  }

  override remove(range: InstanceRange): void {
    super.remove(range);
    this.worldIsDirty = true;
    this.localBox = undefined;
  }

  /** Not where the group mirrors, projects, lies far out, or brings instances from far out back to the origin. */
  private isSafe(group: Matrix, instance: number): boolean {
    this.sphereOf(instance, sphere);
    const allowed = Math.hypot(...sphere.subarray(0, 3)) * OFFSET_BY_PLACE + sphere[3] * OFFSET_BY_SIZE;
    const affine = !group[3] && !group[7] && !group[11] && group[15] === 1;
    return affine && !mirrors(group) && !movesFar(group) && Math.hypot(...group.subarray(12, 15)) <= allowed;
  }
}
