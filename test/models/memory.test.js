import { loseContext, spy } from '../stage/watch.js';
import { imageSize } from '../../src/models/image-size.ts';
import { expect, expectColor, expectProblem, pixelAt } from '../support/index.js';
import { picture, simple, square, unlit } from './build.js';
import { ktx2 } from './compressed.js';
import { uastc } from './ktx2.js';
import { at, BLUE, GREEN, quarters, RED, show, srgb, YELLOW } from './show.js';

const GL = WebGL2RenderingContext.prototype;
const [BLACK, WHITE] = [
  [0, 0, 0, 255],
  [255, 255, 255, 255],
];
const NEAREST = 9728;

let undoings, stored;
beforeEach(() => {
  stored = [];
  const before = (gl, target, levels, format, width) => stored.push({ format, width, levels });
  undoings = [spy(GL, 'texStorage2D', { before })];
});
afterEach(() => undoings.reverse().forEach((undo) => undo()));

/** Gives an object's property another value until the test ends. */
function replace(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  undoings.push(() => (original ? Object.defineProperty(owner, name, original) : delete owner[name]));
}

/** One square for each image, the first in front. `part` picks a share of the image's width around its middle. */
const modelOf = (images, { material, sampler = {}, part = 1 } = {}) => {
  const extensions = {
    KHR_texture_transform: { scale: [part, part], offset: [0.5 - part / 2, 0.5 - part / 2] },
  };
  return simple({
    extensionsUsed: ['KHR_texture_transform'],
    nodes: images.map((_, mesh) => ({ mesh, translation: [0, 0, -mesh] })),
    meshes: images.map((_, k) => ({ primitives: [square(0.5, {}, { material: k })] })),
    materials: images.map((_, index) => unlit({ baseColorTexture: { index, extensions } }, material)),
    textures: images.map((_, source) => ({ source, sampler: 0 })),
    samplers: [sampler],
    images: images.map((bufferView) => ({ bufferView })),
  });
};

/** A red file, with a blue dot of two texels a side in its middle that no smaller copy keeps. */
async function dotted(width, height = width, type = 'image/png') {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  context.fillStyle = 'red';
  context.fillRect(0, 0, width, height);
  context.fillStyle = 'blue';
  context.fillRect(width / 2 - 1, height / 2 - 1, 2, 2);
  return new Uint8Array(await (await fetch(context.canvas.toDataURL(type))).arrayBuffer());
}

describe('a KTX2 image', () => {
  /** Hides the compressed formats whose extensions do not match. Says whether any are left. */
  function offerOnly(pattern) {
    const { getExtension } = GL;
    replace(GL, 'getExtension', function (name) {
      return /compress/.test(name) && !pattern.test(name) ? null : getExtension.call(this, name);
    });
    const gl = document.createElement('canvas').getContext('webgl2');
    const found = gl.getSupportedExtensions().some((name) => pattern.test(name));
    gl.getExtension('WEBGL_lose_context').loseContext();
    return found;
  }

  // GL's sRGB formats, without alpha and with it.
  for (const [extension, opaque, translucent] of [
    ['bptc', 0x8e8d, 0x8e8d],
    ['astc', 0x93d0, 0x93d0],
    ['_etc', 0x9275, 0x9279],
    ['s3tc', 0x8c4c, 0x8c4f],
  ])
    it(`stays compressed, with its mipmaps and alpha, where the GPU has only ${extension}`, async function () {
      if (!offerOnly(new RegExp(extension))) this.skip();
      // 80 texels on 20 pixels.
      const levels = uastc(80, 7, (level) => [level === 2 ? [66, 132, 198, 255] : RED]);
      expectColor(at((await show(modelOf([levels]))).scene, 0, 0), [66, 132, 198, 255], 4);
      const veil = modelOf([uastc(8, 4, () => [[255, 0, 0, 128]], true)], {
        material: { alphaMode: 'BLEND' },
      });
      expectColor(at((await show(veil)).scene, 0, 0), [255, 0, 0, 128], 4);
      const etc1s = { ...ktx2('ETC1S'), samplers: [{ minFilter: NEAREST }] };
      etc1s.textures[0].sampler = 0;
      quarters((await show(etc1s)).scene).forEach((pixel, k) =>
        expectColor(pixel, [RED, GREEN, BLUE, YELLOW][k], 10),
      );
      expect(stored.map(({ format }) => format))
        .to.include.members([opaque, translucent])
        .and.not.include(GL.SRGB8_ALPHA8);
    });

  it('is unpacked where the GPU has no such format', async () => {
    offerOnly(/^$/);
    expectColor(at((await show(modelOf([uastc(8, 4, () => [GREEN])]))).scene, 0, 0), GREEN);
    expect(stored).to.deep.include({ format: GL.SRGB8_ALPHA8, width: 8, levels: 4 });
  });

  it('is unpacked where it lacks the mipmaps that its sampler reads, or is not of whole blocks', async () => {
    const stripes = uastc(512, 1, () => [BLACK, WHITE]);
    expectColor(at((await show(modelOf([stripes]))).scene, 0, 0), Array(3).fill(srgb(0.5)), 2);
    expectColor(at((await show(modelOf([uastc(10, 4, () => [GREEN])]))).scene, 0, 0), GREEN);
  });

  it('is drawn again after a lost context, and with gamma off', async () => {
    const { scene } = await show(modelOf([uastc(8, 4, () => [[66, 132, 198, 255]])]));
    await loseContext();
    scene.gamma = false;
    await scene.ready;
    expectColor(at(scene, 0, 0), [66, 132, 198, 255], 4);
  });
});

describe("a model's images", () => {
  it('are freed after their upload, and come back whole for a new context, a snapshot or another gamma', async () => {
    let onClose;
    const freed = () => new Promise((resolve) => (onClose = resolve));
    undoings.push(
      spy(ImageBitmap.prototype, 'close', { before: ({ width }) => width === 2048 && onClose() }),
    );
    let closed = freed();
    const model = modelOf([await dotted(2048, 256)], { sampler: { magFilter: NEAREST }, part: 1e-4 });
    const { scene } = await show(model);
    const afterFreeing = async (change) => {
      await closed;
      closed = freed();
      const picture = await change();
      await scene.ready;
      expectColor(pixelAt(picture ?? scene), BLUE);
    };
    await afterFreeing(async () => void (await loseContext()));
    await afterFreeing(() => void (scene.gamma = false));
    scene.style.cssText = 'position: absolute; top: 9000px';
    await afterFreeing(async () => createImageBitmap(await scene.toBlob()));
  });

  it('are scaled down, the largest first, to what a small device can spare', async () => {
    // 4 MB.
    replace(navigator, 'deviceMemory', 1 / 16);
    const blocks = uastc(1024, 11, () => [RED]);
    const { scene } = await show(
      modelOf([await dotted(1024), await dotted(2048, 64, 'image/jpeg'), await dotted(100), blocks]),
    );
    expect(expectProblem(scene, 'model-images-scaled').message).to.include('4 MB').and.include('512 a side');
    expect(stored.map(({ width }) => width).filter((width) => width > 80)).to.have.members([
      512, 512, 100, 512,
    ]);
    expectColor(at(scene, 0.3, 0.3), RED);
  });

  it('are scaled down to the size that the GPU allows', async () => {
    const { getParameter } = GL;
    replace(GL, 'getParameter', function (name) {
      return name === GL.MAX_TEXTURE_SIZE ? 128 : getParameter.call(this, name);
    });
    const { scene } = await show(
      modelOf([await dotted(300), uastc(512, 10, () => [RED]), uastc(256, 1, () => [RED])]),
    );
    expectProblem(scene, 'image-scaled');
    expect(stored.map(({ width }) => width).filter((width) => width > 80)).to.eql([128, 128, 128]);
  });

  it('are measured from their headers', async () => {
    const lossless = await picture(
      37,
      Array(37 * 300)
        .fill([1, 2, 3, 4])
        .flat(),
      'image/webp',
    );
    const files = await Promise.all(['png', 'jpeg', 'webp'].map((type) => dotted(37, 300, `image/${type}`)));
    for (const bytes of [...files, lossless]) {
      expect(imageSize(bytes)).to.eql({ width: 37, height: 300 });
      expect(imageSize(bytes.subarray(0, 18))).to.equal(undefined);
    }
  });
});
