import { Extension, type Document, type GLTF, type Material, type WriterContext } from '@gltf-transform/core';
import { once } from '../../formats/shared/once.js';
import { TRIANGLES } from '../../geometry/geometry.js';
import type { Batch } from '../../scene/batch.js';
import { idOf } from '../../scene/identity.js';
import type { VertexNeeds } from './fit-data.js';
import type { ImageStore, SlotImage } from './images.js';
import type { Look } from './look.js';
import { materialJson } from './material-json.js';
import { isLit, slotsOf } from './slots.js';
import { after, FLIP_V, transformOf } from './texture-layout.js';

type Json = Record<string, unknown>;

const NAME = 'GL_SCENE_materials';
const TRANSFORM = 'KHR_texture_transform';

/** Most textures count v from the bottom. With v turned over in the vertices, they need no transform. */
const flipsV = ([first]: SlotImage[]): boolean =>
  !!first && first.toImage[0] * first.toImage[3] < first.toImage[1] * first.toImage[2];

/**
 * Writes materials from their JSON, as they are read. glTF Transform's classes for their extensions are in one module
 * with those that the reader needs, so every page with a model would have to load them.
 */
export class JsonMaterials extends Extension {
  static override readonly EXTENSION_NAME = NAME;
  override readonly extensionName = NAME;
  readonly definitions = new Map<Material, { json: GLTF.IMaterial; images: SlotImage[] }>();

  override read(): this {
    return this;
  }

  override write(context: WriterContext): this {
    const file = context.jsonDoc.json;
    const used = new Set(file.extensionsUsed!.filter((name) => name !== NAME));
    for (const [material, { json, images }] of this.definitions) {
      for (const { slot, texture, info, toImage, strength } of images) {
        const transform = transformOf(flipsV(images) ? after(toImage, FLIP_V) : toImage);
        if (transform) used.add(TRANSFORM);
        slot.path.reduce((parent, name) => (parent[name] ??= {}) as Json, json as Json)[slot.name] = {
          ...context.createTextureInfoDef(texture, info),
          ...(slot.strength && strength !== 1 && { [slot.strength]: strength }),
          ...(transform && { extensions: { [TRANSFORM]: transform } }),
        };
      }
      for (const name in json.extensions) used.add(name);
      file.materials![context.materialIndexMap.get(material)!] = json;
    }
    file.extensionsUsed = [...used];
    // glTF Transform leaves out a translation below 0.00001, which would collapse a scene of molecules in metres.
    for (const [node, index] of context.nodeIndexMap)
      if (node.getTranslation().some(Boolean)) file.nodes![index].translation = node.getTranslation();
    return this;
  }
}

/** The file's materials. Equal ones are written once. */
export class MaterialStore {
  private readonly known = new Map<string, Material>();

  private readonly imagesOf = once((batch: Batch) =>
    slotsOf(batch).flatMap((slot) => this.images.imageFor(slot, batch) ?? []),
  );

  readonly needsOf = once((batch: Batch): VertexNeeds => {
    const { geometry, material } = batch;
    const images = this.imagesOf(batch);
    return {
      side: material.side,
      normals:
        material.darkRim || (isLit(batch) && !(material.shading === 'flat' && geometry.mode >= TRIANGLES)),
      tangents: !flipsV(images) && images.some(({ slot }) => /normal|anisotropy/i.test(slot.name)),
      uvSets: Math.max(0, ...images.map(({ info }) => info.getTexCoord() + 1)),
      flipsV: flipsV(images),
    };
  });

  readonly materialOf = once((look: Look): Material => {
    const { known, document } = this;
    const json = materialJson(look);
    const images = this.imagesOf(look.batch);
    const key = JSON.stringify(json) + (images.length && idOf(images));
    if (!known.has(key)) {
      known.set(key, document.createMaterial());
      document.createExtension(JsonMaterials).definitions.set(known.get(key)!, { json, images });
    }
    return known.get(key)!;
  });

  constructor(
    private readonly document: Document,
    private readonly images: ImageStore,
  ) {}
}
