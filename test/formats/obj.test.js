import fc from 'fast-check';
import { LINES, POINTS, TRIANGLES } from '../../src/geometry/geometry.ts';
import { distance, faceNormal, row, triangles } from '../geometry/vectors.js';
import { expect } from '../support/index.js';
import { binary, explain, read, refusal, SAMPLES, TRIANGLE } from './files.js';

const POINTS_3 = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const obj = (...file) => read('obj', ...file);

describe('OBJ', () => {
  it('reads numbers as JavaScript does', async () => {
    const numbers = fc.sample(fc.float({ noNaN: true, noDefaultInfinity: true }), { seed: 2, numRuns: 200 });
    const words = numbers.flatMap((x) => [String(x), x.toFixed(6), x.toExponential(8).toUpperCase()]);
    words.push('+.5', '5.', '1e+002', '-0.000000000000000000000000125', '1e-400', '007');
    const { geometry } = await obj(words.map((word) => `v ${word} 0 0\n`).join(''));
    words.forEach((word, i) => expect(geometry.positions[i * 3], word).to.equal(Math.fround(word)));
  });

  it('reads decimal commas, typeset minus signs and what C prints for NaN', async () => {
    const { geometry, codes } = await obj('v 0,5 −2 1# note\nv -1.#IND00 nan -inf\np 1 2\n');
    expect([...geometry.positions]).to.eql([0.5, -2, 1, NaN, NaN, NaN]);
    expect(codes).to.eql(['format-not-finite']);
  });

  it('takes indices from the end, ahead of their vertices, and across joined lines', async () => {
    for (const file of [
      `v 9 9 9\n${POINTS_3}f -3 -2 -1\nv 9 9 9`,
      `f 1 2 3\n${POINTS_3}`,
      `${POINTS_3}f 1// \\\r\n2/0 3\\\n`,
    ]) {
      expect(triangles((await obj(file)).geometry).flat(2)).to.eql(TRIANGLE);
    }
  });

  it('shares a vertex only where all its attributes agree', async () => {
    const { geometry } = await obj(
      `${POINTS_3}vt 0.5\nvt 1 1 0\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1\nf 1/2/1 2/1/1 3/1/1\n`,
    );
    expect([...geometry.indices]).to.eql([0, 1, 2, 3, 1, 2]);
    expect([...geometry.uvs]).to.eql([0.5, 0, 0.5, 0, 0.5, 0, 1, 1]);
    expect(row(geometry.normals, 3)).to.eql([0, 0, 1]);
  });

  it('covers any star-shaped polygon exactly, with its winding, in any plane', () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 12 });
    const property = fc.asyncProperty(radii, fc.nat(2), fc.constantFrom(1, -1), async (list, axis, turn) => {
      const step = (2 * Math.PI) / list.length;
      const points = list.map((r, i) => [5, r * Math.cos(i * step), turn * r * Math.sin(i * step)]);
      const lines = points.map((point) => `v ${[0, 1, 2].map((i) => point[(i + 3 - axis) % 3]).join(' ')}\n`);
      const { geometry } = await obj(`${lines.join('')}f ${list.map((_, i) => i + 1).join(' ')}\n`);
      const areas = triangles(geometry).map((face) => turn * faceNormal(face)[axis]);
      const area = list.reduce((sum, r, i) => sum + r * list.at(i - 1) * Math.sin(step), 0);
      expect(areas).to.have.length(list.length - 2);
      expect(Math.min(...areas)).to.be.above(-1e-4);
      expect(areas.reduce((a, b) => a + b)).to.be.closeTo(area, 1e-3);
    });
    return fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('smooths within a group, also across materials, and not between groups', async () => {
    const fold = (first, second) => obj(`${POINTS_3}v 0 0 1\n${first}\nf 1 2 3\n${second}\nf 1 3 4\n`);
    for (const { geometry } of (await fold('s 1', 'usemtl other')).primitives) {
      expect(distance(row(geometry.normals, 0), [Math.SQRT1_2, 0, Math.SQRT1_2])).to.be.below(1e-6);
    }
    const { geometry } = await fold('s 1', 's 2');
    expect(triangles(geometry, geometry.normals).map(([normal]) => normal)).to.eql([
      [0, 0, 1],
      [1, 0, 0],
    ]);
    expect((await fold('s off', 's 0')).geometry.normals).to.equal(undefined);
  });

  it('mends normals that are zero or missing', async () => {
    const { geometry } = await obj(`${POINTS_3}vn 0 0 0\nvn 1 0 0\nf 1//1 2//2 3//2\n`);
    expect([...geometry.normals]).to.eql([0, 0, 1, 1, 0, 0, 1, 0, 0]);
    const missing = await obj(`${POINTS_3}f 1//1 2//1 3//1\n`);
    expect([missing.geometry.normals, missing.codes]).to.eql([undefined, ['obj-index']]);
  });

  it('reads vertex colours to 1 or 255, and not a weight', async () => {
    for (const full of [1, 255]) {
      const { geometry } = await obj(`v 0 0 0 0.5\nv 1 0 0 ${full} 0 0\nv 0 1 0\nf 1 2 3\n`);
      expect([...geometry.colors]).to.eql([1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1]);
    }
  });

  it('reads lines and points', async () => {
    const { primitives } = await obj(SAMPLES.obj);
    expect(primitives.map(({ geometry }) => geometry.mode)).to.eql([TRIANGLES, TRIANGLES, LINES, POINTS]);
    expect([...primitives[2].geometry.indices]).to.eql([0, 1, 1, 2]);
    const cloud = await obj(POINTS_3);
    expect([cloud.geometry.mode, cloud.codes]).to.eql([POINTS, ['obj-points-only']]);
  });

  it('names the line and the cause', async () => {
    const zigzag = Array.from({ length: 10_001 }, (_, i) => i);
    for (const [file, message] of [
      ['v 0 0 0\r\nv 1 x 0\r\n', /Line 2 .* has "x" where a number/],
      ['v 1, 2, 3\n', /has "1," where a number/],
      ['v 1.2.3 0 0\n', /has "1.2.3"/],
      ['v 1 2\nv 1 2 3\n', /Line 1 .* ends where a number/],
      ['v1 2 3\n', /needs spaces/],
      [`${POINTS_3}f 1 2 4\n`, /Line 4 .* vertex 4, but there are 3/],
      [`${POINTS_3}f 0 1 2\n`, /counts from 1/],
      [`${POINTS_3}f -4 1 2\n`, /vertex -4/],
      [`${POINTS_3}f 1 2 4294967299\n`, /^obj-index/],
      [`${POINTS_3}f 1 2`, /cut off/],
      [`${POINTS_3}v 1`, /cut off/],
      [`${POINTS_3}cstype bspline\n`, /^obj-free-form/],
      ['Not found', /^format-no-geometry/],
      [
        `${zigzag.map((i) => `v ${i} ${i % 2} 0\n`).join('')}f ${zigzag.map((i) => i + 1).join(' ')}`,
        /limit is 10,000/,
      ],
    ]) {
      expect(await refusal(() => obj(file))).to.match(message);
    }
  });
});

describe('MTL', () => {
  const dressed = (mtl, library = 'a.mtl', path = library) =>
    obj(`mtllib ${library}\nusemtl m\n${POINTS_3}f 1 2 3\n`, { [path]: `newmtl m\n${mtl}\n` });

  it('reads colours and maps with options', async () => {
    const { material, images, codes } = await dressed(
      'Kd 0.5\nKs 1 0 0 # red\nKe 0 2 0\nNs 9\nTr 0.25\nmap_Kd -o 0.5 -s 2 3 1 -clamp on -mm 0 1 1 a.png # note\nbump -bm 4 b.png',
    );
    expect(material).to.deep.include({
      color: [0.5, 0.5, 0.5, 0.75],
      specular: [1, 0, 0],
      emissive: [0, 1, 0],
      shininess: 9,
    });
    expect(material.maps[0]).to.deep.include({
      role: 'color',
      uvTransform: [2, 0, 0, 3, 0.5, 0],
      wrapS: 'clamp',
    });
    expect(material.maps[1]).to.include({ role: 'bump', strength: 4, image: 1 });
    expect([images, codes]).to.eql([[{ name: '1 a.png' }, { name: 'b.png' }], []]);
  });

  it("finds images from the MTL file's folder", async () => {
    const { images } = await dressed(
      'map_Kd .\\maps\\\\a b.png\nmap_Ks "C:\\Users\\me\\c.png"',
      'my parts\\a.mtl',
      'my parts/a.mtl',
    );
    expect(images.map(({ name }) => name)).to.eql(['my parts/maps/a b.png', 'my parts/c.png']);
  });

  it("takes Blender's colours as linear, and those of others as sRGB", async () => {
    const bytesUnder = async (comment) => {
      const { material } = await obj(`mtllib a.mtl\nusemtl m\n${POINTS_3}f 1 2 3\n`, {
        'a.mtl': `${comment}\nnewmtl m\nKd 0.8 0.215861 0.033105\nKe 0.2 0 1\nd 0.2\n`,
      });
      return [...material.color, ...material.emissive].map((part) => Math.round(part * 255));
    };
    for (const comment of ["# Blender 4.2.0 MTL File: 'None'", "\ufeff# Blender MTL File: 'a.blend'"])
      expect(await bytesUnder(comment), comment).to.eql([231, 128, 51, 51, 124, 0, 255]);
    for (const comment of ['', '# Color definition for Tinkercad Obj File 2015', '# Blender3D MTL File'])
      expect(await bytesUnder(comment), comment).to.eql([204, 55, 8, 51, 51, 0, 255]);
  });

  it("sees through exporters' habits", async () => {
    for (const mtl of ['Kd 0 0 0\nmap_Kd a.png', 'Kd 1 1 1\nTr 1', 'Kd 1 1 1\nd 0']) {
      expect((await dressed(mtl)).material.color, mtl).to.eql([1, 1, 1, 1]);
    }
    expect((await dressed('Ks 1 1 1\nNs 0')).material.specular).to.eql([0, 0, 0]);
    expect((await dressed('map_Kd a.png\nmap_d a.png')).material.maps).to.have.length(1);
    expect((await dressed('Pr 0.25\nPm 1')).material).to.include({
      shading: 'pbr',
      roughness: 0.25,
      metalness: 1,
    });
  });

  it('tells apart names with a # or in an old code page, in several files', async () => {
    const names = [[['Uint8', 0xb0, 0xb1]], [['Uint8', 0xb0, 0xb2]], ['Material #1'], ['Material #2']];
    const file = binary([
      `mtllib a b.mtl c.mtl\n${POINTS_3}`,
      ...names.flatMap((name) => ['usemtl ', ...name, '\nf 1 2 3\n']),
    ]);
    const library = (...numbers) =>
      binary(numbers.flatMap((i) => ['newmtl ', ...names[i], `\nKd ${i / 4}\n`]));
    const { primitives } = await obj(file, { 'a b.mtl': library(0, 1), 'c.mtl': library(2, 3) });
    expect(primitives.map(({ material }) => material.color[0])).to.eql([0, 0.25, 0.5, 0.75]);
  });

  it('still gives the shape when materials are wanting', async () => {
    for (const [mtl, message] of [
      [undefined, /"a.mtl" did not load/],
      ['<html>', /no "newmtl" line/],
      ['newmtl other', /material "m", which "a.mtl" does not define/],
      ['newmtl M\nKd red', /Line 2 of "a.mtl"/],
    ]) {
      const { geometry, faults } = await obj(
        `mtllib a.mtl\nusemtl m\n${POINTS_3}f 1 2 3\n`,
        mtl && { 'a.mtl': mtl },
      );
      expect([...geometry.positions]).to.eql(TRIANGLE);
      expect(faults).to.have.length(1);
      expect(explain(faults[0])).to.match(message);
    }
  });
});
