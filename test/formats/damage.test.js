import fc from 'fast-check';
import { detectFormat } from '../../src/formats/detect.ts';
import { catalog } from '../../src/problems/catalog/index.ts';
import { expect } from '../support/index.js';
import {
  binary,
  binaryStl,
  bytesOf,
  CORNERS,
  explain,
  plyHeader,
  read,
  refusal,
  SAMPLES,
  TRIANGLE,
  XYZ,
} from './files.js';

const FILES = {
  OBJ: ['obj', SAMPLES.obj],
  MTL: ['mtl', SAMPLES.mtl],
  'text STL': ['stl', SAMPLES.stl],
  'text PLY': ['ply', SAMPLES.ply],
  'binary STL': ['stl', binaryStl('solid COLOR=abcd', [1, 2, 0x8000])],
  'binary PLY': [
    'ply',
    binary([
      plyHeader(
        'binary_little_endian',
        'element vertex 3',
        XYZ,
        'element face 1',
        CORNERS,
        'property list uchar float texcoord',
      ),
      ['Float32', ...TRIANGLE],
      ['Uint8', 3],
      ['Int32', 0, 1, 2],
      ['Uint8', 6],
      ['Float32', 0, 0, 1, 0, 0, 1],
    ]),
  ],
};

const load = (format, file) =>
  format === 'mtl'
    ? read('obj', SAMPLES.obj, { 'tile.mtl': file })
    : read(format, file, { 'tile.mtl': SAMPLES.mtl });

const SAVED_AS = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  tabs: (text) => text.replace(/(?<!木) /g, '\t'),
  'no-break spaces': (text) => text.replace(/ (?=\d)/g, '\u00a0'),
  'blank lines and padding': (text) => `\n${text.replaceAll('\n', ' \n\n  ')}`,
  'no last line end': (text) => text.trimEnd(),
};

function expectDrawable({ primitives, faults, images }) {
  for (const { geometry, material } of primitives) {
    const count = geometry.positions.length / 3;
    expect(geometry.indices?.every((index) => index < count)).not.to.equal(false);
    for (const [name, size] of Object.entries({ normals: 3, uvs: 2, colors: 4 })) {
      if (geometry[name]) expect(geometry[name]).to.have.length(count * size);
    }
    const numbers = [
      geometry.normals,
      geometry.colors,
      geometry.bounds.min,
      material?.color,
      material?.specular,
    ];
    expect(numbers.every((list) => !list || list.every(Number.isFinite))).to.equal(true);
    for (const map of material?.maps ?? []) expect(images[map.image].name).to.be.a('string');
  }
  for (const each of faults) expect(explain(each)).not.to.contain('undefined');
}

describe('model files as people save and damage them', () => {
  const words = [
    ...' \n\r/-#\\.e09',
    '4294967295',
    '1e99',
    'nan',
    'list ',
    'f ',
    'v ',
    'element face 9\n',
    '-s ',
  ];
  const insert = fc.oneof(fc.constantFrom(...words).map(bytesOf), fc.uint8Array({ maxLength: 4 }));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(4), insert), {
    minLength: 1,
    maxLength: 3,
  });

  for (const [name, [format, file]] of Object.entries(FILES)) {
    if (typeof file === 'string') {
      it(`${name} reads the same however it is saved`, async () => {
        const clean = await load(format, file);
        expect(clean.codes).to.eql([]);
        for (const [way, save] of Object.entries(SAVED_AS)) {
          expect(await load(format, save(file)), way).to.eql(clean);
          if (format !== 'mtl') expect(detectFormat(bytesOf(save(file)), ''), way).to.equal(format);
        }
      });
    }

    it(`${name} gives a sound model or a fault after any edit`, () => {
      const property = fc.asyncProperty(edits, async (list) => {
        const bytes = [...bytesOf(file)];
        for (const [at, removed, added] of list) bytes.splice(at % bytes.length, removed, ...added);
        const outcome = await refusal(async () => expectDrawable(await load(format, Uint8Array.from(bytes))));
        expect(outcome).not.to.contain('undefined');
      });
      return fc.assert(property, { seed: 4, numRuns: 1000 });
    });

    // OBJ and MTL have no counts and no last line, so a cut between their lines cannot be seen.
    if (format === 'stl' || format === 'ply') {
      it(`${name} gives an error wherever it is cut off`, async () => {
        const bytes = bytesOf(
          typeof file === 'string' ? file.replace(/(?<=endsolid).*/, '').trimEnd() : file,
        );
        for (let length = 0; length < bytes.length; length++) {
          const outcome = await refusal(async () => {
            const { faults } = await load(format, bytes.slice(0, length));
            if (faults.length) throw faults[0];
          });
          expect(catalog[outcome.split(':')[0]]?.level, `${length} bytes`).to.equal('error');
        }
      });
    }
  }
});
