import { detectFormat } from '../../src/formats/detect.ts';
import { LINES, POINTS, primitiveCount, TRIANGLES } from '../../src/geometry/geometry.ts';
import { catalog } from '../../src/problems/catalog/index.ts';
import { distance } from '../geometry/vectors.js';
import { CORPUS, corpusManifest, expect } from '../support/index.js';
import { parsers } from './files.js';

async function download(path) {
  const response = await fetch(CORPUS + encodeURI(path));
  if (!response.ok) throw new Error(`${response.status} for ${path}`);
  return new Uint8Array(await response.arrayBuffer());
}

it('reads the OBJ, STL and PLY files of the corpus with their counts and bounds', async function () {
  const manifest = await corpusManifest();
  if (!manifest) this.skip();
  const entries = Object.values(manifest)
    .flat()
    .filter(({ file }) => /\.(obj|stl|ply)$/i.test(file));
  expect(entries).not.to.eql([]);
  for (const { file, ...expected } of entries) {
    const bytes = await download(file);
    const folder = file.replace(/[^/]*$/, '');
    const { nodes, faults } = await parsers[detectFormat(bytes, '')](bytes, {
      readSideFile: (name) => download(folder + name),
    });
    expect(
      faults.filter(({ code }) => catalog[code].level === 'error'),
      file,
    ).to.eql([]);
    const geometries = nodes[0].primitives.map(({ geometry }) => geometry);
    for (const [kind, mode] of Object.entries({ triangles: TRIANGLES, lines: LINES, points: POINTS })) {
      const count = geometries.reduce(
        (sum, each) => sum + (each.mode === mode ? primitiveCount(each) : 0),
        0,
      );
      if (kind in expected) expect(count, file).to.equal(expected[kind]);
    }
    for (const end of expected.min ? ['min', 'max'] : []) {
      const corner = [0, 1, 2].map((axis) => Math[end](...geometries.map(({ bounds }) => bounds[end][axis])));
      expect(distance(corner, expected[end]), file).to.be.below(1e-5 * distance(expected.min, expected.max));
    }
  }
});
