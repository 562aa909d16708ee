import type { Gl } from './gpu.js';

// Lists of numbers that are too long for uniforms reach a shader as a texture.

/** WebGL2 allows textures of this width everywhere. */
const WIDTH = 2048;

/** GLSL for one entry of a table. */
export const tableEntry = (table: string, index: string): string =>
  `texelFetch(${table},ivec2(${index}%${WIDTH},${index}/${WIDTH}),0)`;

/** How many entries fill whole rows. A list of that length is uploaded without a copy. */
export const paddedEntries = (entries: number): number =>
  entries > WIDTH ? Math.ceil(entries / WIDTH) * WIDTH : entries;

/** Fills the bound texture, with `size` numbers in each entry. */
export function uploadTable(gl: Gl, numbers: Float32Array, size: 1 | 3 | 4): void {
  const entries = paddedEntries(numbers.length / size);
  const width = Math.min(WIDTH, entries);
  let data = numbers;
  if (data.length < entries * size) (data = new Float32Array(entries * size)).set(numbers);
  const storage = size === 1 ? gl.R32F : size === 3 ? gl.RGB32F : gl.RGBA32F;
  const layout = size === 1 ? gl.RED : size === 3 ? gl.RGB : gl.RGBA;
  gl.texImage2D(gl.TEXTURE_2D, 0, storage, width, entries / width, 0, layout, gl.FLOAT, data);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
}
