import { fault } from '../../problems/fault.js';
import type { Scanner } from '../shared/scanner.js';
import {
  FLOAT32,
  FLOAT64,
  INT16,
  INT32,
  INT64,
  INT8,
  TYPE_SIZES,
  UINT16,
  UINT32,
  UINT8,
  type Element,
  type Property,
} from './header.js';
import { readPlainLine } from './plain-line.js';

/** Where the numbers come from. */
export interface Source {
  read(type: number): number;
  /** The fewest bytes that a number takes. */
  leastSize(type: number): number;
  readonly left: number;
  /** Says whether there is another row, or more of a list. */
  advance(): boolean;
  /** Reads a whole row at once, where that is quick. */
  readPlain?(properties: Property[], out: Float64Array): boolean;
  endRow(element: Element): void;
}

/** How many numbers a row has that starts with these `count`, or -1 where they cannot be one. */
function rowLength(properties: Property[], numbers: Float64Array, count: number): number {
  let length = 0;
  for (let i = 0; i < properties.length; i++) {
    if (length >= count) return -1;
    const items = properties[i].lengthType < 0 ? 0 : numbers[length];
    if (items >>> 0 !== items) return -1;
    length += 1 + items;
  }
  return length;
}

export class TextSource implements Source {
  constructor(private readonly text: Scanner) {}

  read(): number {
    return this.text.number();
  }

  leastSize(): number {
    return 2;
  }

  get left(): number {
    return this.text.bytes.length - this.text.at + 1;
  }

  advance(): boolean {
    return this.text.seekWord();
  }

  readPlain(properties: Property[], out: Float64Array): boolean {
    const { text } = this;
    const { at } = text;
    const count = readPlainLine(text, out);
    const fits = count > 0 && rowLength(properties, out, count) === count;
    if (!fits) text.at = at;
    return fits;
  }

  endRow({ name }: Element): void {
    if (this.text.more()) throw fault('ply-long-row', ...this.text.place(), name);
  }
}

export class BinarySource implements Source {
  private readonly view: DataView;
  private readonly end: number;
  private at: number;

  constructor(
    { bytes, at }: Scanner,
    private readonly little: boolean,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length;
    this.at = Math.min(at, bytes.length);
  }

  read(type: number): number {
    const { view, at, little } = this;
    if ((this.at += TYPE_SIZES[type]) > this.end) throw fault('format-cut-off', 'PLY', 'another number');
    if (type === FLOAT32) return view.getFloat32(at, little);
    if (type === UINT8) return view.getUint8(at);
    if (type === INT32) return view.getInt32(at, little);
    if (type === UINT32) return view.getUint32(at, little);
    if (type === FLOAT64) return view.getFloat64(at, little);
    if (type === UINT16) return view.getUint16(at, little);
    if (type === INT16) return view.getInt16(at, little);
    if (type === INT8) return view.getInt8(at);
    return Number(type === INT64 ? view.getBigInt64(at, little) : view.getBigUint64(at, little));
  }

  leastSize(type: number): number {
    return TYPE_SIZES[type];
  }

  get left(): number {
    return this.end - this.at;
  }

  advance(): boolean {
    return this.at < this.end;
  }

  endRow(): void {}
}
