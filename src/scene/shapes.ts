import type { Geometry } from '../geometry/geometry.js';
import { withSizeCheck } from '../geometry/patches.js';
import { shapes, type ShapeBuilder } from '../geometry/shapes.js';
import { fault } from '../problems/fault.js';
import { idOf, shared } from './identity.js';
import { checkRoom, setCharge, type Charge } from './limits.js';
import type { MeshNode } from './nodes.js';
import type { GeometrySource } from './primitives.js';
import { numbers } from './read.js';
import type { MeshValues } from './values.js';

export const MAX_SEGMENTS = 1024;

/** The shapes that can be seen from behind. */
const OPEN_SHAPES = new Set<MeshValues['shape']>(['plane', 'triangle', 'circle', 'teapot']);

/** The `segments` of a mesh, as whole numbers within the limit. */
export function segmentsOf(mesh: MeshNode): number[] {
  const segments = numbers(mesh, 'segments')?.map(Math.round) ?? [];
  if (segments.some((count) => count > MAX_SEGMENTS)) throw fault('limit', MAX_SEGMENTS, 'segments');
  return segments;
}

const flipZ = (value: number, index: number): number => (index % 3 === 2 ? -value : value);

/** Mirrored so, a centred shape looks to a left-handed camera as it does to a right-handed one. */
export const mirroredInZ = (shape: Geometry): Geometry => ({
  ...shape,
  positions: shape.positions.map(flipZ),
  normals: shape.normals!.map(flipZ),
});

export const shapeGeometry = (build: ShapeBuilder, segments: number[], mirrored: boolean): Geometry =>
  shared(`shape ${idOf(build)} ${segments} ${mirrored}`, () => {
    const shape = build(...segments);
    return mirrored ? mirroredInZ(shape) : shape;
  });

type ShapeCharge = Charge & { key: Geometry };

const chargeOf = (geometry: Geometry): ShapeCharge => ({
  key: geometry,
  vertices: geometry.positions.length / 3,
  steps: 0,
});

/** Shapes with their usual segments are few and small, so they are kept: as they are, and mirrored. */
const usualShapes = [new Map<ShapeBuilder, ShapeCharge>(), new Map<ShapeBuilder, ShapeCharge>()];

function usualShape(build: ShapeBuilder, mirrored: boolean): ShapeCharge {
  const known = usualShapes[+mirrored];
  if (!known.has(build)) known.set(build, chargeOf(shapeGeometry(build, [], mirrored)));
  return known.get(build)!;
}

function dividedShape(build: ShapeBuilder, mesh: MeshNode): ShapeCharge {
  const { leftHanded, batches } = mesh.scene!;
  return chargeOf(
    withSizeCheck(
      (vertices, triangles) => checkRoom(batches.totals, { vertices, triangles: triangles * mesh.count }),
      () => shapeGeometry(build, segmentsOf(mesh), leftHanded),
    ),
  );
}

export const shapeSource: GeometrySource = {
  build(mesh, material) {
    const { shape, side, segments } = mesh.values;
    const { subjects, leftHanded } = mesh.scene!;
    const build = shape === 'teapot' ? subjects.teapot : shapes[shape];
    if (!side && !OPEN_SHAPES.has(shape)) material.side = 'front';
    if (!build) return [];
    const charge = segments ? dividedShape(build, mesh) : usualShape(build, leftHanded);
    setCharge(mesh, charge);
    return [{ geometry: charge.key, material, range: undefined }];
  },
};
