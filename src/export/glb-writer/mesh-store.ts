import type { Accessor, Document, GLTF, Mesh, Node, Primitive, TypedArray } from '@gltf-transform/core';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { MAX_MODEL_BYTES } from '../../formats/shared/model.js';
import { once } from '../../formats/shared/once.js';
import { LINES, POINTS, TRIANGLES } from '../../geometry/geometry.js';
import { clamp } from '../../math/vectors.js';
import { idOf } from '../../scene/identity.js';
import { listsOf, vertexCount, type ListName, type MeshData } from '../meshes/mesh-data.js';
import type { Piece } from '../meshes/pieces.js';
import { fitData } from './fit-data.js';
import type { Look } from './look.js';
import type { MaterialStore } from './materials.js';
import type { Placement } from './placement.js';

/** A primitive of the file. */
export interface Surface {
  data: MeshData;
  look: Look;
}

/** Each is a draw call or more, in whatever opens the file. */
const MAX_MESHES = 50_000;

const SEMANTICS: Record<ListName, string> = {
  positions: 'POSITION',
  normals: 'NORMAL',
  tangents: 'TANGENT',
  uvs: 'TEXCOORD_0',
  uvs2: 'TEXCOORD_1',
  colors: 'COLOR_0',
};

const tooLarge = (what: string): RangeError =>
  new RangeError(`A GLB file may have ${what}, and this scene needs more. Lower segments or count.`);

/** glTF allows only directions of length 1, each followed here by `size - 3` signs. */
function unitVectors(list: Float32Array, size: number): Float32Array {
  const units = new Float32Array(list.length);
  for (let at = 0; at < list.length; at += size) {
    const length = Math.hypot(list[at], list[at + 1], list[at + 2]);
    const isSound = length > 0 && length < Infinity;
    for (let k = 0; k < 3; k++) units[at + k] = isSound ? list[at + k] / length : +(k === 2);
    if (size > 3) units[at + 3] = list[at + 3] < 0 ? -1 : 1;
  }
  return units;
}

function validList(list: Float32Array, size: number, name: ListName): Float32Array | Uint16Array {
  if (name === 'normals' || name === 'tangents') return unitVectors(list, size);
  if (name !== 'colors') return list.map((part) => (Number.isFinite(part) ? part : 0));
  return new Uint16Array(list.length).map((_, at) => Math.round(clamp(list[at]) * 0xffff));
}

/** The file's meshes and accessors. Whatever is equal is written once. */
export class MeshStore {
  private readonly meshes = new Map<string, Mesh>();
  private readonly fits = new Map<string, MeshData>();
  private readonly accessors = new Map<object, Accessor>();
  private readonly bufferOf = once((document: Document) => document.createBuffer());
  private bytes = 0;

  constructor(
    private readonly document: Document,
    private readonly materials: MaterialStore,
    private readonly leftHanded: boolean,
  ) {}

  get isEmpty(): boolean {
    return !this.meshes.size;
  }

  /** A piece's vertices, as its glTF material needs them. */
  fitted({ data, primitive }: Piece): MeshData {
    const needs = this.materials.needsOf(primitive.range!.batch);
    const key = `${idOf(data)} ${Object.values(needs)}`;
    if (!this.fits.has(key)) this.fits.set(key, fitData(data, needs, this.leftHanded));
    return this.fits.get(key)!;
  }

  meshOf(surfaces: Surface[]): Mesh {
    const { meshes, materials } = this;
    const key = surfaces.map(({ data, look }) => `${idOf(data)} ${idOf(materials.materialOf(look))}`).join();
    if (!meshes.has(key)) {
      if (meshes.size >= MAX_MESHES) throw tooLarge(`${MAX_MESHES.toLocaleString('en')} different meshes`);
      const mesh = this.document.createMesh();
      for (const surface of surfaces) mesh.addPrimitive(this.primitiveOf(surface));
      meshes.set(key, mesh);
    }
    return meshes.get(key)!;
  }

  /** Has a node's mesh drawn at each of these places, which are in the space of the node's parent. */
  instance(node: Node, placements: Placement[]): void {
    // A viewer that lacks the extension would show one copy, as if that were all.
    const instances = this.document
      .createExtension(EXTMeshGPUInstancing)
      .setRequired(true)
      .createInstancedMesh();
    const origin = node.getTranslation();
    for (const name of ['translation', 'rotation', 'scale'] as const) {
      const size = placements[0][name].length;
      const list = new Float32Array(placements.length * size).map(
        (_, at) =>
          placements[Math.floor(at / size)][name][at % size] -
          (name === 'translation' ? origin[at % size] : 0),
      );
      instances.setAttribute(name.toUpperCase(), this.addAccessor(list, size));
    }
    node.setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, instances);
  }

  /** Refuses, before they are made, copies of vertices that would not fit. */
  checkRoom(all: MeshData[]): void {
    this.checkBytes(
      all.reduce((sum, data) => sum + vertexCount(data) * 32 + data.indices.byteLength, this.bytes),
    );
  }

  private checkBytes(bytes: number): void {
    if (bytes > MAX_MODEL_BYTES) throw tooLarge(`${MAX_MODEL_BYTES / 2 ** 20} MB of vertices`);
  }

  private primitiveOf({ data, look }: Surface): Primitive {
    const { accessors } = this;
    const { indices, corners } = data;
    if (!accessors.has(indices))
      accessors.set(
        indices,
        this.addAccessor(vertexCount(data) < 0xffff ? Uint16Array.from(indices) : indices, 1),
      );
    const primitive = this.document
      .createPrimitive()
      .setMode([POINTS, LINES, TRIANGLES][corners - 1] as GLTF.MeshPrimitiveMode)
      .setIndices(accessors.get(indices)!)
      .setMaterial(this.materials.materialOf(look));
    for (const [list, size, name] of listsOf(data)) {
      if (!accessors.has(list))
        accessors.set(
          list,
          this.addAccessor(validList(list, size, name), size).setNormalized(name === 'colors'),
        );
      primitive.setAttribute(SEMANTICS[name], accessors.get(list)!);
    }
    return primitive;
  }

  private addAccessor(list: Float32Array | Uint16Array | Uint32Array, size: number): Accessor {
    const { document } = this;
    this.checkBytes((this.bytes += list.byteLength));
    return document
      .createAccessor('', this.bufferOf(document))
      .setType(size > 1 ? (`VEC${size}` as GLTF.AccessorType) : 'SCALAR')
      .setArray(list as TypedArray);
  }
}
