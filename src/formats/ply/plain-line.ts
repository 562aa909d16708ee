import { CR, DOT, isDigit, LF, MINUS, POWERS_OF_TEN, SPACE, ZERO, type Scanner } from '../shared/scanner.js';

/** More digits than this might not be exact. */
const MAX_DIGITS = 15;
/** A line is left to the scanner if it is longer than this, or starts this near the end of the file. */
const MAX_BYTES = 256;

/** A line of `MAX_BYTES` holds no more numbers than this. */
export const MAX_PLAIN_NUMBERS = MAX_BYTES / 2;

/**
 * Reads the rest of the line into `out` if it has only decimals such as -1.25, one space apart, as nearly every line
 * of a large file does. It is the scanner's fast path, with none of its checks for each number. Returns how many, or 0 with nothing read.
 */
export function readPlainLine(text: Scanner, out: Float64Array): number {
  const { bytes } = text;
  let { at } = text;
  const end = at + MAX_BYTES;
  if (end + 2 >= bytes.length) return 0;
  for (let count = 0; at < end;) {
    let byte = bytes[at];
    const negative = byte === MINUS;
    if (negative) byte = bytes[++at];
    const start = at;
    let value = 0;
    for (; isDigit(byte) && at < end; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
    if (at === start) return 0;
    if (byte === DOT) {
      const point = ++at;
      for (byte = bytes[at]; isDigit(byte) && at < end; byte = bytes[++at])
        value = value * 10 + (byte - ZERO);
      value /= POWERS_OF_TEN[Math.min(at - point, MAX_DIGITS)];
    }
    if (at - start > MAX_DIGITS) return 0;
    out[count++] = negative ? -value : value;
    if (byte === SPACE) byte = bytes[++at];
    else if (byte > SPACE) return 0;
    if (byte === LF || byte === CR) {
      text.at = at;
      return count;
    }
  }
  return 0;
}
