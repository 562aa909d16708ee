/** The arrays that hold a file's numbers, by GL's constant for their type. */
export const NUMBER_TYPES = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};

export type NumberType = (typeof NUMBER_TYPES)[keyof typeof NUMBER_TYPES];
export type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;
