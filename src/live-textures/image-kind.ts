const GIF_EXTENSION = 0x21;
const GIF_IMAGE = 0x2c;
const WEBP_ANIMATED = 2;

const textAt = (bytes: Uint8Array, at: number, length = 4): string =>
  String.fromCharCode(...bytes.subarray(at, at + length));

function gifHasFrames(bytes: Uint8Array): boolean {
  const paletteLength = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);
  let images = 0;
  for (let at = 13 + paletteLength(bytes[10]); bytes[at] === GIF_EXTENSION || bytes[at] === GIF_IMAGE; at++) {
    if (bytes[at] === GIF_IMAGE && ++images > 1) return true;
    at += bytes[at] === GIF_IMAGE ? 11 + paletteLength(bytes[at + 9]) : 2;
    while (bytes[at]) at += bytes[at] + 1;
  }
  return false;
}

function pngHasFrames(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 8; at + 12 <= bytes.length && textAt(bytes, at + 4) !== 'IDAT'; at += 12 + view.getUint32(at))
    if (textAt(bytes, at + 4) === 'acTL') return view.getUint32(at + 8) > 1;
  return false;
}

/** The media type of an animated GIF, PNG, WebP or AVIF file. Nothing for a still one. */
export function animatedType(bytes: Uint8Array): string | undefined {
  if (textAt(bytes, 0) === 'GIF8' && gifHasFrames(bytes)) return 'image/gif';
  if (textAt(bytes, 12) === 'IHDR' && pngHasFrames(bytes)) return 'image/png';
  if (textAt(bytes, 12) === 'VP8X' && bytes[20] & WEBP_ANIMATED) return 'image/webp';
  // The first box lists the file's brands.
  if (textAt(bytes, 4) === 'ftyp' && textAt(bytes, 0, bytes[3]).includes('avis')) return 'image/avif';
}
