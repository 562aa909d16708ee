import { cornerCount, primitiveIndices } from '../../geometry/corners.js';
import { toLinear } from '../../math/color.js';
import type { Matrices } from '../../math/matrices.js';
import { deformedNormals } from '../../models/deform.js';
import { groupBy } from '../../scene/group-by.js';
import { shownInOrder } from '../../scene/node.js';
import { MeshNode } from '../../scene/nodes.js';
import type { Primitive } from '../../scene/primitives.js';
import type { Scene } from '../../scene/scene.js';
import { filtered, reversed, type MeshData } from './mesh-data.js';
import { shownPart } from './shown-part.js';

/** One instance of a primitive, as it is drawn now. */
export interface Piece {
  primitive: Primitive;
  /** Its place in its batch. */
  instance: number;
  /** Which instance of its mesh it belongs to. */
  copy: number;
  /** Posed and cut. Pieces that are alike share it. Front faces are counter-clockwise, as the scene sees them. */
  data: MeshData;
  /** The same before it was cut. */
  whole: MeshData;
  /** Set where it closes what a `cut` has opened. */
  isCap: boolean;
  world: Matrices;
}

/** The meshes that draw something, in the order of their tags, and then their trails. */
export function meshesOf(scene: Scene): MeshNode[] {
  const trails = [...scene.batches.values()]
    .filter(({ geometry }) => geometry.isTrail)
    .flatMap(({ ranges }) => [...ranges].map(({ mesh }) => mesh));
  return [...shownInOrder(scene.nodes, MeshNode), ...trails].filter(({ primitives }) => primitives.length);
}

function dataOf({ geometry, material, posed }: Primitive): MeshData {
  const { uvs, uvs2, colors, tangents } = geometry;
  const positions = posed?.() ?? geometry.positions;
  const corners = cornerCount(geometry);
  const indices = Uint32Array.from(primitiveIndices(geometry));
  const full = colors instanceof Uint8Array ? 255 : 1;
  const data: MeshData = {
    corners,
    indices,
    positions,
    normals: posed ? deformedNormals(geometry, material.deformation!) : geometry.normals,
    tangents: posed ? undefined : tangents,
    uvs,
    uvs2,
    colors:
      colors &&
      new Float32Array(colors).map((part, at) => (at % 4 < 3 ? toLinear(part / full) : part / full)),
  };
  // A plot has no points where its formula has no value.
  return filtered(material.clockwise ? reversed(data) : data, (at) => {
    let sum = 0;
    for (let k = 0; k < corners * 3; k++) sum += positions[indices[at + Math.floor(k / 3)] * 3 + (k % 3)];
    return Number.isFinite(sum);
  });
}

function copyNumberOf({ range }: Primitive, instance: number): number {
  const { capOf } = range!.mesh;
  return (capOf?.mesh ?? range!.mesh).instance ?? capOf?.index ?? instance;
}

/** Turns meshes into pieces. It holds for one moment of their scene. */
export class PieceReader {
  private readonly known = [new Map<object, MeshData>(), new Map<object, MeshData>()];
  /** By the tag that they close. */
  private readonly caps: Map<object | undefined, Primitive[]>;

  constructor(scene: Scene) {
    const caps = [...scene.batches.values()].flatMap(({ ranges }) =>
      [...ranges].filter(({ mesh }) => mesh.capOf),
    );
    this.caps = groupBy(
      caps.map(({ primitive }) => primitive),
      ({ range }) => range!.mesh.tag,
    );
  }

  /** With its caps last. It leaves out what is cut away or has shrunk to nothing. */
  piecesOf(mesh: MeshNode, primitives = mesh.primitives): Piece[] {
    const pieces: Piece[] = [];
    const caps = this.caps.get(mesh.tag) ?? [];
    const capsByCopy = groupBy(caps, (cap) => copyNumberOf(cap, 0));
    for (const primitive of [...primitives, ...caps]) {
      const { batch, start, count, mesh: drawn } = primitive.range!;
      const whole = this.wholeOf(primitive);
      for (let k = 0; k < count; k++) {
        const world = batch.worldMatrixOf(start + k);
        const hasSize = whole.corners === 1 || world.some((part, at) => at < 12 && part);
        const copy = copyNumberOf(primitive, k);
        const data =
          hasSize && world.every(Number.isFinite) && shownPart(whole, primitive, world, capsByCopy.get(copy));
        if (data && data.indices.length)
          pieces.push({ primitive, instance: start + k, copy, data, whole, isCap: !!drawn.capOf, world });
      }
    }
    return pieces;
  }

  private wholeOf(primitive: Primitive): MeshData {
    const known = this.known[+primitive.material.clockwise];
    const key = primitive.posed ?? primitive.geometry;
    if (!known.has(key)) known.set(key, dataOf(primitive));
    return known.get(key)!;
  }
}
