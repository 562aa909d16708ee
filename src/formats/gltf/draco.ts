import type { GLTF } from '@gltf-transform/core';
import { openDecoder, type LoadDecoder } from '../decoders/open.js';
import type { Spend } from '../shared/budget.js';
import type { Numbers } from '../shared/numbers.js';
import type { ViewAt } from './buffers.js';
import { DRACO, extensionOf } from './extensions.js';
import { numberTypeOf, sizeOf } from './layout.js';

/** The numbers of the accessors that Draco has compressed, by their index. */
export async function unpackDraco(
  json: GLTF.IGLTF,
  viewAt: ViewAt,
  loadDecoder: LoadDecoder,
  spend: Spend,
): Promise<Map<number, Numbers>> {
  const unpacked = new Map<number, Numbers>();
  if (!json.extensionsUsed!.includes(DRACO)) return unpacked;
  const decode = await openDecoder('Draco', loadDecoder);
  const keep = (index: number, numbers: Numbers): void => {
    const accessor = json.accessors![index];
    // Draco data has counts of its own, which may be higher than the ones that were spent.
    spend(Math.max(0, numbers.length - accessor.count * sizeOf(accessor)) * 4);
    unpacked.set(index, numbers);
  };
  const isLacking = (index?: number): index is number => index !== undefined && !unpacked.has(index);
  for (const primitive of json.meshes?.flatMap(({ primitives }) => primitives) ?? []) {
    const packed = extensionOf(json, primitive, DRACO);
    if (!packed) continue;
    const { attributes, indices } = primitive;
    // Primitives may share their data.
    const names = Object.keys(packed.attributes).filter((name) => isLacking(attributes[name]));
    if (!names.length && !isLacking(indices)) continue;
    decode(viewAt(packed.bufferView), (mesh) => {
      for (const name of names) {
        const index = attributes[name];
        keep(index, mesh.attribute(packed.attributes[name], numberTypeOf(json.accessors![index])));
      }
      if (isLacking(indices)) keep(indices, mesh.indices());
    });
  }
  return unpacked;
}
