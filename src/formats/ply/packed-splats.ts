import { fault } from '../../problems/fault.js';
import { findColumns } from './attributes.js';
import type { Table } from './body.js';

// SuperSplat's compressed PLY. Each number is a fraction, in a few bits, of a range that its chunk of splats gives.

const SPLATS_PER_CHUNK = 256;

/** For each of three parts: its letter in the chunk's ranges, its lowest bit, and its number of bits. */
type Packing = [letter: string, shift: number, bits: number][];

const POSITION_BITS: Packing = [
  ['x', 21, 11],
  ['y', 11, 10],
  ['z', 0, 11],
];
const COLOR_BITS: Packing = [
  ['r', 24, 8],
  ['g', 16, 8],
  ['b', 8, 8],
];

/** Calls `keep` with each part of each word. A part whose chunk gives no range runs from 0 to 1. */
function unpack(
  words: ArrayLike<number>,
  packing: Packing,
  chunks: Table | undefined,
  keep: (row: number, part: number, value: number) => void,
): void {
  packing.forEach(([letter, shift, bits], part) => {
    const range = findColumns(chunks, [`min_${letter} max_${letter}`]);
    const full = 2 ** bits - 1;
    for (let row = 0; row < words.length; row++) {
      const chunk = Math.floor(row / SPLATS_PER_CHUNK);
      const least = range ? range[0].values[chunk] : 0;
      const most = range ? range[1].values[chunk] : 1;
      keep(row, part, least + (((words[row] >>> shift) & full) / full) * (most - least));
    }
  });
}

/** The centres and colours of the splats, where the file holds compressed ones. */
export function readPackedSplats(
  splats: Table,
  chunks?: Table,
): { positions: Float32Array; colors: Uint8Array } | undefined {
  const [position, color] = findColumns(splats, ['packed_position packed_color']) ?? [];
  if (!position) return;
  const needed = Math.ceil(splats.count / SPLATS_PER_CHUNK);
  if (!findColumns(chunks, ['min_x min_y min_z max_x max_y max_z']) || chunks!.count < needed)
    throw fault('ply-missing', `a "chunk" row with the range of each ${SPLATS_PER_CHUNK} compressed splats`);
  const positions = new Float32Array(splats.count * 3);
  const colors = new Uint8ClampedArray(splats.count * 4).fill(255);
  unpack(position.values, POSITION_BITS, chunks, (row, part, value) => (positions[row * 3 + part] = value));
  unpack(color.values, COLOR_BITS, chunks, (row, part, value) => (colors[row * 4 + part] = value * 255));
  return { positions, colors: new Uint8Array(colors.buffer) };
}
