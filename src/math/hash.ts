/** Mixes two whole numbers into 32 bits that look random. */
export function hash(a: number, b: number): number {
  a = Math.imul(a ^ (a >>> 16), 0x7feb352d) + Math.imul(b + 1, 0x9e3779b1);
  a = Math.imul(a ^ (a >>> 16), 0x7feb352d);
  a = Math.imul(a ^ (a >>> 15), 0x846ca68b);
  return (a ^ (a >>> 16)) >>> 0;
}
