import { linear } from '../core/maths.js';
import { shown } from '../looks/maths.js';
import { expectColor } from '../support/index.js';
import { underLamp } from './brdf.js';
import { PLASTIC } from './cases.js';
import { FRAMES, LAMP, LAMP_INTENSITY, LAMP_LIGHT, showSwatches, swatchAt, swatchModel } from './swatches.js';

const TEXEL = [200, 120, 60, 170];
const [r, g, b, a] = TEXEL.map((part) => part / 255);
const COLOR = [r, g, b].map(linear);
const times = (color, scale) => color.map((part) => part * scale);

/** The right half of a two-texel image, which only its second coordinates and its transform together reach. */
const TEXELS = [[0, 0, 0, 255, ...TEXEL]];
const MAP = {
  index: 0,
  texCoord: 1,
  extensions: { KHR_texture_transform: { offset: [0.5, 0], scale: [0.2, 1] } },
};

/** Each map, with a material to lie on, and the factors that it comes to. */
const MAPS = {
  specularTexture: [{ ...PLASTIC, ior: 3, specularFactor: 0.9 }, { specularFactor: 0.9 * a }],
  specularColorTexture: [
    { ...PLASTIC, specularColorFactor: [9, 9, 9] },
    { specularColorFactor: times(COLOR, 9) },
  ],
};

function expectRow(scene, row, material) {
  FRAMES.forEach((frame, column) =>
    expectColor(
      swatchAt(scene, row, column),
      shown(times(underLamp(material, LAMP, frame), LAMP_INTENSITY)),
      2,
    ),
  );
}

describe("the maps of glTF's extensions", () => {
  for (const [role, [material, result]] of Object.entries(MAPS))
    it(`${role} is read from its channels, by its own coordinates and transform`, async () => {
      const model = await swatchModel([{ ...material, [role]: MAP }], { texels: TEXELS });
      expectRow(await showSwatches(model, LAMP_LIGHT), 0, { ...material, ...result });
    });

  it('specular-glossiness is read whole', async () => {
    const name = 'KHR_materials_pbrSpecularGlossiness';
    const factors = {
      diffuseFactor: [0.2, 0.4, 0.6, 1],
      specularFactor: [1, 0.8, 0.6],
      glossinessFactor: 0.6,
    };
    const model = await swatchModel([{}, {}], { texels: TEXELS });
    model.extensionsRequired = [name];
    model.materials[0].extensions[name] = { ...factors, specularFactor: [0.5, 0.3, 0.1] };
    model.materials[1].extensions[name] = { ...factors, diffuseTexture: MAP, specularGlossinessTexture: MAP };
    const scene = await showSwatches(model, LAMP_LIGHT);
    const asDielectric = (baseColorFactor, specularColorFactor, glossiness) => ({
      baseColorFactor,
      specularColorFactor,
      ior: 0,
      metallicFactor: 0,
      roughnessFactor: 1 - glossiness,
    });
    const mapped = (factor) => COLOR.map((part, k) => part * factor[k]);
    expectRow(scene, 0, asDielectric(factors.diffuseFactor, [0.5, 0.3, 0.1], 0.6));
    expectRow(scene, 1, asDielectric(mapped(factors.diffuseFactor), mapped(factors.specularFactor), 0.6 * a));
  });
});
