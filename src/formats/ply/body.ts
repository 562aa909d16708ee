import { fault, type Fault } from '../../problems/fault.js';
import { List } from '../shared/list.js';
import type { Scanner } from '../shared/scanner.js';
import { FLOAT32, FLOAT64, type Element, type Header, type Property } from './header.js';
import { MAX_PLAIN_NUMBERS } from './plain-line.js';
import { BinarySource, TextSource, type Source } from './sources.js';

/** Doubles are only for what may fit nothing smaller: a position, or an index that is not whole and must be told as written. */
export type Values = Int32Array | Float32Array | Float64Array;

/** The values of one property, row after row. */
export interface Column {
  type: number;
  values: Values;
  /** For a list, its length in each row. */
  lengths?: Uint32Array;
}

export interface Table {
  count: number;
  columns: Map<string, Column>;
}

/** Reads every element, and keeps the properties that `wanted` accepts. */
export function readBody(text: Scanner, header: Header, wanted: RegExp, faults: Fault[]): Map<string, Table> {
  const source =
    header.encoding === 'ascii'
      ? new TextSource(text)
      : new BinarySource(text, header.encoding.includes('little'));
  const tables = new Map<string, Table>();
  for (const element of header.elements) {
    if (element.count && element.properties.length)
      tables.set(element.name, readTable(source, element, wanted));
  }
  // Binary files often end in a little padding.
  if (source.advance() && (source instanceof TextSource || source.left > 8)) {
    faults.push(fault('format-surplus', 'PLY'));
  }
  return tables;
}

/** Reads a row number by number. Returns false where the file ends too soon. */
function readRow(source: Source, element: Element, row: number, numbers: List<Float64Array>): boolean {
  numbers.length = 0;
  const { properties } = element;
  for (let i = 0; i < properties.length; i++) {
    const { type, lengthType } = properties[i];
    const length = lengthType < 0 ? 1 : source.read(lengthType);
    if (length >>> 0 !== length) throw fault('ply-list-length', element.name, row + 1, length);
    if (lengthType >= 0) numbers.push(length);
    for (let item = 0; item < length; item++) {
      if (lengthType >= 0 && !source.advance()) return false;
      numbers.push(source.read(type));
    }
  }
  source.endRow(element);
  return true;
}

/** One property, and where its values go if they are kept. */
interface Reader {
  type: number;
  lengthType: number;
  values?: List<Values>;
  /** Whether `values` holds only whole numbers so far. */
  whole: boolean;
  lengths?: Uint32Array;
}

/** Deals a row's numbers out to the columns. A list has its length before it. */
function keepRow(numbers: Float64Array, readers: Reader[], row: number): void {
  for (let i = 0, from = 0; i < readers.length; i++) {
    const reader = readers[i];
    const { lengthType, values, lengths } = reader;
    const length = lengthType < 0 ? 1 : numbers[from++] | 0;
    if (lengths) lengths[row] = length;
    if (values)
      for (let item = 0, to = values.extend(length); item < length; item++) {
        const value = numbers[from + item];
        if (reader.whole && (value | 0) !== value) {
          values.convert(Float64Array);
          reader.whole = false;
        }
        values.array[to + item] = value;
      }
    from += length;
  }
}

function readTable(source: Source, element: Element, wanted: RegExp): Table {
  const { name, count, properties } = element;
  const cutOff = (room: number) => fault('format-count', 'PLY', count, `"${name}" rows`, room);
  const firstType = ({ type, lengthType }: Property) => (lengthType < 0 ? type : lengthType);
  // This check comes before any allocation, so that memory follows the file's size and not its claims.
  const room = Math.floor(
    source.left / properties.reduce((sum, each) => sum + source.leastSize(firstType(each)), 0),
  );
  if (count > room) throw cutOff(room);

  const readers = properties.map((property) => {
    const { type, lengthType } = property;
    const kept = wanted.test(property.name);
    const whole = lengthType >= 0 || (type !== FLOAT32 && type !== FLOAT64);
    const isExact = /^[xyz]$/.test(property.name) && (type === FLOAT64 || source instanceof TextSource);
    const values = kept
      ? new List<Values>(
          whole ? Int32Array : isExact ? Float64Array : Float32Array,
          count * (lengthType < 0 ? 1 : 3),
        )
      : undefined;
    return {
      type,
      lengthType,
      values,
      whole,
      lengths: kept && lengthType >= 0 ? new Uint32Array(count) : undefined,
    };
  });
  const numbers = new List(Float64Array, MAX_PLAIN_NUMBERS);
  for (let row = 0; row < count; row++) {
    if (!source.advance()) throw cutOff(row);
    if (!source.readPlain?.(properties, numbers.array) && !readRow(source, element, row, numbers))
      throw cutOff(row);
    keepRow(numbers.array, readers, row);
  }
  const columns = new Map<string, Column>();
  readers.forEach(({ type, values, lengths }, i) => {
    if (values) columns.set(properties[i].name, { type, values: values.view(), lengths });
  });
  return { count, columns };
}
