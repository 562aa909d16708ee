import { nextTask } from '../../assets/next-task.js';
import { fault } from '../../problems/fault.js';

const MAX_PIXELS = 2 ** 27;
/** A wider image is averaged down to this, which every device takes and which is ample for a skybox. */
const MAX_SIDE = 4096;
const MAX_HEADER = 65536;
/** The page gets a turn after so many pixels. */
const PIXELS_A_TASK = 2 ** 20;

const SIZE_LINE = /\n([-+])([XY]) +(\d+) +([-+])[XY] +(\d+) *\r?\n/;

const POWERS = Float32Array.from({ length: 256 }, (_, exponent) => (exponent ? 2 ** (exponent - 136) : 0));
const SHARED_SCALES = Float64Array.from({ length: 32 }, (_, exponent) => 2 ** (24 - exponent));

export const isHdr = (bytes: Uint8Array): boolean => bytes[0] === 35 && bytes[1] === 63;

/** A colour as GL's RGB9_E5: three numbers of nine bits that share an exponent. */
function pack(red: number, green: number, blue: number): number {
  // The exponent is the bit length of the largest in units of 2^-15, with room for rounding up.
  const exponent = 32 - Math.clz32(Math.min(Math.max(red, green, blue) * 32832, 2 ** 31 - 1));
  const scale = SHARED_SCALES[exponent];
  return (
    Math.min(511, red * scale + 0.5) |
    (Math.min(511, green * scale + 0.5) << 9) |
    (Math.min(511, blue * scale + 0.5) << 18) |
    (exponent << 27)
  );
}

/** Reads one row into `row` as r g b e. Returns where the next starts, or -1 for a damaged one. */
function readRow(bytes: Uint8Array, at: number, row: Uint8Array): number {
  const { length } = row;
  if (length >= 32 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128) {
    if (bytes[at + 2] * 256 + bytes[at + 3] !== length / 4) return -1;
    at += 4;
    // Each channel in turn, as runs of one value and stretches of plain ones.
    for (let channel = 0; channel < 4; channel++)
      for (let to = channel; to < length;) {
        if (at >= bytes.length) return Infinity;
        const code = bytes[at++];
        const end = to + 4 * (code > 128 ? code - 128 : code);
        if (!code || end > length + channel) return -1;
        if (code > 128) for (const value = bytes[at++]; to < end; to += 4) row[to] = value;
        else for (; to < end; to += 4) row[to] = bytes[at++];
      }
    return at;
  }
  // Plain pixels, in which 1 1 1 n repeats the one before.
  for (let to = 0, shift = 0; to < length; at += 4) {
    if (at >= bytes.length) return Infinity;
    if (to && bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1) {
      const end = to + 4 * bytes[at + 3] * 256 ** shift++;
      if (end > length) return -1;
      for (; to < end; to++) row[to] = row[to - 4];
    } else {
      for (let k = 0; k < 4; k++) row[to++] = bytes[at + k];
      shift = 0;
    }
  }
  return at;
}

/** Linear light as RGB9_E5, from the bottom row up. */
export interface HdrImage {
  width: number;
  height: number;
  texels: Uint32Array;
}

/** Reads a Radiance RGBE file. It rejects with a fault. */
export async function readHdr(bytes: Uint8Array, url: string): Promise<HdrImage> {
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER));
  const line = SIZE_LINE.exec(text);
  if (!line || !+line[3] || !+line[5]) throw fault('bad-hdr', url, 'header');
  if (line[2] === 'X' || text.slice(0, line.index).includes('32-bit_rle_xyze'))
    throw fault('bad-hdr', url, 'layout');
  const [height, width] = [+line[3], +line[5]];
  if (width * height > MAX_PIXELS || Math.max(width, height) > 16384)
    throw fault('hdr-too-large', url, width, height);
  let at = line.index + line[0].length;
  if (bytes.length - at < height * 4) throw fault('bad-hdr', url, 'short');

  const step = Math.ceil(Math.max(width, height) / MAX_SIDE);
  const [wide, high] = [width, height].map((side) => Math.max(1, Math.floor(side / step)));
  const packed = new Uint32Array(wide * high);
  const row = new Uint8Array(width * 4);
  const sums = new Float32Array(wide * 3);
  const share = 1 / (Math.min(step, width) * Math.min(step, height));
  const rowsATask = Math.ceil(PIXELS_A_TASK / width / step);
  for (let y = 0; y < high; y++) {
    sums.fill(0);
    for (let k = Math.min(step, height); k--;) {
      at = readRow(bytes, at, row);
      if (at < 0 || at > bytes.length) throw fault('bad-hdr', url, at < 0 ? 'damaged' : 'short');
      for (let x = Math.min(width, wide * step); x--;) {
        const scale = POWERS[row[4 * x + 3]] * share;
        const to = 3 * ((x / step) | 0);
        for (let channel = 0; channel < 3; channel++) sums[to + channel] += row[4 * x + channel] * scale;
      }
    }
    // GL's first row is the bottom one.
    const out = packed.subarray(wide * (line[1] === '-' ? high - 1 - y : y)).subarray(0, wide);
    for (let x = 0; x < wide; x++) out[x] = pack(sums[3 * x], sums[3 * x + 1], sums[3 * x + 2]);
    if (line[4] === '-') out.reverse();
    if ((y + 1) % rowsATask === 0) await nextTask();
  }
  return { width: wide, height: high, texels: packed };
}
