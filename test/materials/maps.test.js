import { linear, unit } from '../core/maths.js';
import { shown } from '../looks/maths.js';
import { expect, expectColor, expectProblem, expectSamePixels, readPixels } from '../support/index.js';
import { frameOf, into, underLamp } from './brdf.js';
import { BRUSHED, COAT, FILM, METAL, PLASTIC, SHEEN } from './cases.js';
import {
  FRAMES,
  LAMP,
  LAMP_INTENSITY,
  LAMP_LIGHT,
  roomLight,
  showSwatches,
  swatchAt,
  swatchModel,
} from './swatches.js';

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
  clearcoatTexture: [{ ...PLASTIC, ...COAT }, { clearcoatFactor: 0.9 * r }],
  clearcoatRoughnessTexture: [
    { ...PLASTIC, ...COAT, clearcoatRoughnessFactor: 0.8 },
    { clearcoatRoughnessFactor: 0.8 * g },
  ],
  sheenColorTexture: [{ ...PLASTIC, ...SHEEN, sheenColorFactor: [1, 1, 1] }, { sheenColorFactor: COLOR }],
  sheenRoughnessTexture: [{ ...PLASTIC, ...SHEEN }, { sheenRoughnessFactor: 0.6 * a }],
  iridescenceTexture: [{ ...PLASTIC, ...FILM }, { iridescenceFactor: 0.9 * r }],
  iridescenceThicknessTexture: [
    { ...PLASTIC, ...FILM, iridescenceThicknessMinimum: 200 },
    { iridescenceThicknessMaximum: 200 + 130 * g },
  ],
  anisotropyTexture: [
    { ...METAL, ...BRUSHED, anisotropyStrength: 1 },
    { anisotropyStrength: b, anisotropyRotation: 0.6 + Math.atan2(2 * g - 1, 2 * r - 1) },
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

  it('a normal map tilts the coat or what is under it, and not the other', async () => {
    const texel = [150, 145, 250, 255];
    const scaled = (scale) =>
      unit(texel.slice(0, 3).map((part, k) => (part / 127.5 - 1) * (k < 2 ? scale : 1)));
    const coated = { ...PLASTIC, ...COAT };
    const materials = [
      { ...coated, clearcoatNormalTexture: { index: 0, scale: 1.5 } },
      { ...coated, normalTexture: { index: 0 } },
      { ...coated, normalTexture: { index: 0 }, clearcoatNormalTexture: { index: 0 } },
    ];
    const scene = await showSwatches(await swatchModel(materials, { texels: [texel] }), LAMP_LIGHT);
    const tilted = frameOf(scaled(1));
    const expected = [
      underLamp({ ...coated, clearcoatNormal: scaled(1.5) }, LAMP),
      underLamp({ ...coated, clearcoatNormal: into(tilted, [0, 0, 1]) }, LAMP, tilted),
      underLamp(coated, LAMP, tilted),
    ];
    expected.forEach((light, row) =>
      expectColor(swatchAt(scene, row, 0), shown(times(light, LAMP_INTENSITY)), 2),
    );
  });

  it('anisotropy follows the texture coordinates where there are no tangents', async () => {
    const brushed = { ...METAL, ...BRUSHED };
    const scene = await showSwatches(await swatchModel([brushed], { bare: true }), LAMP_LIGHT);
    expectColor(swatchAt(scene, 0, 0), shown(times(underLamp(brushed, LAMP), LAMP_INTENSITY)), 2);
  });

  it('anisotropy holds from behind, and in a mirrored mesh', async () => {
    const brushed = { ...METAL, ...BRUSHED, doubleSided: true };
    const [x, y, z] = LAMP;
    for (const bare of [false, true]) {
      const model = await swatchModel([brushed], { bare });
      const expected = (toLamp) => shown(times(underLamp(brushed, toLamp), LAMP_INTENSITY));
      const turned = await showSwatches(model, LAMP_LIGHT, 'rotation="0 180 0" position="-2.4 0 0"');
      expectColor(swatchAt(turned, 0, 0), expected([-x, y, z]), 2);
      const mirrored = await showSwatches(model, LAMP_LIGHT, 'scale="-1 1 1" position="-2.4 0 0"');
      expectColor(swatchAt(mirrored, 0, 0), expected([-x, y, z]), 2);
    }
  });

  describe('all at once', () => {
    const roles = [
      ...Object.keys(MAPS),
      'baseColorTexture',
      'metallicRoughnessTexture',
      'occlusionTexture',
      'emissiveTexture',
    ];
    const loaded = { ...PLASTIC, ...COAT, ...SHEEN, ...FILM, ...BRUSHED };
    const withMaps = (names, indexOf) => ({
      ...loaded,
      ...Object.fromEntries(names.map((role, k) => [role, { index: indexOf(k) }])),
    });
    // Shadows, an environment and peeling take the other four units.
    const crowded = { ...roomLight(() => [0.3, 0.3, 0.3]), lights: '<gl-light shadow></gl-light>' };
    const draw = async (material) =>
      showSwatches(
        await swatchModel([material], { texels: roles.map(() => TEXEL) }),
        crowded,
        'opacity="0.9" count="2" position="0 0 i"',
      );

    it('share units where they share an image, and else the last give way with a warning', async () => {
      const packed = await draw(withMaps(roles, () => 0));
      expect(packed.problems).to.be.empty;
      const fitting = roles.filter((role) => role !== 'specularTexture');
      const twelve = readPixels(await draw(withMaps(fitting, (k) => k)));
      expectSamePixels(await draw(withMaps(fitting, () => 0)), twelve);
      expect(() => expectSamePixels(packed, twelve)).to.throw();
      const thirteen = await draw(withMaps(roles, (k) => k));
      expect(expectProblem(thirteen, 'model-maps').message).to.include(
        'without these maps: specularTexture.',
      );
      expectSamePixels(thirteen, twelve);
    });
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
