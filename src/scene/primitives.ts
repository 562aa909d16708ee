import type { Geometry } from '../geometry/geometry.js';
import type { ShapeBuilder } from '../geometry/shapes.js';
import type { Bounds, Box } from '../math/bounds.js';
import type { Matrices, Matrix } from '../math/matrices.js';
import { fault } from '../problems/fault.js';
import type { Numeric } from '../values/value.js';
import type { AxesSubject } from './axes-node.js';
import type { InstanceRange } from './batch.js';
import { isFamily, type CopiesSubject } from './copies.js';
import { OWN_FACTORS, PARENT_MOVED, PRIMITIVES, REDRAW } from './dirty.js';
import type { Framing, Lens } from './framing.js';
import { checkRoom, setCharge, stepsPerInstance } from './limits.js';
import { materialOf, ownFactorsOf, withCustomShader, type CustomShader, type Material } from './material.js';
import type { MeshNode } from './nodes.js';
import { MANY_INSTANCES } from './parent-space-batch.js';
import type { Scene } from './scene.js';
import { shapeSource } from './shapes.js';
import type { MaterialValues } from './values.js';
import { vertexSource } from './vertices.js';

/** One geometry with one material, drawn once for each instance of a mesh. A model has many. */
export interface Primitive {
  geometry: Geometry;
  material: Material;
  /** A matrix that applies before the mesh's own. After changing it in place, mark the mesh's transform dirty. */
  local?: Numeric;
  /** Changes its instances' world matrices, each time that they have been written. */
  adjust?: (matrices: Matrices, start: number, count: number) => void;
  /** Stand in for the mesh's defaults. An attribute that is set still wins. */
  defaults?: Partial<MaterialValues>;
  /** The vertices as they are drawn now, where the shader moves them. */
  posed?: () => Float32Array;
  /** The work of its formulas for each instance. */
  steps?: number;
  /** Set where it belongs to only one of its mesh's `members`. */
  member?: MeshNode;
  /** The index of its node in its model. */
  modelNode?: number;
  /** Set once it is in a batch. */
  range?: InstanceRange;
}

/** One way for a mesh to get its geometry. */
export interface GeometrySource {
  /** `material` is the mesh's own, made for this call. It may throw a fault. */
  build(mesh: MeshNode, material: Material): Primitive[];
  /** Poses a model or moves a surface when the mesh is dirty and not about to be built. Returns more dirty bits. */
  refresh?(mesh: MeshNode): number;
  /** The bounds that a camera should frame, where a pole or some strays would dwarf the rest. */
  bulkOf?(geometry: Geometry, mesh: MeshNode): Bounds | undefined;
  /** Called when the mesh has another source, or none. */
  release?(mesh: MeshNode): void;
}

/** What an automatic camera may have to back away for. */
interface NeedsRoom {
  distanceFor(scene: Scene, lens: Lens, framing: Framing): number;
}

/** What the scene's data takes from subjects that load on demand. */
export interface SceneSubjects {
  teapot: ShapeBuilder;
  copies: CopiesSubject;
  models: GeometrySource;
  surfaces: GeometrySource;
  text: GeometrySource;
  axes: AxesSubject;
  cuts: { adopt(mesh: MeshNode, primitives: Primitive[]): Primitive[] };
  customShaders: { shaderFor(mesh: MeshNode, material: Material): CustomShader | undefined };
  layerSchedule: { update(scene: Scene): void; beforeBuild(mesh: MeshNode): void };
  visibility: {
    /** The least depth, up to `limit`, at which a geometry is in view. */
    nearestDepth(
      geometry: Geometry,
      model: Matrices,
      view: Matrix,
      tangents: number[],
      limit: number,
    ): number;
  };
  /** The bounds of a geometry without its strays. */
  strays(geometry: Geometry): Bounds;
  label: NeedsRoom;
  ground: NeedsRoom & {
    /** Makes the box around the meshes hold their shadow too. */
    widen(scene: Scene, box: Box): void;
  };
  dimensions: NeedsRoom;
}

/** The first geometry attribute that is set decides. One that is wrong leaves the mesh empty. */
function sourceOf(mesh: MeshNode): GeometrySource | undefined {
  const { src, vertices, surface, curve, equation, text } = mesh.values;
  const { subjects } = mesh.scene!;
  if (!mesh.shown || !(mesh.count > 0)) return;
  if (mesh.ownSource) return mesh.ownSource;
  if (src !== undefined) return src ? subjects.models : undefined;
  if (vertices !== undefined) return vertices ? vertexSource : undefined;
  if (text !== undefined) return text ? subjects.text : undefined;
  if (mesh.instance === undefined && isFamily(mesh)) return subjects.copies?.family;
  const formula = surface !== undefined ? surface : curve !== undefined ? curve : equation;
  if (formula !== undefined) return formula ? subjects.surfaces : undefined;
  return shapeSource;
}

export function setSource(mesh: MeshNode, source: GeometrySource | undefined): void {
  if (source !== mesh.source) mesh.source?.release?.(mesh);
  mesh.source = source;
  setCharge(mesh);
}

/** Whether its vertices are centred on its origin. */
export const isCentred = (mesh: MeshNode): boolean => mesh.source === shapeSource && !mesh.stretch;

/** What else a change makes dirty, given where the mesh's geometry comes from. */
export function followSource(mesh: MeshNode, dirty: number): number {
  if (dirty & REDRAW && sourceOf(mesh) !== mesh.source) return PRIMITIVES;
  if (dirty & OWN_FACTORS && `${ownFactorsOf(mesh)}` !== `${mesh.primitives[0]?.material.ownFactors}`)
    return PRIMITIVES;
  if (dirty & PARENT_MOVED && mesh.count >= MANY_INSTANCES && !mesh.parentMoves) {
    mesh.parentMoves = true;
    return PRIMITIVES;
  }
  return mesh.source?.refresh?.(mesh) ?? 0;
}

const readsUvs = ({ material }: Primitive): boolean =>
  !material.customShader && (material.textures.length > 0 || material.shading === 'uv');

export function buildPrimitives(mesh: MeshNode): Primitive[] {
  setSource(mesh, sourceOf(mesh));
  if (!mesh.source) return [];
  const { subjects, batches } = mesh.scene!;
  // Each member comes through here by itself.
  if (mesh.source === subjects.copies?.family) return mesh.source.build(mesh, materialOf(mesh));
  const steps = stepsPerInstance(mesh);
  // Before any geometry is made for nothing.
  checkRoom(batches.totals, { instances: mesh.count, steps: steps * mesh.count });
  const primitives = mesh.source.build(mesh, materialOf(mesh));
  for (const primitive of primitives) {
    if (steps) primitive.steps = steps;
    const shader = mesh.children && subjects.customShaders?.shaderFor(mesh, primitive.material);
    if (shader) primitive.material = withCustomShader(primitive.material, shader);
    else if (mesh.parentMoves && mesh.count >= MANY_INSTANCES && (mesh.parent?.count ?? 1) < 2)
      primitive.material = { ...primitive.material, parentSpace: mesh.parent };
  }
  subjects.axes?.adopt(mesh, primitives);
  if (primitives.some(readsUvs) && !primitives.some(({ geometry }) => geometry.uvs))
    mesh.flag('coordinates', fault('no-uvs'));
  return subjects.cuts?.adopt(mesh, primitives) ?? primitives;
}
