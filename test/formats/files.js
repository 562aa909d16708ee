import { parse as obj } from '../../src/formats/obj/parse.ts';
import { parse as ply } from '../../src/formats/ply/parse.ts';
import { parse as stl } from '../../src/formats/stl.ts';
import { catalog } from '../../src/problems/catalog/index.ts';
import { fault, isFault } from '../../src/problems/fault.ts';

export const parsers = { obj, ply, stl };

export const bytesOf = (file) => (typeof file === 'string' ? new TextEncoder().encode(file) : file);
export const explain = ({ code, details }) => catalog[code].explain(...details);

/** The parsed model, with its parts laid out for checking. */
export async function read(format, file, sideFiles = {}) {
  const readSideFile = async (name) => {
    if (!Object.hasOwn(sideFiles, name)) throw fault('format-empty');
    return bytesOf(sideFiles[name]);
  };
  const model = await parsers[format](bytesOf(file), { readSideFile });
  const { primitives } = model.nodes[0];
  return { ...model, ...primitives[0], primitives, codes: model.faults.map(({ code }) => code) };
}

/** The code and the wording of the fault that `action` ends in. */
export async function refusal(action) {
  try {
    await action();
  } catch (thrown) {
    if (!isFault(thrown)) throw thrown;
    return `${thrown.code}: ${explain(thrown)}`;
  }
  return 'accepted';
}

/** Text, and numbers as [DataView type, ...values], one after another. */
export function binary(parts, little = true) {
  const bytes = parts.flatMap((part) => {
    if (typeof part === 'string') return [...bytesOf(part)];
    const [type, ...values] = part;
    return values.flatMap((value) => {
      const view = new DataView(new ArrayBuffer(globalThis[`${type}Array`].BYTES_PER_ELEMENT));
      view[`set${type}`](0, value, little);
      return [...new Uint8Array(view.buffer)];
    });
  });
  // A parser must not assume that its bytes start their buffer.
  return Uint8Array.of(0, ...bytes).subarray(1);
}

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

export const binaryStl = (header, attributes, count = attributes.length) =>
  binary([
    header.padEnd(80),
    ['Uint32', count],
    ...attributes.flatMap((bits) => [
      ['Float32', 0, 0, 1, ...TRIANGLE],
      ['Uint16', bits],
    ]),
  ]);

export const plyHeader = (encoding, ...lines) =>
  ['ply', `format ${encoding} 1.0`, ...lines, 'end_header\n'].join('\n');
export const properties = (type, names) =>
  names
    .split(' ')
    .map((name) => `property ${type} ${name}`)
    .join('\n');
export const XYZ = properties('float', 'x y z');
export const CORNERS = 'property list uchar int vertex_indices';

export const SAMPLES = {
  obj: `# a tile
mtllib tile.mtl
v 0 0 0 1 0 0
v 2.5 0 0 0 1 0
v 1 0.5 0 0 0 1
v 2 2e0 0 1 1 1
v 0 2 -0.125 1 1 1
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl Дуб 木
f 1/1/1 2/2/1 3/1/1
s 1
f -5 -4 -3 -2 -1
l 1 2 3
p 4
`,
  mtl: 'newmtl Дуб 木\nKd 0.5 0.25 1\nNs 20\nd 0.5\nmap_Kd -s 2 3 1 -clamp on maps\\木 目.png\n',
  stl: `solid plaque é
facet normal 0 0 1
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 1 0
endloop
endfacet
endsolid plaque é
`,
  ply:
    plyHeader(
      'ascii',
      'comment 板',
      'element vertex 3',
      XYZ,
      properties('uchar', 'red green blue'),
      'element face 1',
      CORNERS,
    ) + '0 0 0 255 0 0\n1 0 0 0 255 0\n0 1 0 0 0 255\n3 0 1 2\n',
};
