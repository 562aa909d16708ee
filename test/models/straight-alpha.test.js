import { png } from '../looks/png.js';
import { expectColor } from '../support/index.js';
import { simple, unlit } from './build.js';
import { at, show } from './show.js';

// The library asks once for each page what its bitmaps are like, so this test has a file to itself.
describe('a browser that premultiplies every bitmap, as Safari 16 does', () => {
  const original = createImageBitmap;
  before(() => {
    window.createImageBitmap = (source, options) =>
      original(source, { ...options, premultiplyAlpha: 'premultiply' });
  });
  after(() => (window.createImageBitmap = original));

  for (const [alphaMode, alpha] of Object.entries({ OPAQUE: 255, MASK: 255, BLEND: 153 }))
    it(`shows a model's colours undarkened under ${alphaMode}`, async () => {
      const { scene } = await show(
        simple({
          materials: [unlit({ baseColorTexture: { index: 0 } }, { alphaMode })],
          textures: [{ source: 0 }],
          images: [{ bufferView: png([[200, 100, 50, 153]]) }],
        }),
      );
      expectColor(at(scene, 0, 0), [200, 100, 50, alpha], 2);
    });
});
