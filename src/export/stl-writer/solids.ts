import { subjects } from '../../elements/subjects.js';
import { once } from '../../formats/shared/once.js';
import { inverse } from '../../math/inverse.js';
import { IDENTITY, product, type Matrices } from '../../math/matrices.js';
import { groupBy } from '../../scene/group-by.js';
import type { MeshNode } from '../../scene/nodes.js';
import { shapeSource } from '../../scene/shapes.js';
import { merged, reversed, transformed, type MeshData } from '../meshes/mesh-data.js';
import type { Piece } from '../meshes/pieces.js';
import { isInsideOut, openEdges, patched, stitched, welded } from './mend.js';

/** Triangles that are counter-clockwise from outside, in their own numbers. */
export interface Solid {
  data: MeshData;
  world: Matrices;
}

/** A cap meets its rim less closely than the two sides of a seam do, and the caps of two cuts overlap by a hair. */
const [RIM_ROUGHNESS, CAP_ROUGHNESS] = [3, 40];

const shapeOf = (mesh: MeshNode) => mesh.source === shapeSource && mesh.values.shape;

/** A teapot's handle and spout are open tubes. */
const closed = (data: MeshData, mesh: MeshNode): MeshData =>
  shapeOf(mesh) === 'teapot' ? patched(data) : data;

function mended(data: MeshData, mesh: MeshNode): MeshData {
  // With two numbers of segments, flat faces meet unevenly.
  const isUneven = shapeOf(mesh) === 'cube' || shapeOf(mesh) === 'pyramid';
  return isUneven ? stitched(welded(data)) : closed(welded(data), mesh);
}

/** One solid from a copy's parts and their caps. */
function joined(parts: Solid[], mesh: MeshNode): Solid {
  const [{ world }] = parts;
  const back = inverse(world);
  const all = merged(parts.map((part) => transformed(part.data, product(back ?? IDENTITY, part.world))));
  const sewn = (roughness: number): MeshData => stitched(welded(all, roughness), roughness);
  const fine = sewn(RIM_ROUGHNESS);
  return {
    data: closed(openEdges(fine).length ? sewn(CAP_ROUGHNESS) : fine, mesh),
    world: back ? world : IDENTITY,
  };
}

/** `known` keeps what has been mended, for the next mesh with the same geometry. */
export function solidsOf(mesh: MeshNode, pieces: Piece[], known: Map<MeshData, MeshData>): Solid[] {
  // A file's triangles are left as their maker wound and joined them.
  const isFile = mesh.source === subjects.models;
  const { leftHanded } = mesh.scene!;
  // Faces that are counter-clockwise to a left-handed camera are clockwise in their own numbers.
  const isInward = once((whole: MeshData) =>
    leftHanded ? !isInsideOut(reversed(whole)) : isInsideOut(whole),
  );
  const outward = ({ data: { corners, indices, positions }, whole, isCap }: Piece): MeshData => {
    const bare = { corners, indices, positions };
    return (isFile || isCap ? leftHanded : isInward(whole)) ? reversed(bare) : bare;
  };
  const solidOf = (piece: Piece): Solid => {
    if (!known.has(piece.data)) known.set(piece.data, isFile ? outward(piece) : mended(outward(piece), mesh));
    return { data: known.get(piece.data)!, world: piece.world };
  };
  return [...groupBy(pieces, ({ copy }) => copy).values()].flatMap((parts) =>
    parts.some(({ isCap }) => isCap)
      ? joined(
          parts.map((piece) => ({ data: outward(piece), world: piece.world })),
          mesh,
        )
      : parts.map(solidOf),
  );
}
