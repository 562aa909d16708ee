// KTX2 files of UASTC blocks that each have one colour.

/** UASTC's mode 8: the colour, and then how ETC1 comes nearest to it. */
function solidBlock([red, green, blue, alpha]) {
  const fields = [
    [0x17, 5],
    [red, 8],
    [green, 8],
    [blue, 8],
    [alpha, 8],
    [1, 1],
    [0, 3],
    [1, 2],
    [red >> 3, 5],
    [green >> 3, 5],
    [blue >> 3, 5],
  ];
  const bits = fields.reduceRight((rest, [value, width]) => (rest << BigInt(width)) | BigInt(value), 0n);
  return Array.from({ length: 16 }, (_, k) => Number((bits >> BigInt(8 * k)) & 255n));
}

/** A square image. `colorsAt(level)` gives the colours that the blocks of each row take in turn. */
export function uastc(side, levels, colorsAt, hasAlpha) {
  const descriptorAt = 80 + 24 * levels;
  const lengths = Array.from({ length: levels }, (_, level) => Math.ceil((side >> level) / 4) ** 2 * 16);
  let at = Math.ceil((descriptorAt + 44) / 16) * 16;
  const bytes = new Uint8Array(lengths.reduce((sum, length) => sum + length, at));
  const words = new Uint32Array(bytes.buffer);
  bytes.set([0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a]);
  words.set([0, 1, side, side, 0, 0, 1, levels, 0, descriptorAt, 44], 3);
  words.set(
    [44, 0, 0x280002, 0x0201a6, 0x0303, 16, 0, 0x7f0000 | (hasAlpha ? 3 << 24 : 0), 0, 0, -1],
    descriptorAt / 4,
  );
  for (let level = levels - 1; level >= 0; level--) {
    const length = lengths[level];
    const blocks = colorsAt(level).map(solidBlock);
    words.set([at, 0, length, 0, length, 0], 20 + 6 * level);
    for (let k = 0; k < length / 16; k++) bytes.set(blocks[k % blocks.length], at + 16 * k);
    at += length;
  }
  return bytes;
}
