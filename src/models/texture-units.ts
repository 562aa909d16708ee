import { idOf } from '../scene/identity.js';
import type { TextureBinding } from '../scene/texture.js';

/** Equal for maps that can be read through one unit: one image, kept in one form, and sampled in one way. */
function unitKey({ source, role, srgb, node: { values } }: TextureBinding): string {
  const form = role === 'color' || role === 'emissive' || role === 'specular' ? role : !srgb;
  return `${idOf(source)} ${form} ${values.wrap} ${values.minFilter} ${values.magFilter}`;
}

/** Fits a material's maps, the most important first, into so many texture units. */
export function fitIntoUnits(
  maps: TextureBinding[],
  room: number,
): { kept: TextureBinding[]; dropped: TextureBinding[] } {
  const kept: TextureBinding[] = [];
  const dropped: TextureBinding[] = [];
  const owners = new Map<string, number>();
  for (const map of maps) {
    const key = unitKey(map);
    if (owners.has(key)) kept.push({ ...map, unitOf: owners.get(key) });
    else if (owners.size < room) owners.set(key, kept.push(map) - 1);
    else dropped.push(map);
  }
  return { kept, dropped };
}
