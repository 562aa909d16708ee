import { at, front, FRONT } from '../core/stage.js';
import { glb, simple, unlit, urlOf } from '../models/build.js';
import { srgb } from '../models/show.js';
import { expectColor, expectProblem, insert, pixelAt } from '../support/index.js';
import { dataUrl, LINEAR_GAMMA, LINEAR_PROFILE, png } from './png.js';

const [BLACK, WHITE, CLEAR] = [
  [0, 0, 0, 255],
  [255, 255, 255, 255],
  [0, 255, 0, 0],
];
const HALF = srgb(0.5);
const grey = (level) => [level, level, level];
const plane = (texture, attributes = 'shading="unlit"') =>
  `<gl-mesh shape="plane" scale="2" ${attributes}><gl-texture ${texture}></gl-texture></gl-mesh>`;

let ids = 0;
/** Puts a hidden element into the page, and gives the `src` that names it. */
function element(tag, attributes, inside = '') {
  const added = insert(`<${tag} id="source${++ids}" hidden ${attributes}>${inside}</${tag}>`).firstChild;
  return [`#${added.id}`, added];
}

const ADDRESSES = {
  'a file': urlOf,
  'a data: URL': dataUrl,
  'an <img>': (bytes) => element('img', `src="${dataUrl(bytes)}"`)[0],
  'an <img> of a blob': (bytes) => element('img', `src="${urlOf(bytes)}"`)[0],
};

/** Each gives a mesh that fills the view with two texels, repeated so many times. */
const SOURCES = {
  ...Object.fromEntries(
    Object.entries(ADDRESSES).map(([name, address]) => [
      name,
      (texels, repeat) => plane(`src="${address(png(texels))}" repeat="${repeat}"`),
    ]),
  ),
  'a canvas'(texels, repeat) {
    const [src, canvas] = element('canvas', 'width="2" height="1"');
    canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(texels.flat()), 2), 0, 0);
    return plane(`src="${src}" repeat="${repeat}"`);
  },
  'a scene'(texels, repeat) {
    const halves = texels.map(
      ([r, g, b, a], k) =>
        `<gl-mesh shape="plane" scale="2 4 1" position="${2 * k - 1} 0 0" shading="unlit" color="rgb(${r} ${g} ${b} / ${a / 255})"></gl-mesh>`,
    );
    const [src] = element('gl-scene', `width="2" height="2" ${FRONT}`, halves.join(''));
    return plane(`src="${src}" repeat="${repeat}"`);
  },
  'a model'(texels, repeat) {
    const extensions = { KHR_texture_transform: { scale: [repeat, repeat] } };
    const model = simple({
      extensionsUsed: ['KHR_texture_transform'],
      materials: [unlit({ baseColorTexture: { index: 0, extensions } }, { alphaMode: 'BLEND' })],
      textures: [{ source: 0 }],
      images: [{ bufferView: png(texels) }],
    });
    return `<gl-mesh src="${urlOf(glb(model))}" scale="2"></gl-mesh>`;
  },
};

describe('filtering', () => {
  for (const [name, meshOf] of Object.entries(SOURCES))
    for (const [how, repeat] of Object.entries({ magnified: 1, 'far away': 300 }))
      it(`averages the light of ${name}, ${how}, weighted by alpha`, async () => {
        const opaque = await front(meshOf([BLACK, WHITE], repeat));
        expectColor(pixelAt(opaque), [...grey(HALF), 255], 2);
        opaque.gamma = false;
        await opaque.ready;
        expectColor(pixelAt(opaque), [...grey(127.5), 255], 2);
        expectColor(
          pixelAt(await front(meshOf([[255, 128, 0, 255], CLEAR], repeat))),
          [255, 128, 0, 127.5],
          3,
        );
        const uneven = await front(
          meshOf(
            [
              [0, 0, 0, 204],
              [255, 255, 255, 102],
            ],
            repeat,
          ),
        );
        expectColor(pixelAt(uneven), [...grey(srgb(1 / 3)), 153], 3);
      });

  it('leaves every level of grey as it is', async () => {
    const levels = Array.from({ length: 101 }, (_, k) => (k < 50 ? k : 4 * k - 145));
    const src = dataUrl(png(levels.map((level) => [...grey(level), 255])));
    const scene = await front(
      plane(
        `src="${src}" mag-filter="nearest" min-filter="nearest"`,
        'shading="unlit" transform="scale(1.01)"',
      ),
    );
    levels.forEach((level, x) => expectColor(pixelAt(scene, x, 50), grey(level)));
  });

  it('averages the light of an emissive map, with no dark edge at its holes', async () => {
    for (const dark of [BLACK, CLEAR]) {
      const src = dataUrl(png([dark, WHITE]));
      const scene = await front(plane(`as="emissive" src="${src}"`, 'color="black" specular="black"'));
      expectColor(pixelAt(scene), grey(HALF), 2);
    }
  });

  it('averages the light of a panorama', async () => {
    const stripes = png(Array.from({ length: 4096 }, (_, k) => (k % 2 ? BLACK : WHITE)));
    const scene = await front('', `skybox="${urlOf(stripes)}"`);
    expectColor(pixelAt(scene), grey(HALF), 2);
  });

  it('averages the numbers of a mask, and what an own shader reads', async () => {
    const src = dataUrl(png([BLACK, WHITE]));
    expectColor(at(await front(plane(`as="opacity" src="${src}"`)), 0, 0).slice(3), [127.5], 2);
    const shader = `<gl-shader><script type="x-shader/x-fragment">precision highp float; uniform sampler2D map;
      void main() { gl_FragColor = texture2D(map, vec2(.5)); }</script></gl-shader>`;
    const scene = await front(plane(`src="${src}"`).replace('</gl-mesh>', `${shader}$&`));
    expectColor(pixelAt(scene), grey(127.5), 2);
  });
});

describe('a data map', () => {
  const FLAT = [128, 128, 255, 255];
  const normalsOf = (src) => front(plane(`as="normal" src="${src}"`, 'shading="normals"'));

  for (const [profile, chunk] of Object.entries({
    'a gAMA chunk': LINEAR_GAMMA,
    'an ICC profile': LINEAR_PROFILE,
  })) {
    for (const [name, address] of Object.entries(ADDRESSES))
      it(`ignores ${profile} in ${name}`, async () =>
        expectColor(pixelAt(await normalsOf(address(png([FLAT], chunk)))), FLAT));

    it(`ignores ${profile} in a model`, async () => {
      const model = simple({
        materials: [{ normalTexture: { index: 0 } }],
        textures: [{ source: 0 }],
        images: [{ bufferView: png([FLAT], chunk) }],
      });
      expectColor(
        pixelAt(await front(`<gl-mesh src="${urlOf(glb(model))}" shading="normals"></gl-mesh>`)),
        FLAT,
      );
    });

    it(`ignores ${profile} in a file that is scaled down`, async () => {
      const scene = await normalsOf(urlOf(png(Array(16400).fill(FLAT), chunk)));
      expectProblem(scene, 'image-scaled');
      expectColor(pixelAt(scene), FLAT);
    });
  }

  it('is not mixed up with the same file as a colour, also when its role changes', async () => {
    const src = urlOf(png([FLAT], LINEAR_GAMMA));
    const scene = await front(plane(`src="${src}"`, 'shading="normals"'));
    scene.querySelector('gl-texture').as = 'normal';
    await scene.ready;
    expectColor(pixelAt(scene), FLAT);
  });
});
