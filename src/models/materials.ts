import { defaultsOf } from '../elements/attribute.js';
import { GlTexture } from '../elements/tags/texture.js';
import { isGltf } from '../formats/names.js';
import { FACTOR_MAPS } from '../formats/shared/factors.js';
import type { Model, ModelMap, ModelMaterial } from '../formats/shared/model.js';
import { fault } from '../problems/fault.js';
import type { Material } from '../scene/material.js';
import { TextureNode, type MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { isSet } from '../scene/read.js';
import { roomForTextures, type MapRole, type TextureBinding, type TextureSource } from '../scene/texture.js';
import type { LoadedModel } from './load.js';
import { fitIntoUnits } from './texture-units.js';

const FLIP_V = [1, 0, 0, -1, 0, 1];

function bindingOf(map: ModelMap, source: TextureSource): TextureBinding {
  const { role, origin, uvSet, uvTransform, strengthNow } = map;
  const node = new TextureNode(defaultsOf(GlTexture));
  Object.assign(node.values, {
    origin,
    wrap: [map.wrapS, map.wrapT],
    minFilter: map.minFilter,
    magFilter: map.magFilter,
    opacity: strengthNow ?? [map.strength],
  });
  return { source, role, node, uvSet, uvTransform, moves: !!strengthNow, srgb: FACTOR_MAPS[role]?.srgb };
}

/** A model's materials, with those of its variants. */
export function materialsOf({ nodes }: Model): ModelMaterial[] {
  const found = new Set<ModelMaterial>();
  for (const { primitives } of nodes)
    for (const { material, variants } of primitives) {
      if (material) found.add(material);
      variants?.forEach((other) => found.add(other));
    }
  return [...found];
}

/** Whether the tag asks to be seen through, whatever the file says. */
export function isFaded(node: MeshNode): boolean {
  const { color } = node.values;
  return isSet(node, 'opacity') || (isSet(node, 'color') && (color.uses !== undefined || color[3] < 1));
}

/** A primitive's material: the file's, under whatever the tag sets. `own` is the tag's material alone. */
export function materialFor(
  node: MeshNode,
  own: Material,
  source: ModelMaterial | undefined,
  { images, format }: LoadedModel,
): Pick<Primitive, 'material' | 'defaults'> {
  const side = node.values.side ?? (source?.doubleSided === false ? 'front' : 'both');
  if (!source) return { material: { ...own, side } };

  // The tag's textures replace the maps in their roles. glTF counts v from the top, and they must stand upright.
  const isReplaced = (role: MapRole) => own.textures.some((binding) => binding.role === role);
  const maps = source.maps
    .filter(({ role, image }) => images[image] && !isReplaced(role))
    .map((map) => bindingOf(map, images[map.image]!));
  const room = roomForTextures(node, !!source.factors?.transmissionFactor);
  const { kept, dropped } = fitIntoUnits(maps, room - own.textures.length);
  if (dropped.length)
    node.flag(
      'maps',
      fault(
        'model-maps',
        source.name,
        room,
        dropped.map(({ role }) => role),
      ),
    );
  const textures = [
    ...kept,
    ...own.textures.map((binding) =>
      isGltf(format) && !isSet(binding.node, 'origin') ? { ...binding, uvTransform: FLIP_V } : binding,
    ),
  ];
  const shading = isSet(node, 'shading') ? own.shading : source.shading;
  const material: Material = {
    ...own,
    shading,
    side,
    textures,
    factors: source.factors,
    darkRim: !!source.darkRim,
  };
  let [, , , opacity] = source.color;
  const { alpha, alphaCutoff = 0.5 } = source;
  if ((alpha === 'opaque' || alpha === 'mask') && !isReplaced('opacity')) {
    material.alphaCutoff = alpha === 'mask' ? Math.min(2, alphaCutoff / opacity || 0) : 0;
    // It fades evenly under the tag's `opacity`: its texture's alpha still does not blend.
    material.alphaMode = isFaded(node) ? 'fade' : alpha;
    opacity = 1;
  }
  const one = (value?: number) => (value === undefined ? undefined : [value]);
  const defaults = {
    color: isReplaced('color') ? undefined : [...source.color.slice(0, 3), 1],
    opacity: [opacity],
    emissive: isReplaced('emissive') ? undefined : source.emissive,
    specular: source.specular,
    shininess: one(source.shininess),
    lineWidth: one(source.size),
    pointSize: one(source.size),
    metalness: one(source.metalness),
    roughness: one(source.roughness),
  };
  return { material, defaults };
}
