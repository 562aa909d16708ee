// What a file will ask for, told from its JSON alone. The page runs this too, ahead of the parser.
import type { GLTF } from '@gltf-transform/core';
import type { DecoderName } from '../decoders/open.js';
import type { Needs } from '../services.js';
import { jsonLength, jsonText, openContainer } from './container.js';
import { DRACO, MESHOPT, settleExtensions } from './extensions.js';
import { rootsOf } from './hierarchy.js';
import { visibilityTest } from './pointers.js';
import { isDeclaredKtx2, sideFileOf, usedBufferLengths } from './sources.js';
import { texturesOf, UV_SETS } from './textures.js';
import { variantMaterials } from './variants.js';

/** Longer JSON would hold up the page, so its needs wait until the worker has read it. */
const MAX_LOOK_AHEAD = 8 * 2 ** 20;
const MAY_HAVE_NEEDS = /"uri"\s*:\s*"(?!data:)|KHR_draco|meshopt_compression|ktx2/;

/** The meshes of the default scene's visible nodes. With no scene it is all nodes, and with no nodes all meshes. */
function shownMeshes(json: GLTF.IGLTF): Iterable<GLTF.IMesh> {
  const { nodes, meshes = [] } = json;
  if (!nodes) return meshes;
  const reached = rootsOf(json);
  const mayBeVisible = visibilityTest(json);
  const shown = new Set<GLTF.IMesh>();
  for (const index of reached) {
    const node = nodes[index];
    if (!mayBeVisible(node)) continue;
    if (node.mesh !== undefined) shown.add(meshes[node.mesh]);
    for (const child of node.children ?? []) reached.add(child);
  }
  return shown;
}

function usedImages(json: GLTF.IGLTF, withVariants: boolean): GLTF.IImage[] {
  if (!json.images) return [];
  const materials = new Set<GLTF.IMaterial>();
  for (const { primitives } of shownMeshes(json))
    for (const primitive of primitives) {
      if (!json.accessors?.[primitive.attributes?.POSITION]?.count) continue;
      const others = withVariants ? variantMaterials(json, primitive).values() : [];
      for (const index of [primitive.material, ...others])
        if (index !== undefined) materials.add(json.materials![index]);
    }
  const images = new Set<GLTF.IImage>();
  for (const material of materials)
    for (const { image, uvSet } of texturesOf(json, material))
      if (image !== undefined && uvSet < UV_SETS) images.add(json.images[image]);
  return [...images];
}

/** The needs of JSON whose extensions are settled. Those of its variants come only when one is shown. */
export function needsOf(json: GLTF.IGLTF, withVariants = false): Needs {
  const lengths = usedBufferLengths(json);
  const buffers = json.buffers?.filter((_, index) => lengths.has(index)) ?? [];
  const images = usedImages(json, withVariants);
  const decoders: DecoderName[] = [];
  if (json.extensionsUsed!.includes(DRACO)) decoders.push('Draco');
  if (json.extensionsUsed!.includes(MESHOPT)) decoders.push('meshopt');
  if (images.some(isDeclaredKtx2)) decoders.push('Basis');
  return { sideFiles: [...buffers, ...images].flatMap(({ uri }) => sideFileOf(uri) ?? []), decoders };
}

/** A file's needs, ahead of its parser, where they are quick to tell. */
export function lookAhead(bytes: Uint8Array): Needs | undefined {
  if (jsonLength(bytes) > MAX_LOOK_AHEAD || !MAY_HAVE_NEEDS.test(jsonText(bytes))) return undefined;
  try {
    const { json } = openContainer(bytes);
    settleExtensions(json, []);
    return needsOf(json);
  } catch {
    // The parser will say what is wrong.
    return undefined;
  }
}
