import { shown } from '../looks/maths.js';
import { list } from '../models/build.js';
import { expect, expectColor, expectProblem } from '../support/index.js';
import { underLamp } from './brdf.js';
import { COAT, PLASTIC } from './cases.js';
import { FRAMES, LAMP, LAMP_INTENSITY, LAMP_LIGHT, showSwatches, swatchAt, swatchModel } from './swatches.js';

describe("a file's material extensions", () => {
  it('are refused where a factor or a texture is damaged, with its place', async () => {
    for (const [property, code, place] of [
      [
        { clearcoatFactor: 'high' },
        'gltf-damaged',
        'KHR_materials_clearcoat.clearcoatFactor is not a number',
      ],
      [{ sheenColorFactor: [1, 1] }, 'gltf-damaged', 'sheenColorFactor is not 3 numbers'],
      [{ specularTexture: { index: 7 } }, 'gltf-bad-reference', 'specularTexture.index'],
    ]) {
      const scene = await showSwatches(await swatchModel([property]), LAMP_LIGHT);
      expect(expectProblem(scene, code).message).to.include(place);
    }
  });

  it('can be turned on by a clip', async () => {
    const model = await swatchModel([{ ...PLASTIC, ...COAT, clearcoatFactor: 0 }]);
    const pointer = '/materials/0/extensions/KHR_materials_clearcoat/clearcoatFactor';
    model.extensionsUsed.push('KHR_animation_pointer');
    model.animations = [
      {
        samplers: [{ input: list(1, [0, 1]), output: list(1, [0, 1]) }],
        channels: [
          { sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } },
        ],
      },
    ];
    const scene = await showSwatches(model, LAMP_LIGHT, 'animation="0"');
    for (const time of [0, 0.75]) {
      scene.time = time;
      await scene.ready;
      expectColor(
        swatchAt(scene, 0, 1),
        shown(
          underLamp({ ...PLASTIC, ...COAT, clearcoatFactor: time }, LAMP, FRAMES[1]).map(
            (part) => part * LAMP_INTENSITY,
          ),
        ),
        2,
      );
    }
  });

  it('leave no black where a factor is at or past the end of its range', async () => {
    const extremes = [
      { ior: 1, specularFactor: 5 },
      { ior: -1, specularColorFactor: [0.5, 0.5, 0.5] },
      { clearcoatFactor: 9, clearcoatRoughnessFactor: -1 },
      { sheenColorFactor: [3, 3, 3], sheenRoughnessFactor: 0 },
      { iridescenceFactor: 2, iridescenceIor: 0, iridescenceThicknessMaximum: 0 },
      {
        iridescenceFactor: 1,
        iridescenceThicknessMaximum: 1e5,
        metallicFactor: 1,
        baseColorFactor: [1, 1, 1],
      },
      { anisotropyStrength: 4, roughnessFactor: 0 },
    ].map((extreme) => ({ ...PLASTIC, ...extreme }));
    const model = await swatchModel(extremes, { bare: true });
    for (const { primitives } of model.meshes) delete primitives[0].attributes.TEXCOORD_0;
    const scene = await showSwatches(model, {
      ...LAMP_LIGHT,
      lights: `${LAMP_LIGHT.lights}<gl-light type="ambient"></gl-light>`,
    });
    extremes.forEach((extreme, row) => {
      for (const column of [0, 2, 4])
        expect(swatchAt(scene, row, column)[0], JSON.stringify(extreme)).to.be.above(100);
    });
  });
});
