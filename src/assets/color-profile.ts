// WebKit applies an image's colour profile even to a bitmap that is asked for without, so the profile is cut from the file.

const PNG_PROFILES = ['gAMA', 'cHRM', 'iCCP', 'cICP'];
const JPEG_PROFILE = 0xffe2;
const JPEG_SCAN = 0xffda;
const WEBP_FLAGS_AT = 20;
const WEBP_HAS_PROFILE = 0x20;

/** A PNG, JPEG or WebP file without its colour profile. Any other stays as it is. */
export function withoutProfile(bytes: Uint8Array): Blob {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  const parts: Uint8Array[] = [];
  let kept = 0;
  const replace = (start: number, end: number, ...others: number[]): void => {
    parts.push(bytes.subarray(kept, start), Uint8Array.from(others));
    kept = end;
  };
  const last = bytes.length - 8;
  if (text(12) === 'IHDR')
    for (let at = 8, end; at < last && text(at + 4) !== 'IDAT'; at = end) {
      end = at + 12 + view.getUint32(at);
      if (PNG_PROFILES.includes(text(at + 4))) replace(at, end);
    }
  else if (text(12) === 'VP8X')
    replace(WEBP_FLAGS_AT, WEBP_FLAGS_AT + 1, bytes[WEBP_FLAGS_AT] & ~WEBP_HAS_PROFILE);
  else if (bytes[0] === 0xff)
    for (let at = 2, end; at < last && bytes[at] === 0xff && view.getUint16(at) !== JPEG_SCAN; at = end) {
      end = at + 2 + view.getUint16(at + 2);
      if (view.getUint16(at) === JPEG_PROFILE) replace(at, end);
    }
  return new Blob([...parts, bytes.subarray(kept)] as BlobPart[]);
}
