import { determinant } from 'gl-matrix/esm/mat4.js';
import { dot, length, scaleAndAdd, transformMat3 } from 'gl-matrix/esm/vec3.js';
import { framesItself } from '../elements/frames-itself.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import type { Geometry } from '../geometry/geometry.js';
import { triangleIndices } from '../geometry/primitives.js';
import { IDENTITY, normalMatrix, type Matrix } from '../math/matrices.js';
import { autoBack } from '../scene/camera.js';
import { PRIMITIVES } from '../scene/dirty.js';
import { memo } from '../scene/memo.js';
import type { Primitive } from '../scene/primitives.js';
import { numbers } from '../scene/read.js';
import { worldMatrix } from '../scene/transform.js';

/** The faces of a closed body cancel out. Those of a sheet add up to at least this share of their area. */
const SHEET_SHARE = 0.2;

/** Sums over the triangles of their normals, each as long as its triangle is large: as they are, and without signs. */
interface Areas {
  net: number[];
  gross: number[];
}

const knownAreas = memo<Areas>();

function areasOf(geometry: Geometry): Areas {
  const { positions: p } = geometry;
  const corners = triangleIndices(geometry);
  // Plain variables, since a scan has millions of triangles and its first picture waits for this.
  let [netX, netY, netZ, grossX, grossY, grossZ] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at < corners.length; at += 3) {
    const a = corners[at] * 3;
    const b = corners[at + 1] * 3;
    const c = corners[at + 2] * 3;
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    if (isNaN(x + y + z)) continue;
    netX += x;
    netY += y;
    netZ += z;
    grossX += Math.abs(x);
    grossY += Math.abs(y);
    grossZ += Math.abs(z);
  }
  return { net: [netX, netY, netZ], gross: [grossX, grossY, grossZ] };
}

/** The way that a model faces in its tag's space, if it is a sheet with one side. */
function frontOf(primitives: Primitive[], leftHanded: boolean): number[] | undefined {
  const front = [0, 0, 0];
  let area = 0;
  for (const { geometry, material, local } of primitives) {
    const { net, gross } = knownAreas(geometry, [], () => areasOf(geometry));
    const matrix = (local ?? IDENTITY) as Matrix;
    // The inverse transpose carries normals, and with the volume's factor it carries areas.
    const toTag = normalMatrix(matrix).map((part) => part * Math.abs(determinant(matrix)));
    const sign = material.clockwise === leftHanded ? 1 : -1;
    if (material.side === 'front') scaleAndAdd(front, front, transformMat3([], net, toTag), sign);
    gross.forEach((part, k) => (area += part * length(toTag.slice(k * 3))));
  }
  return length(front) > area * SHEET_SHARE ? front : undefined;
}

/**
 * A one-sided sheet that faces away from the automatic camera would be missing from the picture, so it shows its
 * back. An author who places the camera or sets `side` gets the file's own sides.
 */
export class Facing {
  /** The way that the sheet faces in its tag's space, and in the world. */
  private front?: number[];
  private frontInWorld?: number[];
  private showsBack = false;
  private watchers?: Set<() => void>;

  constructor(private readonly tag: GlMesh) {}

  apply(primitives: Primitive[]): void {
    const { node, driver } = this.tag;
    const hasOneSide = !node.values.side && primitives.some(({ material }) => material.side === 'front');
    this.front = hasOneSide ? frontOf(primitives, node.scene!.leftHanded) : undefined;
    node.isSheet = !!this.front;
    if (this.front) (this.watchers = driver!.watchers).add(this.watchCamera);
    this.followMesh();
    this.showsBack = this.isTurnedAway();
    if (this.showsBack)
      for (const primitive of primitives) primitive.material = { ...primitive.material, side: 'both' };
  }

  /** Returns whether the mesh has turned so far that its primitives must be made again. */
  followMesh(): boolean {
    const { front, tag } = this;
    this.frontInWorld = front && (transformMat3([], front, normalMatrix(worldMatrix(tag.node))) as number[]);
    return this.showsBack !== this.isTurnedAway();
  }

  release(): void {
    this.watchers?.delete(this.watchCamera);
    this.tag.node.isSheet = false;
  }

  private readonly watchCamera = (): void => {
    if (this.showsBack !== this.isTurnedAway()) this.tag.node.markDirty(PRIMITIVES);
  };

  private isTurnedAway(): boolean {
    const { frontInWorld } = this;
    const { root, leftHanded } = this.tag.node.scene!;
    if (!frontInWorld || !framesItself(this.tag.driver!.viewport)) return false;
    return dot(frontInWorld, autoBack(numbers(root!, 'direction'), numbers(root!, 'up'), leftHanded)) < 0;
  }
}
