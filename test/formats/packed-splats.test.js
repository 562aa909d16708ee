import { POINTS } from '../../src/geometry/geometry.ts';
import { expect } from '../support/index.js';
import { binary, plyHeader, properties, read, refusal } from './files.js';

const BOX = 'min_x min_y min_z max_x max_y max_z';
const COLOR_RANGE = 'min_r min_g min_b max_r max_g max_b';

/** 257 equal splats, so that the last is in a second chunk: at the greatest x, the least z and a third of the way in y. */
const file = (names, chunks) =>
  binary([
    plyHeader(
      'binary_little_endian',
      `element chunk ${chunks.length}`,
      properties('float', names),
      'element vertex 257',
      properties('uint', 'packed_position packed_rotation packed_scale packed_color'),
    ),
    ['Float32', ...chunks.flat()],
    ...Array(257).fill(['Uint32', 2047 * 2 ** 21 + 341 * 2 ** 11, 0, 0, 0xff330080]),
  ]);

describe('a PLY of compressed splats', () => {
  const [first, second] = [
    [0, 0, 0, 1, 3, 1],
    [10, 20, 30, 11, 26, 31],
  ];

  it('is a point cloud, with each point in the box of its chunk', async () => {
    const { geometry, codes } = await read('ply', file(BOX, [first, second]));
    expect([geometry.mode, codes]).to.eql([POINTS, ['ply-splats']]);
    expect([...geometry.positions.slice(-6)]).to.eql([1, 1, 0, 11, 22, 30]);
    expect([...geometry.colors.slice(-4)]).to.eql([255, 51, 0, 255]);
  });

  it('takes colours from the range of their chunk, where it has one', async () => {
    const chunks = [first, second].map((box) => [...box, 0, 0.2, 0.4, 2, 1.2, 1]);
    const { geometry } = await read('ply', file(`${BOX} ${COLOR_RANGE}`, chunks));
    expect([...geometry.colors.slice(-4)]).to.eql([255, 102, 102, 255]);
  });

  it('is refused where chunks are missing', async () => {
    expect(await refusal(() => read('ply', file(BOX, [first])))).to.match(/"chunk" row .* splats/);
  });
});
