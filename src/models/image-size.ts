import type { Size } from '../stage/context.js';

/** JPEG's markers from 0xc0 to 0xcf start a frame, apart from these. */
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];

function jpegSize(view: DataView): Size | undefined {
  for (let at = 2; view.getUint8(at) === 0xff; at += 2 + view.getUint16(at + 2)) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker))
      return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
  }
}

function webpSize(view: DataView, kind: string): Size | undefined {
  const bits = (at: number, skip: number, count: number): number =>
    (view.getUint32(at, true) >>> skip) & (2 ** count - 1);
  if (kind === 'VP8 ') return { width: bits(26, 0, 14), height: bits(26, 16, 14) };
  if (kind === 'VP8L') return { width: bits(21, 0, 14) + 1, height: bits(21, 14, 14) + 1 };
  if (kind === 'VP8X') return { width: bits(24, 0, 24) + 1, height: bits(26, 8, 24) + 1 };
}

/** The size that the header of a PNG, JPEG or WebP file gives. */
export function imageSize(bytes: Uint8Array): Size | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  try {
    if (text(12) === 'IHDR') return { width: view.getUint32(16), height: view.getUint32(20) };
    if (text(8) === 'WEBP') return webpSize(view, text(12));
    if (view.getUint16(0) === 0xffd8) return jpegSize(view);
  } catch {
    // The file ends early, which the decoder will report.
  }
}
