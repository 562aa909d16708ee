import { TRIANGLES } from '../geometry/geometry.js';
import { nearOrigin } from '../math/far.js';
import { fault, type Fault } from '../problems/fault.js';
import type { Parser } from './services.js';
import { buildGeometry, buildModel, plainMaterial } from './shared/build.js';
import { List } from './shared/list.js';
import type { ModelPrimitive } from './shared/model.js';
import { Scanner, utf8 } from './shared/scanner.js';
import { STL_FACET, STL_HEADER, stlSurplus } from './shared/stl-size.js';

const ENDS = { loop: 'endloop', facet: 'endfacet', solid: 'endsolid' };
const UNCOLORED = [204, 204, 204];

/** Facet normals are often zero or stale, so they are left out, and the triangles are lit flat. */
export const parse: Parser['parse'] = async (bytes) => {
  const faults: Fault[] = [];
  if (!isText(bytes)) return buildModel('STL', [readBinary(bytes, faults)], faults);
  const { positions, origin } = nearOrigin(readText(bytes, faults));
  return buildModel('STL', [{ geometry: buildGeometry({ mode: TRIANGLES, positions }) }], faults, [], origin);
};

/** Many binary files start with "solid" too. Their facet count always holds a zero byte, which text seldom does. */
function isText(bytes: Uint8Array): boolean {
  if (stlSurplus(bytes) === 0) return false;
  const start = utf8.decode(bytes.subarray(0, 1024));
  return /outer\s+loop\s+vertex/i.test(start) || !bytes.subarray(0, 1024).some((byte) => byte < 9);
}

/** The corners, x y z each. */
function readText(bytes: Uint8Array, faults: Fault[]): Float64Array {
  const text = new Scanner(bytes, 'STL');
  const positions = new List(Float64Array);
  const take = (word: string) => text.seekWord() && text.take(word);
  const expect = (word: string) => {
    if (!take(word)) throw text.expected(`"${word}"`);
  };
  const takeEnd = (block: 'loop' | 'facet' | 'solid') => take(ENDS[block]) || (take('end') && take(block));
  // A name is the rest of its line, unless the whole file is on that line.
  const skipName = () => {
    while (text.more()) {
      const { at } = text;
      if (text.take('facet') && text.more() && text.take('normal')) return void (text.at = at);
      text.skipWord();
    }
  };
  let open = false;
  while (text.seekWord()) {
    if (text.take('facet')) {
      while (text.more() && !text.take('outer')) text.skipWord();
      take('outer');
      expect('loop');
      for (let corner = 0; corner < 3; corner++) {
        expect('vertex');
        positions.push3(text.number(), text.number(), text.number());
      }
      if (!takeEnd('loop')) throw text.expected('"endloop"');
      if (!takeEnd('facet')) throw text.expected('"endfacet"');
    } else if (text.take('solid') || text.take('color')) {
      open = true;
      skipName();
    } else if (takeEnd('solid')) {
      open = false;
      skipName();
    } else throw text.expected(open ? '"facet" or "endsolid"' : '"solid"');
  }
  if (open) faults.push(fault('stl-no-end', positions.length / 9));
  return positions.view();
}

function readBinary(bytes: Uint8Array, faults: Fault[]): ModelPrimitive {
  if (bytes.length < STL_HEADER) throw fault('format-cut-off', 'STL', `a header of ${STL_HEADER} bytes`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const room = Math.floor((bytes.length - STL_HEADER) / STL_FACET);
  // A program that writes to a stream cannot go back to fill in the count.
  const count = view.getUint32(STL_HEADER - 4, true) || room;
  if (count > room) throw fault('format-count', 'STL', count, 'triangles', room);
  const spare = stlSurplus(bytes);
  if (count < room && spare % STL_FACET === 0) faults.push(fault('format-surplus', 'STL'));
  const positions = new Float32Array(count * 9);
  const attributes = new Uint16Array(count);
  const varied = readFacets(view, positions, attributes);
  const header = bytes.subarray(0, STL_HEADER - 4);
  const { color, colors } = readColors(header, varied ? attributes : attributes.subarray(0, 1));
  return {
    geometry: buildGeometry({ mode: TRIANGLES, positions, colors }),
    material: color && plainMaterial('', [...color.map((part) => part / 255), 1]),
  };
}

/** Fills both arrays, and says whether the attributes differ. */
function readFacets(view: DataView, positions: Float32Array, attributes: Uint16Array): boolean {
  let differences = 0;
  for (let facet = 0, to = 0; facet < attributes.length; facet++) {
    let at = STL_HEADER + facet * STL_FACET + 12;
    for (let corner = 0; corner < 3; corner++, at += 12, to += 3) {
      positions[to] = view.getFloat32(at, true);
      positions[to + 1] = view.getFloat32(at + 4, true);
      positions[to + 2] = view.getFloat32(at + 8, true);
    }
    attributes[facet] = view.getUint16(at, true);
    differences |= attributes[facet] ^ attributes[0];
  }
  return differences > 0;
}

/**
 * There are two customs for a facet's 16 spare bits. Materialise puts "COLOR=" and a default in the header,
 * red in the low five bits, and clears the top bit for a facet's own colour. VisCAM and SolidView put blue in
 * the low bits, and set the top bit.
 */
function readColors(header: Uint8Array, attributes: Uint16Array): { color?: number[]; colors?: Uint8Array } {
  const mark = String.fromCharCode(...header.subarray(0, -4)).indexOf('COLOR=');
  const materialise = mark >= 0;
  const stated = materialise ? [...header.subarray(mark + 6, mark + 9)] : [];
  const fallback = stated.some(Boolean) ? stated : undefined;
  const isOwn = (bits: number) => bits < 0x8000 === materialise;
  const channel = (bits: number, i: number) =>
    isOwn(bits)
      ? Math.round((((bits >> (5 * (materialise ? i : 2 - i))) & 31) * 255) / 31)
      : (fallback ?? UNCOLORED)[i];
  const [first] = attributes;
  // One colour throughout becomes a material, which the tag's `color` can replace.
  if (!attributes.some(isOwn) || attributes.length === 1) {
    return { color: first && isOwn(first) ? [0, 1, 2].map((i) => channel(first, i)) : fallback };
  }
  const colors = new Uint8Array(attributes.length * 12).fill(255);
  for (let facet = 0, at = 0; facet < attributes.length; facet++, at += 12) {
    for (let i = 0; i < 3; i++) {
      colors[at + i] = colors[at + i + 4] = colors[at + i + 8] = channel(attributes[facet], i);
    }
  }
  return { colors };
}
