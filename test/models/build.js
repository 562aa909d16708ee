// Small glTF files for tests. Write the JSON with `list(...)` wherever an accessor's index goes, and bytes wherever a
// buffer view's index goes.
const COMPONENT_TYPES = new Map([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

/** An accessor with `size` numbers an entry. Plain numbers are floats. */
export function list(size, numbers, more) {
  const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
  const componentType = COMPONENT_TYPES.get(array.constructor);
  return {
    accessor: { type: TYPES[size], componentType, count: array.length / size, bufferView: array, ...more },
  };
}

/** Moves the lists and bytes of a description into a buffer. With no scene, all nodes without a parent are shown. */
export function pack(description) {
  const accessors = [];
  const bufferViews = [];
  const parts = [];
  let length = 0;
  const store = (array) => {
    parts.push([new Uint8Array(array.buffer, array.byteOffset, array.byteLength), length]);
    length += Math.ceil(array.byteLength / 4) * 4;
    return { buffer: 0, byteOffset: parts.at(-1)[1], byteLength: array.byteLength };
  };
  const convert = (value) =>
    JSON.parse(
      JSON.stringify(value, (_, part) => {
        if (part?.accessor) return accessors.push(convert(part.accessor)) - 1;
        if (part?.view) return bufferViews.push(part.view(store)) - 1;
        return ArrayBuffer.isView(part) ? bufferViews.push(store(part)) - 1 : part;
      }),
    );
  const json = { asset: { version: '2.0' }, ...convert(description), accessors, bufferViews };
  json.buffers = [{ byteLength: length }];
  const binary = new Uint8Array(length);
  for (const [bytes, offset] of parts) binary.set(bytes, offset);
  return { json, binary };
}

/** The bytes of a GLB file. `edit` may damage the JSON first. */
export function glb(description, edit) {
  const { json, binary } = pack(description);
  edit?.(json);
  const text = new TextEncoder().encode(JSON.stringify(json));
  const textLength = Math.ceil(text.length / 4) * 4;
  const bytes = new Uint8Array(28 + textLength + binary.length).fill(32, 20, 20 + textLength);
  const words = new Uint32Array(bytes.buffer);
  words.set([0x46546c67, 2, bytes.length, textLength, 0x4e4f534a]);
  words.set([binary.length, 0x004e4942], 5 + textLength / 4);
  bytes.set(text, 20);
  bytes.set(binary, 28 + textLength);
  return bytes;
}

export const urlOf = (bytes) => URL.createObjectURL(new Blob([bytes]));

/** A square in the xy plane that faces +z, with the top left of an image at its top left. */
export const square = (half = 0.5, attributes, more) => ({
  attributes: {
    POSITION: list(3, [-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0]),
    NORMAL: list(3, [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]),
    TEXCOORD_0: list(2, [0, 1, 1, 1, 1, 0, 0, 0]),
    ...attributes,
  },
  indices: list(1, new Uint16Array([0, 1, 2, 0, 2, 3])),
  material: 0,
  ...more,
});

export const unlit = (pbrMetallicRoughness, more) => ({
  pbrMetallicRoughness,
  extensions: { KHR_materials_unlit: {} },
  ...more,
});

/** One red, unlit square, with any of its parts replaced. */
export const simple = ({ extensionsUsed = [], ...parts } = {}) => ({
  extensionsUsed: ['KHR_materials_unlit', ...extensionsUsed],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [square()] }],
  materials: [unlit({ baseColorFactor: [1, 0, 0, 1] })],
  ...parts,
});

/** A clip of one channel. */
export const clip = (name, node, path, times, values, interpolation) => ({
  name,
  samplers: [{ input: list(1, times), output: values, interpolation }],
  channels: [{ sampler: 0, target: { node, path } }],
});

/** A clip that takes the property at a JSON pointer from some numbers to others in two seconds. */
export const pointerClip = (pointer, from, to) => ({
  samplers: [{ input: list(1, [0, 2]), output: list(from.length, [...from, ...to]) }],
  channels: [{ sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } }],
});

/** An image file of `width` columns, from r g b a numbers that start at the top left. */
export async function picture(width, numbers, type = 'image/png') {
  const image = new ImageData(new Uint8ClampedArray(numbers), width);
  const canvas = new OffscreenCanvas(width, image.height);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
}
