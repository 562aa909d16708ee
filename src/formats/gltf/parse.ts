import type { GLTF } from '@gltf-transform/core';
import { fault, isFault, type Fault } from '../../problems/fault.js';
import type { Services } from '../services.js';
import { createBudget } from '../shared/budget.js';
import type { Model, ModelImage, ModelMaterial, ModelPart, ModelPrimitive } from '../shared/model.js';
import { once } from '../shared/once.js';
import { openAccessors } from './accessors.js';
import { openViews } from './buffers.js';
import { readClips } from './clips.js';
import { openContainer } from './container.js';
import { unpackDraco } from './draco.js';
import { settleExtensions } from './extensions.js';
import { readGeometry } from './geometry.js';
import { checkHierarchy } from './hierarchy.js';
import { readImage } from './images.js';
import { checkLayout } from './layout.js';
import { readMaterial } from './materials.js';
import { needsOf } from './needs.js';
import { readNodes } from './nodes.js';
import { checkReferences } from './references.js';
import { variantMaterials, variantNames } from './variants.js';

export { readPart } from './parts.js';

/** Reads a .gltf or .glb file. It rejects with a fault. */
export async function parse(bytes: Uint8Array, services: Services): Promise<Model> {
  try {
    return await read(bytes, services);
  } catch (error) {
    // What the checks let through and the reader or a decoder then trips on is damage too.
    throw isFault(error)
      ? error
      : fault('gltf-damaged', `reading it stopped with "${(error as Error).message}"`);
  }
}

async function read(bytes: Uint8Array, services: Services): Promise<Model> {
  const container = openContainer(bytes);
  const { json } = container;
  const faults: Fault[] = [];
  const spend = createBudget();
  settleExtensions(json, faults);
  checkReferences(json);
  checkHierarchy(json);
  checkLayout(json, spend);
  // A file of bare meshes shows them all.
  json.nodes ??= json.meshes?.map((_, mesh) => ({ mesh }));
  json.meshes?.forEach((mesh, i) => (mesh.name ||= `number ${i}`));

  services.prefetch(needsOf(json));
  const viewAt = await openViews(container, services.readSideFile, services.loadDecoder);
  const accessorAt = openAccessors(
    json,
    viewAt,
    await unpackDraco(json, viewAt, services.loadDecoder, spend),
  );

  const parts = new Map<object, ModelPart>();
  const materials: ModelMaterial[] = [];
  const materialOf = once((index?: number) => {
    const definition = json.materials?.[index!] ?? {};
    const material = readMaterial(json, definition, faults);
    materials.push(material);
    parts.set(definition, material);
    return material;
  });
  /** Those that show with no variant. */
  const usual = new Set<ModelMaterial>();
  const readPrimitive = (definition: GLTF.IMeshPrimitive, mesh: string): ModelPrimitive => {
    const material = materialOf(definition.material);
    usual.add(material);
    const others = [...variantMaterials(json, definition)];
    const variants = others.length
      ? new Map(others.map(([variant, index]) => [variant, materialOf(index)]))
      : undefined;
    return { geometry: readGeometry(definition, mesh, accessorAt), material, variants };
  };
  const hasVertices = ({ attributes }: GLTF.IMeshPrimitive): boolean =>
    attributes?.POSITION !== undefined && accessorAt(attributes.POSITION).count > 0;
  const primitivesOf = once(({ primitives, name }: GLTF.IMesh) =>
    primitives.filter(hasVertices).map((primitive) => readPrimitive(primitive, name!)),
  );
  const tree = readNodes({ json, accessorAt, primitivesOf, parts, spend });
  const { nodes, cameras } = tree;
  if (!nodes.some((node) => node.primitives.length || node.light)) throw fault('gltf-empty');
  const clips = readClips({ json, accessorAt, tree, parts, faults });

  // Only the images in use are read, and a map whose image fails is dropped.
  const images: ModelImage[] = [];
  const usualImages = new Set([...usual].flatMap(({ maps }) => maps.map(({ image }) => image)));
  const place = once(async (index: number) => {
    const image = await readImage(index, { json, viewAt, services, spend, faults }, !usualImages.has(index));
    return image ? images.push(image) - 1 : -1;
  });
  await Promise.all(
    materials.flatMap(({ maps }) => maps.map(async (map) => (map.image = await place(map.image)))),
  );
  for (const material of materials) material.maps = material.maps.filter(({ image }) => image >= 0);
  return { nodes, clips, variants: variantNames(json), cameras, images, faults };
}
