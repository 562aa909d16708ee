import { TextureInfo, type Document, type Texture } from '@gltf-transform/core';
import { drawingContext } from '../../assets/drawing-context.js';
import { JPEG } from '../../assets/images.js';
import type { RenderView } from '../../render/frame.js';
import { formOf } from '../../render/textures.js';
import type { Batch } from '../../scene/batch.js';
import { idOf } from '../../scene/identity.js';
import { scalar } from '../../scene/read.js';
import { bindingKey, type TextureBinding } from '../../scene/texture.js';
import { FILTERS, WRAPS } from '../../formats/shared/sampler.js';
import { bake } from './bake.js';
import type { Slot } from './slots.js';
import { cornersOf, layoutOf, type Affine, type Layout } from './texture-layout.js';

/** An image on a material. */
export interface SlotImage {
  slot: Slot;
  texture: Texture;
  info: TextureInfo;
  toImage: Affine;
  strength: number;
}

const JPEG_QUALITY = 0.95;

function encode(image: ImageData, type: string): Promise<Blob> {
  const context = drawingContext(image.width, image.height);
  context.putImageData(image, 0, 0);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error('This browser cannot encode the textures.'))),
      type,
      JPEG_QUALITY,
    ),
  );
}

/** The file's images. Each is a model's own file where glTF can use that, and is otherwise drawn anew. */
export class ImageStore {
  private readonly textures = new Map<string, Texture>();
  private readonly encoding: Promise<unknown>[] = [];

  constructor(
    private readonly document: Document,
    private readonly view: RenderView,
  ) {}

  /** Resolves once every image has its bytes. */
  get filled(): Promise<unknown> {
    return Promise.all(this.encoding);
  }

  imageFor(slot: Slot, batch: Batch): SlotImage | undefined {
    const { geometry, material } = batch;
    const all = material.textures.filter(
      ({ role, uvSet }) => slot.roles.includes(role) && (uvSet ? geometry.uvs2 : geometry.uvs),
    );
    const bindings = slot.pixel ? all : all.slice(0, 1);
    const [first] = bindings;
    if (!first) return;
    const layout = layoutOf(bindings, geometry);
    const { source, role, node, uvSet = 0 } = first;
    const strength = scalar(node, 'opacity');
    const file = bindings.length === 1 && slot.direct.includes(role) && layout.isTile && source.file;
    const texture = file
      ? this.textureFor(`${idOf(file)}`, async () => file)
      : this.baked(slot, batch, bindings, layout);
    const info = new TextureInfo(this.document.getGraph())
      .setTexCoord(uvSet)
      .setWrapS(WRAPS[layout.wraps[0]])
      .setWrapT(WRAPS[layout.wraps[1]])
      .setMagFilter(FILTERS[node.values.magFilter])
      .setMinFilter(FILTERS[node.values.minFilter]);
    return { slot, texture, info, toImage: layout.toImage, strength: file || !slot.pixel ? strength : 1 };
  }

  private baked(slot: Slot, { material }: Batch, textures: TextureBinding[], layout: Layout): Texture {
    const { srgb } = formOf(textures[0], material, true);
    const own = slot.pixel ?? (srgb ? 'vec4(encode(map0.rgb),map0.a)' : 'map0');
    // A canvas keeps no colour under an alpha of 0.
    const isOpaque = slot.roles[0] === 'color' && material.alphaMode === 'opaque';
    const pixel = isOpaque ? `vec4((${own}).rgb,1)` : own;
    const { width, height } = layout;
    const uvs = cornersOf(layout);
    const isPhoto = textures.every(({ role, node }) => role === 'color' && JPEG.test(node.values.src ?? ''));
    return this.textureFor(`${pixel} ${uvs} ${textures.map(bindingKey)}`, () =>
      encode(
        bake(this.view, { material, textures, pixel, uvs, width, height }),
        isPhoto ? 'image/jpeg' : 'image/png',
      ),
    );
  }

  private textureFor(key: string, make: () => Promise<Blob>): Texture {
    if (!this.textures.has(key)) {
      const texture = this.document.createTexture();
      this.textures.set(key, texture);
      this.encoding.push(
        make().then(async (blob) =>
          texture.setMimeType(blob.type).setImage(new Uint8Array(await blob.arrayBuffer())),
        ),
      );
    }
    return this.textures.get(key)!;
  }
}
