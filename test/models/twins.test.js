import { expect, expectColor, mount } from '../support/index.js';
import { urlOf } from './build.js';
import { at, BLUE, GREEN, RED, stage } from './show.js';

const MTL = new URL('colors.mtl', import.meta.url);
/** Two unit squares side by side, and the corners of the left one again. */
const VERTICES = [
  '-1 0 0',
  '0 0 0',
  '0 1 0',
  '-1 1 0',
  '1 0 0',
  '1 1 0',
  '-1 -0 0',
  '0 0 0',
  '0 1 0',
  '-1 1 0',
];

/** The colours of the left and right squares, from the front and then from behind. */
async function showObj(faces, attributes = 'shading="unlit"') {
  const text = `mtllib ${MTL}\n${VERTICES.map((vertex) => `v ${vertex}\n`).join('')}${faces.replaceAll('; ', '\n')}\n`;
  const scene = await mount(stage(`<gl-mesh src="${urlOf(text)}" format="obj" ${attributes}></gl-mesh>`));

  const front = [at(scene, -0.5, 0.5), at(scene, 0.5, 0.5)];
  scene.firstChild.rotation = '0 180 0';
  await scene.ready;
  return [...front, at(scene, 0.5, 0.5), at(scene, -0.5, 0.5)];
}

describe('an OBJ face with a reversed twin', () => {
  for (const [name, faces] of Object.entries({
    'on the same vertices': 'usemtl red; f 1 2 3 4; usemtl blue; f 4 3 2 1',
    'that comes first and starts at another corner': 'usemtl blue; f 2 1 4 3; usemtl red; f 1 2 3 4',
    'that follows a repeat of the face': 'usemtl red; f 1 2 3 4; f 1 2 3 4; usemtl blue; f 4 3 2 1',
    'on vertices of its own': 'usemtl red; f 1 2 3; f 1 3 4; usemtl blue; f 9 8 7; f 10 9 7',
  }))
    it(`shows each side's own material, with a twin ${name}`, async () => {
      const seen = await showObj(`${faces}; usemtl green; f 2 5 6 3`);
      expect(seen).to.deep.equal([RED, GREEN, BLUE, GREEN]);
    });

  it('leaves both sides to the other faces of its material', async () => {
    const seen = await showObj('usemtl red; f 1 2 3 4; f 2 5 6 3; usemtl blue; f 4 3 2 1');
    expect(seen).to.deep.equal([RED, RED, BLUE, RED]);
  });

  it('is lit like a single face where both are in one smoothing group', async () => {
    const [front, single] = await showObj(
      's 1; usemtl red; f 1 2 3 4; usemtl blue; f 4 3 2 1; s 2; usemtl red; f 2 5 6 3',
      'specular="black"',
    );
    expect(front[0]).to.be.above(100);
    expectColor(front, single);
  });
});
