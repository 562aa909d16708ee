import { defaultsOf } from '../elements/attribute.js';
import { GlMesh } from '../elements/tags/mesh.js';
import { TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { triangleIndices } from '../geometry/primitives.js';
import { boundsOf } from '../math/bounds.js';
import { identity } from '../math/matrices.js';
import { mix } from '../math/vectors.js';
import { EVERYTHING, MATERIAL_DATA, PRIMITIVES, TRANSFORM } from '../scene/dirty.js';
import { vertexOf } from '../scene/drawn-vertices.js';
import type { Material } from '../scene/material.js';
import { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import type { MaterialValues } from '../scene/values.js';
import { meanVertexColor } from '../sketch/mean-color.js';
import type { Section } from './section.js';

/** One part of one instance, where one plane has opened it. */
export interface CutFace {
  part: Primitive;
  instance: number;
  section: Section;
  positions: number[];
}

/** The maps that say what a solid is made of. The rest describe its surface. */
const SUBSTANCE = new Set(['color', 'specular', 'emissive', 'metal-rough']);
const FIELDS = ['color', 'emissive', 'specular', 'shininess', 'metalness', 'roughness'] as const;

const geometries = new WeakMap<number[], Geometry>();

/** A cap has one colour: the mean of its solid's vertex colours, and its maps as they are on its first triangle. */
function geometryOf({ part: { geometry }, section, positions }: CutFace): Geometry {
  const everywhere = (value: number[]): Float32Array =>
    new Float32Array((positions.length / 3) * value.length).map((_, k) => value[k % value.length]);
  const middle = (uvs?: Float32Array): Float32Array => {
    const [a, b, c] = [0, 1, 2].map((k) => (uvs ? vertexOf(uvs, triangleIndices(geometry)[k], 2) : [0, 0]));
    return everywhere(mix(mix(a, b, 1 / 2), c, 1 / 3));
  };
  return {
    mode: TRIANGLES,
    positions: Float32Array.from(positions),
    normals: everywhere(section.plane.slice(0, 3)),
    uvs: middle(geometry.uvs),
    uvs2: geometry.uvs2 && middle(geometry.uvs2),
    colors: geometry.colors && everywhere(meanVertexColor(geometry)!),
    transparent: geometry.transparent,
    bounds: boundsOf(positions),
    convex: true,
  };
}

/** Covers a cut face. It is a mesh that has batches in the scene but is not among its nodes, so it never moves a camera. */
export class Cap {
  readonly node: MeshNode;
  face!: CutFace;
  private readonly local = identity();
  private readonly defaults: Partial<MaterialValues> = {};
  private builtFor: unknown[] = [];

  constructor(private readonly mesh: MeshNode) {
    this.node = new MeshNode(defaultsOf(GlMesh), mesh.tag);
    this.node.scene = mesh.scene;
    this.node.ownSource = { build: () => [this.build()] };
    Object.defineProperty(this.node, 'order', { get: () => mesh.order });
  }

  show(face: CutFace): void {
    const { part, instance, positions } = (this.face = face);
    const { batch, start, mesh } = part.range!;
    this.node.capOf = { mesh, index: instance };
    this.local.set(batch.worldMatrixOf(start + instance));
    Object.assign(this.defaults, part.defaults, { opacity: [1] });
    for (const field of [...FIELDS, ...part.material.ownFactors])
      this.defaults[field] = batch.instances.read(field, start + instance);
    const inputs = [positions, part.material, this.isSeeThrough];
    const isSame = inputs.every((input, k) => input === this.builtFor[k]);
    this.builtFor = inputs;
    this.node.markDirty(isSame ? TRANSFORM | MATERIAL_DATA : EVERYTHING);
  }

  remove(): void {
    this.node.hidden = true;
    this.node.markDirty(PRIMITIVES);
  }

  get color(): string {
    return `${this.defaults.color}`;
  }

  private get isSeeThrough(): boolean {
    const { part, instance } = this.face;
    const { batch, start } = part.range!;
    return batch.instances.alphaOf(start + instance) < 1 || !!batch.geometry.transparent || batch.isGlass;
  }

  private build(): Primitive {
    const { face, local, defaults } = this;
    const { material: own } = face.part;
    if (!geometries.has(face.positions)) geometries.set(face.positions, geometryOf(face));
    const material: Material = {
      ...own,
      // Slivers have no derivatives to speak of, and it has normals anyway.
      shading: own.shading === 'flat' ? 'blinn-phong' : own.shading,
      // It is lifted off its plane, and would show through the rim from behind.
      side: own.side === 'both' && !this.isSeeThrough ? 'front' : own.side,
      clockwise: this.mesh.scene!.leftHanded,
      textures: own.textures.filter(({ role }) => SUBSTANCE.has(role)),
      deformation: undefined,
      customShader: undefined,
      parentSpace: undefined,
      clip: undefined,
    };
    return { geometry: geometries.get(face.positions)!, material, local, defaults };
  }
}
