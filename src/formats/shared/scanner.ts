import { fault, type Fault } from '../../problems/fault.js';

export const LF = 10;
export const CR = 13;
export const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const COMMA = 44;
export const MINUS = 45;
export const DOT = 46;
export const ZERO = 48;
const BACKSLASH = 92;
const LETTER_E = 101;
const LOWER_CASE = 32;
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** How C libraries print what is not finite: nan, -nan(ind), inf, 1.#QNAN0, -1.#IND. */
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#(q?s?nan|ind|inf|io|j|r)\d*(e[+-]\d+)?)$/i;

export const utf8 = new TextDecoder();

/**
 * Reads words and numbers straight from the bytes of a text file, which is several times as fast as making
 * strings. Lines end in LF, CRLF or CR; a backslash at the end joins two, and # starts a comment.
 */
export class Scanner {
  at = 0;
  /** The last number that was read. */
  private value = NaN;

  constructor(
    readonly bytes: Uint8Array,
    /** The format's name, for messages. */
    readonly format: string,
  ) {}

  /** The byte at `at`; the end of the file reads as the end of a line. */
  byte(at: number): number {
    return at < this.bytes.length ? this.bytes[at] : LF;
  }

  /** Moves past spaces, and says whether the line has another word. */
  more(): boolean {
    for (;;) {
      const byte = this.byte(this.at);
      if (byte > HASH && byte < BACKSLASH) return true;
      const length = byte === SPACE ? 1 : this.spaceLength(this.at);
      if (!length) return byte > SPACE && byte !== HASH;
      this.at += length;
    }
  }

  /** How many bytes of white space start at `at`, not counting the end of a line. */
  private spaceLength(at: number): number {
    const byte = this.byte(at);
    if (byte <= SPACE) return byte === LF || byte === CR ? 0 : 1;
    if (byte === BACKSLASH) {
      let end = at + 1;
      while (this.byte(end) === SPACE) end++;
      if (this.byte(end) === CR) return end - at + (this.byte(end + 1) === LF ? 2 : 1);
      return this.byte(end) === LF ? end - at + 1 : 0;
    }
    if (byte < 0xc2) return 0;
    // The no-break space, the ideographic space and the byte-order mark.
    const three = (byte << 16) | (this.byte(at + 1) << 8) | this.byte(at + 2);
    return three >> 8 === 0xc2a0 ? 2 : three === 0xe38080 || three === 0xefbbbf ? 3 : 0;
  }

  endsWord(at: number): boolean {
    const byte = this.byte(at);
    return byte <= SPACE || byte === HASH || (byte >= BACKSLASH && this.spaceLength(at) > 0);
  }

  /** Moves to the next word, on this line or a later one, and says whether there is one. */
  seekWord(): boolean {
    while (!this.more()) {
      this.skipLine();
      if (++this.at >= this.bytes.length) return false;
    }
    return true;
  }

  /** Moves to the end of the line. */
  skipLine(): void {
    let { at } = this;
    for (let byte; (byte = this.byte(at)) !== LF && byte !== CR;) at++;
    this.at = at;
  }

  skipWord(): void {
    while (!this.endsWord(this.at)) this.at++;
  }

  /** Moves past the next word if it is this one, in any case. Give it in lower case. */
  take(word: string): boolean {
    const { at } = this;
    for (let i = 0; i < word.length; i++) {
      if ((this.byte(at + i) | LOWER_CASE) !== word.charCodeAt(i)) return false;
    }
    if (!this.endsWord(at + word.length)) return false;
    this.at += word.length;
    return true;
  }

  /** The next word of the line, or nothing. Only its start, if it is absurdly long. */
  word(): string {
    this.more();
    const start = this.at;
    this.skipWord();
    return utf8.decode(this.bytes.subarray(start, Math.min(this.at, start + 200)));
  }

  /** The rest of the line, without a comment. Names such as "Material #25" keep their #. */
  rest(decodeWith: TextDecoder = utf8): string {
    const start = this.at;
    this.skipLine();
    const text = decodeWith.decode(this.bytes.subarray(start, Math.min(this.at, start + 2000)));
    return text
      .replaceAll('\0', ' ')
      .replace(/\s#(\s.*|$)/, '')
      .trim();
  }

  /** The next word of the line, which must be a number. */
  number(): number {
    if (!this.readNumber()) throw this.expected('a number');
    return this.value;
  }

  /** Moves past the next word of the line if it is a number. */
  numberOrNothing(): number | undefined {
    return this.readNumber() ? this.value : undefined;
  }

  /** Reads into `value`, since a number that is returned may be boxed. A decimal comma is read as a point. */
  private readNumber(): boolean {
    if (this.byte(this.at) === SPACE) this.at++;
    if (!isDigit(this.byte(this.at))) this.more();
    let { at } = this;
    let byte = this.byte(at);
    const negative = byte === MINUS;
    if (negative || byte === PLUS) byte = this.byte(++at);
    const first = at;
    let value = 0;
    let decimals = 0;
    for (; isDigit(byte); byte = this.byte(++at)) value = value * 10 + (byte - ZERO);
    const digits = at - first;
    if (byte === DOT || (byte === COMMA && isDigit(this.byte(at + 1)))) {
      for (byte = this.byte(++at); isDigit(byte); byte = this.byte(++at), decimals++) {
        value = value * 10 + (byte - ZERO);
      }
    }
    let exponent = 0;
    // Nearly every number ends here, at a space.
    if (byte > SPACE) {
      if ((byte | LOWER_CASE) === LETTER_E) {
        const sign = this.byte(at + 1);
        let end = at + (sign === MINUS || sign === PLUS ? 2 : 1);
        for (; isDigit((byte = this.byte(end))); at = ++end) exponent = exponent * 10 + (byte - ZERO);
        if (sign === MINUS) exponent = -exponent;
      }
      if (!this.endsWord(at) || this.byte(at) === HASH) return this.readUnusualNumber();
    }
    exponent -= decimals;
    if (!(digits + decimals) || Math.abs(exponent) >= POWERS_OF_TEN.length) return this.readUnusualNumber();
    this.at = at;
    value = exponent < 0 ? value / POWERS_OF_TEN[-exponent] : value * POWERS_OF_TEN[exponent];
    this.value = negative ? -value : value;
    return true;
  }

  private readUnusualNumber(): boolean {
    const start = this.at;
    let word = this.word();
    if (this.byte(this.at) === HASH && word.endsWith('1.')) {
      this.at++;
      word += '#' + this.word();
    }
    this.value = /^[^a-df-z]+$/i.test(word)
      ? Number(word.replace(/,(?=\d)/, '.').replace(/[−–]/g, '-'))
      : NaN;
    if (!isNaN(this.value) || NOT_FINITE.test(word)) return true;
    this.at = start;
    return false;
  }

  /** The next characters, which must be a whole number; something other than a space may follow. */
  integer(expected: string): number {
    let { at } = this;
    const sign = this.byte(at);
    if (sign === MINUS || sign === PLUS) at++;
    let byte = this.byte(at);
    if (!isDigit(byte)) throw this.expected(expected);
    let value = 0;
    for (; isDigit(byte); byte = this.byte(++at)) value = value * 10 + (byte - ZERO);
    this.at = at;
    return sign === MINUS ? -value : value;
  }

  /** The number and text of the line that holds `at`. It counts from the top, so it is for messages only. */
  place(at = this.at): [line: number, text: string] {
    let line = 1;
    let start = 0;
    for (let i = 0; i < at; i++) {
      const byte = this.bytes[i];
      if (byte === LF || (byte === CR && this.byte(i + 1) !== LF)) [line, start] = [line + 1, i + 1];
    }
    const [text] = utf8.decode(this.bytes.subarray(start, start + 200)).split(/[\r\n]/);
    return [line, text.trim().replace(/^(.{80}).+/su, '$1…')];
  }

  /** The fault for not finding `what` here. On a last line that was never finished, the file is cut off. */
  expected(what: string): Fault {
    const { at } = this;
    const found = this.word().slice(0, 40);
    this.skipLine();
    return this.at >= this.bytes.length && !found
      ? fault('format-cut-off', this.format, what)
      : fault('format-syntax', this.format, ...this.place(at), what, found, this.at >= this.bytes.length);
  }
}

export const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 < 10;
