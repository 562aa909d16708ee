import type { Mesh } from '@gltf-transform/core';
import { fault, isFault, type Fault } from '../../problems/fault.js';
import type { Services } from '../services.js';
import { createBudget } from '../shared/budget.js';
import type { Model, ModelImage, ModelMaterial } from '../shared/model.js';
import { once } from '../shared/once.js';
import { checkAccessors, readBuffers } from './buffers.js';
import { readClips } from './clips.js';
import { openContainer } from './container.js';
import { readDocument } from './document.js';
import { settleExtensions } from './extensions.js';
import { readGeometry } from './geometry.js';
import { readImage } from './images.js';
import { readMaterial } from './materials.js';
import { needsOf } from './needs.js';
import { readNodes } from './nodes.js';
import { checkReferences } from './references.js';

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
  checkAccessors(json, spend);
  // A file of bare meshes shows them all. Cameras are the scene's business.
  json.nodes ??= json.meshes?.map((_, mesh) => ({ mesh }));
  for (const node of json.nodes ?? []) node.camera = undefined;
  json.meshes?.forEach((mesh, i) => (mesh.name ||= `number ${i}`));
  for (const clip of json.animations ?? []) clip.name = String(clip.name ?? '');

  services.prefetch(needsOf(json));
  const buffers = await readBuffers(container, services.readSideFile);
  const document = await readDocument(json, buffers, services.loadDecoder);
  const root = document.getRoot();
  // Draco data has counts of its own, which may be higher than the ones that were checked.
  root.listAccessors().forEach((accessor, i) => {
    spend(Math.max(0, accessor.getCount() - json.accessors![i].count) * accessor.getElementSize() * 4);
  });

  const materials: ModelMaterial[] = [];
  const materialOf = once((index?: number) => {
    materials.push(readMaterial(json, json.materials?.[index!] ?? {}, faults));
    return materials.at(-1);
  });
  const definitions = new Map(root.listMeshes().map((mesh, i) => [mesh, json.meshes![i]]));
  const primitivesOf = once((mesh: Mesh) =>
    mesh.listPrimitives().flatMap((primitive, i) =>
      primitive.getAttribute('POSITION')?.getCount()
        ? {
            geometry: readGeometry(primitive, mesh.getName()),
            material: materialOf(definitions.get(mesh)!.primitives[i].material),
          }
        : [],
    ),
  );
  const tree = readNodes(root, json, primitivesOf, spend);
  if (!tree.nodes.some((node) => node.primitives.length || node.light)) throw fault('gltf-empty');
  const clips = readClips(root.listAnimations(), tree);

  // Only the images in use are read, and a map whose image fails is dropped.
  const images: ModelImage[] = [];
  const place = once(async (index: number) => {
    const image = await readImage(index, { json, buffers, services, spend, faults });
    return image ? images.push(image) - 1 : -1;
  });
  await Promise.all(
    materials.flatMap(({ maps }) => maps.map(async (map) => (map.image = await place(map.image)))),
  );
  for (const material of materials) material.maps = material.maps.filter(({ image }) => image >= 0);
  return { nodes: tree.nodes, clips, images, faults };
}
