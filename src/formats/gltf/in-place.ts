import {
  Accessor,
  ComponentTypeToTypedArray,
  Extension,
  PropertyType,
  type GLTF,
  type ReaderContext,
} from '@gltf-transform/core';

/** An extension of our own, which no file has. */
export const IN_PLACE = 'GL_SCENE_in_place';

/**
 * The reader copies every accessor out of its buffer, which doubles a large model's memory. This hides the views of
 * those that lie tightly packed, and hands the reader arrays over the same bytes instead, as a decoder would.
 */
export class InPlaceAccessors extends Extension {
  static override readonly EXTENSION_NAME = IN_PLACE;
  override readonly extensionName = IN_PLACE;
  override readonly prereadTypes = [PropertyType.BUFFER, PropertyType.MESH];
  private readonly hidden = new Map<number, number>();

  override preread(context: ReaderContext, stage: PropertyType): this {
    const { json, resources } = context.jsonDoc;
    const accessors = json.accessors ?? [];
    if (stage === PropertyType.BUFFER) {
      accessors.forEach((accessor, i) => {
        const view = json.bufferViews?.[accessor.bufferView!];
        if (
          !view ||
          accessor.sparse ||
          !isPacked(accessor, view, view.extensions ? undefined : resources[view.buffer])
        )
          return;
        this.hidden.set(i, accessor.bufferView!);
        accessor.bufferView = undefined;
      });
    } else {
      for (const [i, view] of this.hidden) {
        const { componentType, count, type, byteOffset = 0 } = accessors[i];
        const bytes = context.bufferViews[view];
        const Numbers = ComponentTypeToTypedArray[componentType] as Float32ArrayConstructor;
        context.accessors[i].setArray(
          new Numbers(bytes.buffer, bytes.byteOffset + byteOffset, count * Accessor.getElementSize(type)),
        );
      }
    }
    return this;
  }

  override read(): this {
    return this;
  }

  override write(): this {
    return this;
  }
}

/** Whether a typed array can lie over an accessor: nothing between its entries, and an aligned start. */
function isPacked(
  { componentType, type, byteOffset = 0 }: GLTF.IAccessor,
  view: GLTF.IBufferView,
  buffer?: Uint8Array,
): boolean {
  const size = Accessor.getComponentSize(componentType);
  const stride = size * Accessor.getElementSize(type);
  return (
    !!buffer &&
    (view.byteStride ?? stride) === stride &&
    (buffer.byteOffset + (view.byteOffset ?? 0) + byteOffset) % size === 0
  );
}
