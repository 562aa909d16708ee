import fc from 'fast-check';
import { LINES, POINTS } from '../../src/geometry/geometry.ts';
import { row, triangles } from '../geometry/vectors.js';
import { expect } from '../support/index.js';
import { binary, CORNERS, plyHeader, properties, read, refusal, SAMPLES, TRIANGLE, XYZ } from './files.js';

const ply = (file) => read('ply', file);
const square = (lines, data) =>
  ply(`${plyHeader('ascii', 'element vertex 4', XYZ, ...lines)}0 0 0\n1 0 0\n0 1 0\n1 1 0\n${data}\n`);
const point = (type, names, values) =>
  ply(`${plyHeader('ascii', 'element vertex 1', XYZ, properties(type, names))}0 0 0 ${values}\n`);

describe('PLY', () => {
  it('reads a line of a long file as it reads one near the end', async () => {
    const word = fc.oneof(
      fc.constantFrom(
        '0',
        '1',
        '2',
        '3',
        '3',
        '4',
        '-0',
        '-1',
        '2.',
        '.5',
        '1e0',
        '+1',
        '1,5',
        '-',
        'x',
        '4294967295',
      ),
      fc.stringMatching(/^-?\d{1,18}\.\d{0,18}$/),
      fc.constant('0'.repeat(300)),
    );
    const line = fc.tuple(
      fc.array(word, { minLength: 2, maxLength: 5 }),
      fc.constantFrom('', ' ', '\t', '\r', ' # 1'),
    );
    const outcome = (text) =>
      ply(text).then(
        ({ geometry }) => [[...geometry.positions], [...geometry.indices]],
        ({ code, details }) => [code, details],
      );
    const property = fc.asyncProperty(line, fc.boolean(), async ([words, end], isFace) => {
      const odd = words.join(' ') + end;
      const rows = [
        '0 0 0',
        '1 0 0',
        '0 1 0',
        isFace ? '1 1 0' : odd,
        isFace ? `3 ${odd}` : '3 1 3 2',
        '3 0 1 2',
      ];
      const text = `${plyHeader('ascii', 'element vertex 4', XYZ, 'element face 2', CORNERS)}${rows.join('\n')}\n`;
      expect(await outcome(text + '\n'.repeat(999))).to.eql(await outcome(text));
    });
    await fc.assert(property, { seed: 6, numRuns: 600, includeErrorInReport: true });
  });

  it('reads every type in both byte orders, with elements in any order', async () => {
    const types = {
      char: 'Int8',
      uint8: 'Uint8',
      short: 'Int16',
      ushort: 'Uint16',
      int32: 'Int32',
      uint: 'Uint32',
      float: 'Float32',
      double: 'Float64',
    };
    for (const order of ['little', 'big']) {
      for (const [name, type] of Object.entries(types)) {
        const header = plyHeader(
          `binary_${order}_endian`,
          ...[
            'element face 1',
            'property list ushort double other',
            `property list ${name} ${name} vertex_index`,
          ],
          ...['element nothing 999999999999', 'element vertex 3', properties(name, 'x y z')],
        );
        const file = binary(
          [header, ['Uint16', 1], ['Float64', 7], [type, 3, 0, 1, 2, ...TRIANGLE]],
          order === 'little',
        );
        expect(triangles((await ply(file)).geometry).flat(2)).to.eql(TRIANGLE);
      }
    }
  });

  it('keeps binary data that starts like a line end', async () => {
    for (const end of ['\n', '\r', '\r\n']) {
      const header = plyHeader(
        'binary_little_endian',
        'element vertex 1',
        properties('uchar', 'x y z'),
      ).replaceAll('\n', end);
      const { geometry } = await ply(binary([header, ['Uint8', 10, 13, 32]]));
      expect([geometry.mode, ...geometry.positions]).to.eql([POINTS, 10, 13, 32]);
    }
  });

  it('reads colours on every scale', async () => {
    for (const file of [
      ['uchar', 'red green blue', '255 51 0'],
      ['float', 'r g b', '1 0.2 0'],
      ['float', 'red green blue', '255 51 0'],
      ['ushort', 'red green blue', '65535 13107 0'],
      ['uchar', 'diffuse_red diffuse_green diffuse_blue alpha', '255 51 0 0'],
      ['float', 'f_dc_0 f_dc_1 f_dc_2', '5 -1.0635 -5'],
    ]) {
      expect([...(await point(...file)).geometry.colors], file.join()).to.eql([255, 51, 0, 255]);
    }
    expect((await point('uchar', 'red green blue alpha', '0 0 0 128')).geometry.transparent).to.equal(true);
  });

  it('reads normals and texture coordinates', async () => {
    const { geometry } = await point('float', 'nx ny nz s t', '0 3 0 0.5 1');
    expect([...geometry.normals, ...geometry.uvs]).to.eql([0, 1, 0, 0.5, 1]);
  });

  it('reads quads, strips and edges', async () => {
    const indices = async (...file) => (await square(...file)).geometry.indices.join('');
    expect(await indices(['element face 1', CORNERS], '4 0 1\n3 2')).to.equal('013032');
    expect(await indices(['element tristrips 1', CORNERS], '8 0 1 2 3 -1 3 2 1')).to.equal('012213321');
    const { geometry } = await square(['element edge 2', properties('int', 'vertex1 vertex2')], '0 1\n3 2');
    expect([geometry.mode, ...geometry.indices]).to.eql([LINES, 0, 1, 3, 2]);
  });

  it('gives faces their own colours', async () => {
    const { geometry } = await square(
      ['element face 2', CORNERS, properties('uchar', 'red green blue')],
      '3 0 1 2 9 0 0\n3 2 1 3 0 9 0',
    );
    expect(triangles(geometry, geometry.colors, 4)).to.eql([
      Array(3).fill([9, 0, 0, 255]),
      Array(3).fill([0, 9, 0, 255]),
    ]);
  });

  it('gives faces their own textures', async () => {
    const { primitives, images } = await square(
      [
        'comment TextureFile a.png',
        'comment TextureFile my maps\\b.png',
        'element face 2',
        CORNERS,
        'property list uchar float texcoord',
        'property int texnumber',
      ],
      '3 0 1 2 6 0 0 1 0 0 1 1\n3 2 1 3 6 0.5 0.25 1 0 1 1 0',
    );
    expect(primitives.map(({ material }) => images[material.maps[0].image].name)).to.eql([
      'my maps/b.png',
      'a.png',
    ]);
    expect(row(primitives[1].geometry.uvs, 0, 2)).to.eql([0.5, 0.25]);
  });

  it('names what does not match the header', async () => {
    for (const [from, to, message] of [
      ['vertex 3', 'vertex 1000000000', /promises 1,000,000,000 "vertex" rows/],
      ['vertex 3', 'vertex -3', /"-3" where a count/],
      ['face 1', 'face 2', /promises 2 "face" rows.* at most 1\./],
      ['3 0 1 2', '3 0 1 3', /vertex 3, but .* 0 to 2/],
      ['3 0 1 2', '4000000000 0 1 2', /cut off/],
      ['3 0 1 2', '-3 0 1 2', /^ply-list-length/],
      ['property uchar blue\n', '', /Line 13 .* more numbers/],
      ['float x', 'real x', /"real" where a type/],
      ['float x', 'float w', /property float x/],
      ['end_header\n', '', /"end_header"/],
    ]) {
      expect(await refusal(() => ply(SAMPLES.ply.replace(from, to)))).to.match(message);
    }
    expect((await ply(`${SAMPLES.ply}3 2 1 0\n`)).codes).to.eql(['format-surplus']);
  });
});
