// PNG files with what no canvas writes: colour profiles, colours under no alpha, and several frames.
import { zlibSync } from 'fflate';

export const ascii = (text) => [...text].map((character) => character.charCodeAt(0));
export const words = (...numbers) =>
  numbers.flatMap((n) => [n >>> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255]);

export function chunk(name, data) {
  const body = [...ascii(name), ...data];
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...words(data.length), ...body, ...words(~crc)];
}

/** The image data of one row of `[r, g, b, a]` texels. */
export const rowData = (texels) => zlibSync(Uint8Array.from([0, ...texels.flat()]));

/** A file of one row, with more chunks before and after its image. */
export const png = (texels, before = [], after = []) =>
  Uint8Array.from([
    ...ascii('\x89PNG\r\n\x1a\n'),
    ...chunk('IHDR', [...words(texels.length, 1), 8, 6, 0, 0, 0]),
    ...before,
    ...chunk('IDAT', rowData(texels)),
    ...after,
    ...chunk('IEND', []),
  ]);

export const LINEAR_GAMMA = chunk('gAMA', words(100_000));

/** An ICC profile with sRGB's primaries and no curve. */
export const LINEAR_PROFILE = (() => {
  const fixed = (...numbers) => words(...numbers.map((n) => Math.round(n * 65536)));
  const xyz = (...numbers) => [...ascii('XYZ '), ...words(0), ...fixed(...numbers)];
  const line = [...ascii('curv'), ...words(0, 1, 1 << 24, 0)];
  const white = [0.9642, 1, 0.8249];
  const tags = Object.entries({
    rXYZ: xyz(0.4361, 0.2225, 0.0139),
    gXYZ: xyz(0.3851, 0.7169, 0.0971),
    bXYZ: xyz(0.1431, 0.0606, 0.7141),
    wtpt: xyz(...white),
    rTRC: line,
    gTRC: line,
    bTRC: line,
  });
  const start = 132 + 12 * tags.length;
  const header = new Uint8Array(128);
  header.set([...words(start + 20 * tags.length, 0, 0x02100000), ...ascii('mntrRGB XYZ ')]);
  header.set(ascii('acsp'), 36);
  header.set(fixed(...white), 68);
  const table = tags.flatMap(([name], k) => [...ascii(name), ...words(start + 20 * k, 20)]);
  const profile = [...header, ...words(tags.length), ...table, ...tags.flatMap(([, data]) => data)];
  return chunk('iCCP', [...ascii('linear\0\0'), ...zlibSync(Uint8Array.from(profile))]);
})();

export const dataUrl = (bytes, type = 'image/png') =>
  `data:${type};base64,${btoa(String.fromCharCode(...bytes))}`;
