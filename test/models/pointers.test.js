import { expect, expectColor, expectProblem, expectSamePixels, mount, readPixels } from '../support/index.js';
import { glb, list, picture, pointerClip, simple, square, unlit, urlOf } from './build.js';
import { at, BLUE, expectBounds, GREEN, NOTHING, RED, show, srgb, stage } from './show.js';

const POINTER = 'KHR_animation_pointer';
const BASE_COLOR = '/materials/0/pbrMetallicRoughness/baseColorFactor';
const animated = (animations, { extensionsUsed = [], ...parts } = {}) =>
  simple({ extensionsUsed: [POINTER, ...extensionsUsed], animations, ...parts });

async function seek(scene, time) {
  scene.time = time;
  await scene.ready;
}

describe('a pointer', () => {
  it('mixes a colour in linear light, for its own tag and clip alone', async () => {
    const url = urlOf(glb(animated([pointerClip(BASE_COLOR, [1, 0, 0, 1], [0, 0, 1, 1])])));
    const tag = (x, more) => `<gl-mesh src="${url}" position="${x} 0 0" ${more}></gl-mesh>`;
    const scene = await mount(
      stage(tag(-1.2, 'animation') + tag(0, '') + tag(1.2, 'animation color="lime"')),
    );
    for (const time of [0.5, 1.5, 2.5]) {
      await seek(scene, time);
      const share = (time % 2) / 2;
      expectColor(at(scene, -1.2, 0), [srgb(1 - share), 0, srgb(share), 255]);
      expect([at(scene, 0, 0), at(scene, 1.2, 0)]).to.eql([RED, GREEN]);
    }
  });

  it('moves a node, and one of its weights', async () => {
    const offsets = (x, y) => ({ POSITION: list(3, [0, 0, 0, 0, 0, 0, x, y, 0, 0, 0, 0]) });
    const { scene, mesh } = await show(
      animated(
        [
          pointerClip('/nodes/0/translation', [0, 0, 0], [-2, 0, 0]),
          pointerClip('/nodes/0/weights/1', [0], [2]),
        ],
        {
          meshes: [
            { primitives: [square(0.5, {}, { targets: [offsets(1, 0), offsets(0, 1)] })], weights: [0.5, 0] },
          ],
        },
      ),
      'animation="*"',
      'time="1"',
    );
    expectBounds(mesh, [-1.5, -0.5, 0], [0, 1.5, 0]);
    expectColor(at(scene, -0.4, 0.8), RED);
  });

  it('shows and hides a node with all below it', async () => {
    const pointer = '/nodes/0/extensions/KHR_node_visibility/visible';
    const blink = pointerClip(pointer, [0], [1]);
    blink.samplers = [
      { input: list(1, [0, 1, 2]), output: list(1, new Uint8Array([0, 7, 0])), interpolation: 'STEP' },
    ];
    const { scene, mesh } = await show(
      animated([blink], {
        extensionsUsed: ['KHR_node_visibility'],
        nodes: [
          { children: [1], extensions: { KHR_node_visibility: { visible: false } } },
          { mesh: 0 },
          { mesh: 0, translation: [1.2, 0, 0] },
        ],
      }),
      'animation',
    );
    for (const [time, color] of [
      [0.5, NOTHING],
      [1.5, RED],
      [2.5, NOTHING],
      [3.5, RED],
    ]) {
      await seek(scene, time);
      expect([at(scene, 0, 0), at(scene, 1.2, 0)]).to.eql([color, RED]);
    }
    mesh.animation = null;
    await scene.ready;
    expectColor(at(scene, 0, 0), NOTHING);
  });

  it('slides a texture for one tag, beside another that rests', async () => {
    const baseColorTexture = { index: 0, extensions: { KHR_texture_transform: {} } };
    const pointer =
      '/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset';
    const model = animated([pointerClip(pointer, [0, 0], [1, 0])], {
      extensionsUsed: ['KHR_texture_transform'],
      materials: [unlit({ baseColorTexture })],
      textures: [{ source: 0, sampler: 0 }],
      samplers: [{ magFilter: 9728 }],
      images: [{ bufferView: await picture(2, [...RED, ...BLUE]) }],
    });
    const url = urlOf(glb(model));
    const scene = await mount(
      stage(`<gl-mesh src="${url}" animation></gl-mesh><gl-mesh src="${url}" position="0 1.2 0"></gl-mesh>`),
    );
    await seek(scene, 1);
    expect([0, 1.2].flatMap((y) => [at(scene, -0.25, y), at(scene, 0.25, y)])).to.eql([BLUE, RED, RED, BLUE]);
  });

  it('changes a cutoff with no new program', async () => {
    const { scene } = await show(
      animated([pointerClip('/materials/0/alphaCutoff', [0], [1])], {
        materials: [unlit({ baseColorFactor: [1, 0, 0, 0.5] }, { alphaMode: 'MASK' })],
      }),
      'animation',
    );
    const { prototype } = WebGL2RenderingContext;
    const { linkProgram } = prototype;
    let links = 0;
    prototype.linkProgram = function (program) {
      links++;
      linkProgram.call(this, program);
    };
    try {
      for (const time of [0.3, 0.9, 1.1, 2.2]) {
        await seek(scene, time);
        expectColor(at(scene, 0, 0), time === 1.1 ? NOTHING : RED);
      }
    } finally {
      prototype.linkProgram = linkProgram;
    }
    expect(links).to.equal(0);
  });

  it('that names nothing gets a warning, and the rest of its clip plays', async () => {
    const wrong = [
      '/nodes/0/extras/speed',
      '/nodes/7/scale',
      '/materials/0/normalTexture/scale',
      '/materials/0/name',
      '/materials/0/extensions/ACME_fur/furFactor',
      '/materials/0/__proto__/aTexture/scale',
    ];
    const clip = pointerClip(BASE_COLOR, [0, 1, 0, 1], [0, 1, 0, 1]);
    clip.channels.push(...wrong.flatMap((pointer) => pointerClip(pointer, [0], [1]).channels));
    const { scene } = await show(animated([clip]), 'animation');
    expect(expectProblem(scene, 'gltf-pointer').message).to.include(wrong[0]).and.include('5 more');
    expectColor(at(scene, 0, 0), GREEN);
  });

  it('with too few numbers is damage', async () => {
    const { scene } = await show(animated([pointerClip(BASE_COLOR, [0], [1])]));
    expect(expectProblem(scene, 'gltf-damaged').message).to.include('2 numbers where its times need 8');
  });
});

describe('a quarter of the way, a pointer gives the picture of a file with that value', () => {
  const LIGHT = '/extensions/KHR_lights_punctual/lights/0';
  const MATERIAL = '/materials/0';
  const TRANSFORM = `${MATERIAL}/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform`;
  const CASES = [
    [BASE_COLOR, [1, 1, 1, 1], [1, 0, 0, 0]],
    [`${MATERIAL}/pbrMetallicRoughness/metallicFactor`, [0], [1]],
    [`${MATERIAL}/pbrMetallicRoughness/roughnessFactor`, [0.2], [1]],
    [`${MATERIAL}/emissiveFactor`, [0, 0, 0], [1, 0, 1]],
    [`${MATERIAL}/extensions/KHR_materials_emissive_strength/emissiveStrength`, [0], [8]],
    [`${MATERIAL}/extensions/KHR_materials_ior/ior`, [1.5], [9]],
    [`${MATERIAL}/extensions/KHR_materials_specular/specularColorFactor`, [1, 1, 1], [30, 1, 1]],
    [`${MATERIAL}/extensions/KHR_materials_clearcoat/clearcoatFactor`, [0], [4]],
    [`${MATERIAL}/extensions/KHR_materials_sheen/sheenColorFactor`, [0, 0, 0], [4, 0, 0]],
    [`${MATERIAL}/extensions/KHR_materials_iridescence/iridescenceFactor`, [0], [4]],
    [`${MATERIAL}/extensions/KHR_materials_anisotropy/anisotropyStrength`, [0], [4]],
    [`${MATERIAL}/extensions/KHR_materials_transmission/transmissionFactor`, [0], [4]],
    [`${MATERIAL}/normalTexture/scale`, [0], [2]],
    [`${MATERIAL}/occlusionTexture/strength`, [0], [1]],
    [`${TRANSFORM}/rotation`, [0], [3]],
    [`${TRANSFORM}/scale`, [1, 1], [5, 3]],
    [`${LIGHT}/color`, [1, 1, 1], [0, 0, 1]],
    [`${LIGHT}/intensity`, [0], [6]],
    [`${LIGHT}/range`, [2], [6]],
    [`${LIGHT}/spot/outerConeAngle`, [0.25], [1]],
    [`${LIGHT}/spot/innerConeAngle`, [0], [0.5]],
  ];

  let image;
  before(async () => (image = await picture(2, [90, 160, 255, 255, 200, 128, 200, 255])));

  /** A lit wall, whose material has one extension. */
  const room = (extension = 'KHR_materials_emissive_strength') => ({
    extensionsUsed: ['KHR_lights_punctual', 'KHR_texture_transform', extension],
    extensions: {
      KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 6, spot: { outerConeAngle: 0.55 } }] },
    },
    nodes: [{ mesh: 0 }, { translation: [0, 0, 1.5], extensions: { KHR_lights_punctual: { light: 0 } } }],
    meshes: [{ primitives: [square(1.5)] }],
    materials: [
      {
        alphaMode: 'BLEND',
        pbrMetallicRoughness: {
          metallicFactor: 0,
          roughnessFactor: 0.4,
          baseColorTexture: { index: 0, extensions: { KHR_texture_transform: {} } },
        },
        normalTexture: { index: 0 },
        occlusionTexture: { index: 0 },
        emissiveFactor: [0, 0.05, 0],
        extensions: { [extension]: { sheenRoughnessFactor: 0.8 } },
      },
    ],
    textures: [{ source: 0 }],
    images: [{ bufferView: image }],
  });

  for (const [pointer, from, to] of CASES)
    it(pointer, async () => {
      const extension = pointer.match(/KHR_materials_\w+/)?.[0];
      const { scene } = await show(animated([pointerClip(pointer, from, to)], room(extension)), 'animation');
      const first = readPixels(scene);
      await seek(scene, 0.5);
      const still = animated([], room(extension));
      const keys = pointer.split('/').slice(1);
      const value = from.map((part, k) => part + (to[k] - part) / 4);
      keys.slice(0, -1).reduce((json, key) => json[key], still)[keys.at(-1)] =
        value.length > 1 ? value : value[0];
      expectSamePixels(scene, (await show(still)).scene, { tolerance: 1 });
      expect(readPixels(scene).data.some((part, k) => Math.abs(part - first.data[k]) > 2)).to.equal(true);
    });
});

describe('an optional extension that is not supported', () => {
  it('is named in a warning, unless it only holds credits', async () => {
    const { scene } = await show(simple({ extensionsUsed: ['ACME_fur', 'KHR_xmp_json_ld', 'MSFT_lod'] }));
    const { level, message } = expectProblem(scene, 'gltf-ignored');
    expect([level, scene.problems.length]).to.eql(['warning', 1]);
    expect(message).to.include('uses ACME_fur, MSFT_lod,');
    expectColor(at(scene, 0, 0), RED);
  });
});
