import { fault } from '../../problems/fault.js';
import { CR, LF, type Scanner } from '../shared/scanner.js';

/** The number types, by their two names. `Property.type` is an index into this. */
const TYPE_NAMES = [
  ['char', 'int8'],
  ['uchar', 'uint8'],
  ['short', 'int16'],
  ['ushort', 'uint16'],
  ['int', 'int32'],
  ['uint', 'uint32'],
  ['float', 'float32'],
  ['double', 'float64'],
  ['long', 'int64'],
  ['ulong', 'uint64'],
];
export const TYPE_SIZES = [1, 1, 2, 2, 4, 4, 4, 8, 8, 8];
export const [INT8, UINT8, INT16, UINT16, INT32, UINT32, FLOAT32, FLOAT64, INT64] = TYPE_NAMES.keys();

export interface Property {
  name: string;
  type: number;
  /** The type of a list's length; -1 for a single number. */
  lengthType: number;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  encoding: string;
  elements: Element[];
  /** The images that MeshLab and its like name in comments. */
  textures: string[];
}

/** Reads the header, and leaves the scanner at the first byte of data. */
export function readHeader(text: Scanner): Header {
  if (!text.seekWord() || !text.take('ply')) throw text.expected('"ply"');
  text.skipLine();
  const bareReturns = text.byte(text.at) === CR && text.byte(text.at + 1) !== LF;
  const header: Header = { encoding: '', elements: [], textures: [] };
  const oneOf = <T>(expected: string, find: (word: string) => T | undefined): T => {
    const { at } = text;
    const found = find(text.word().toLowerCase());
    if (found !== undefined) return found;
    text.at = at;
    throw text.expected(expected);
  };
  const matching = (expected: string, pattern: RegExp) => oneOf(expected, (word) => pattern.exec(word)?.[0]);
  const type = () =>
    oneOf('a type such as float, int or uchar', (word) =>
      [...TYPE_NAMES.keys()].find((i) => TYPE_NAMES[i].includes(word)),
    );

  for (; ; text.skipLine()) {
    if (!text.seekWord()) throw fault('format-cut-off', 'PLY', '"end_header"');
    // Some exporters write free text with no "comment" before it. Numbers mean that the data has begun.
    const keyword = matching('"end_header" before the data', /^[a-z].*/);
    if (keyword === 'end_header') break;
    if (keyword === 'format') {
      header.encoding = matching(
        'ascii, binary_little_endian or binary_big_endian',
        /^(ascii|binary_(little|big)_endian)$/,
      );
    } else if (keyword === 'element') {
      const name = matching('a name', /.+/);
      header.elements.push({ name, count: Number(matching('a count', /^\d+$/)), properties: [] });
    } else if (keyword === 'property') {
      const element = header.elements.at(-1);
      if (!element) throw text.expected('an "element" line before the first "property"');
      const lengthType = text.more() && text.take('list') ? type() : -1;
      element.properties.push({ lengthType, type: type(), name: matching('a name', /.+/) });
    } else if (keyword === 'comment' && text.more() && text.take('texturefile')) {
      header.textures.push(text.rest());
    }
  }
  if (!header.encoding) throw fault('ply-missing', 'a line such as "format ascii 1.0"');
  text.skipLine();
  // Binary data may itself start with the byte of a line feed.
  text.at += !bareReturns && text.byte(text.at) === CR && text.byte(text.at + 1) === LF ? 2 : 1;
  return header;
}
