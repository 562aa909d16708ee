import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { allowProblems, expect, expectColor } from '../support/index.js';
import { clip, glb, list, pack, picture, simple, square, unlit } from './build.js';
import { draco, KTX2, ktx2 } from './compressed.js';
import { at, BLUE, expectBounds, GREEN, NOTHING, quarters, RED, show, srgb, YELLOW } from './show.js';

const QUARTERS = [RED, GREEN, BLUE, YELLOW];
const NEAREST = 9728;
const one = (primitive, more) => simple({ meshes: [{ primitives: [primitive] }], ...more });
const dataUri = (bytes) => `data:application/octet-stream;base64,${btoa(String.fromCharCode(...bytes))}`;

const textured = async (info, more) =>
  simple({
    extensionsUsed: ['KHR_texture_transform'],
    materials: [unlit({ baseColorTexture: { index: 0, ...info } })],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: NEAREST }],
    images: [{ bufferView: await picture(2, QUARTERS.flat()), mimeType: 'image/png' }],
    ...more,
  });

describe('glTF geometry', () => {
  it('reads a .gltf file with a byte-order mark and a data: buffer', async () => {
    const { json, binary } = pack(simple());
    json.buffers[0].uri = dataUri(binary);
    const { scene } = await show(new TextEncoder().encode(`\ufeff${JSON.stringify(json, null, '\t')}\r\n`));
    expectColor(at(scene, 0, 0), RED);
  });

  it('counts every primitive mode', async () => {
    const primitives = [0, 1, 2, 3, 4, 5, 6].map((mode) => square(0.5, {}, { mode }));
    const { scene } = await show(simple({ meshes: [{ primitives }] }));
    expect(scene.stats).to.include({ points: 6, lines: 3 + 6 + 5, triangles: 2 + 4 + 4 });
  });

  it('reads interleaved, normalised integers', async () => {
    const data = new Int16Array([-32767, -32767, 0, 9, 32767, -32767, 0, 9, 32767, 0, 0, 9, -32768, 0, 0, 9]);
    const bufferView = { view: (store) => ({ ...store(data), byteStride: 8 }) };
    const POSITION = list(3, data, { count: 4, normalized: true, bufferView });
    const { mesh } = await show(
      one(square(0, { POSITION }), { extensionsRequired: ['KHR_mesh_quantization'] }),
    );
    expectBounds(mesh, [-1, -1, 0], [1, 0, 0]);
  });

  it('applies a sparse accessor that has an offset of its own', async () => {
    const sparse = {
      count: 1,
      indices: { componentType: 5121, bufferView: new Uint8Array([2]) },
      values: { bufferView: new Float32Array([1.5, 1, 0]) },
    };
    const POSITION = list(3, [9, 9, 9, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], {
      count: 4,
      byteOffset: 12,
      sparse,
    });
    expectBounds((await show(one(square(0, { POSITION })))).mesh, [0, 0, 0], [1.5, 1, 0]);
  });

  it('keeps a sparse change from another accessor on the same bytes', async () => {
    const sparse = {
      count: 1,
      indices: { componentType: 5121, bufferView: new Uint8Array([0]) },
      values: { bufferView: new Float32Array([0, 0, 0]) },
    };
    const corners = [-1, -1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
    const primitives = [{ sparse }, {}].map((more) => square(0, { POSITION: list(3, corners, more) }));
    const share = ({ accessors, meshes }) => {
      const [changed, plain] = meshes[0].primitives.map(({ attributes }) => accessors[attributes.POSITION]);
      plain.bufferView = changed.bufferView;
    };
    expectBounds((await show(glb(simple({ meshes: [{ primitives }] }), share))).mesh, [-1, -1, 0], [1, 1, 0]);
  });

  it('reads floats that start at an odd byte', async () => {
    const corners = new Float32Array([0, 0, 0, 1, 0, 0, 1, 0.5, 0, 0, 0.5, 0]);
    const bufferView = Uint8Array.of(9, ...new Uint8Array(corners.buffer));
    const POSITION = list(3, corners, { bufferView, byteOffset: 1 });
    expectBounds((await show(one(square(0, { POSITION })))).mesh, [0, 0, 0], [1, 0.5, 0]);
  });

  it('draws vertex 65535 by a 16-bit index', async () => {
    const positions = new Float32Array(65536 * 3);
    positions.set([-1, -1, 0, 1, -1, 0, 0, 1, 0], 65533 * 3);
    const indices = list(1, new Uint16Array([65533, 65534, 65535]));
    const { scene } = await show(one({ attributes: { POSITION: list(3, positions) }, indices, material: 0 }));
    expectColor(at(scene, 0, 0), RED);
  });

  it('passes transforms down, also a matrix that flattens', async () => {
    const flat = [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1];
    const rotation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    const { scene, mesh } = await show(
      simple({
        nodes: [
          { mesh: 0, matrix: flat },
          { rotation, children: [0] },
        ],
      }),
    );
    expectBounds(mesh, [-0.5, 0, 0], [0.5, 2, 0]);
    expectColor(at(scene, 0, 1), RED);
  });

  it('keeps the turn, mirror and stretch of a matrix whose node a clip moves', async () => {
    // x goes to -y at twice the length, and y to -x.
    const matrix = [0, -2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 9, 9, 9, 1];
    const POSITION = list(3, [0, 0, 0, 0.5, 0, 0, 0.5, 0.25, 0, 0, 0.25, 0]);
    const animations = [clip('a', 0, 'translation', [0], list(3, [1, 0, 0]))];
    const model = one(square(0, { POSITION }), { nodes: [{ mesh: 0, matrix }], animations });
    expectBounds((await show(model, 'animation')).mesh, [0.75, -1, 0], [1, 0, 0]);
  });

  it('shows the default scene alone', async () => {
    const nodes = [{ mesh: 0 }, { mesh: 0, translation: [1, 0, 0] }];
    const { mesh } = await show(simple({ nodes, scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] }));
    expectBounds(mesh, [0.5, -0.5, 0], [1.5, 0.5, 0]);
  });

  it('draws GPU instances in one call, inside their node', async () => {
    const attributes = { TRANSLATION: list(3, [-2, 0, 0, 2, 0, 0]), SCALE: list(3, [1, 1, 1, 2, 2, 2]) };
    const nodes = [
      { mesh: 0, scale: [0.5, 0.5, 0.5], extensions: { EXT_mesh_gpu_instancing: { attributes } } },
    ];
    const { scene, mesh } = await show(simple({ nodes, extensionsUsed: ['EXT_mesh_gpu_instancing'] }));
    expectBounds(mesh, [-1.25, -0.5, 0], [1.5, 0.5, 0]);
    expect(scene.stats).to.include({ triangles: 4, drawCalls: 1 });
  });

  it('decodes Draco', async () => {
    const { scene, mesh } = await show(draco());
    expectBounds(mesh, [-0.5, -0.5, 0], [0.5, 0.5, 0]);
    expectColor(at(scene, 0, 0), RED);
  });

  for (const name of ['EXT_meshopt_compression', 'KHR_meshopt_compression']) {
    it(`decodes ${name}`, async () => {
      await MeshoptEncoder.ready;
      const plain = new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]);
      const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(plain.buffer), 4, 12, 'ATTRIBUTES');
      const view = (store) => ({
        buffer: 1,
        byteLength: 48,
        extensions: { [name]: { ...store(packed), count: 4, byteStride: 12, mode: 'ATTRIBUTES' } },
      });
      const model = one(square(0, { POSITION: list(3, plain, { bufferView: { view } }) }), {
        extensionsRequired: [name],
      });
      const { mesh } = await show(glb(model, (json) => json.buffers.push({ byteLength: 48 })));
      expectBounds(mesh, [0, 0, 0], [1, 1, 0]);
    });
  }
});

describe('glTF materials', () => {
  it('multiplies linear factors and vertex colours', async () => {
    const COLOR_0 = list(4, new Uint16Array(16).fill(32768), { normalized: true });
    const materials = [unlit({ baseColorFactor: [1, 0.5, 0, 1] })];
    const { scene } = await show(one(square(0.5, { COLOR_0 }), { materials }));
    expectColor(at(scene, 0, 0), [srgb(0.5), srgb(0.25), 0, 255]);
  });

  it('stands images upright', async () => {
    expect(quarters((await show(await textured())).scene)).to.eql(QUARTERS);
  });

  it('reads the second set of texture coordinates', async () => {
    const TEXCOORD_1 = list(2, [1, 1, 0, 1, 0, 0, 1, 0]);
    const model = await textured(
      { texCoord: 1 },
      { meshes: [{ primitives: [square(0.5, { TEXCOORD_1 })] }] },
    );
    expect(quarters((await show(model)).scene)).to.eql([GREEN, RED, YELLOW, BLUE]);
  });

  it('transforms textures: a quarter turn takes u v to v -u', async () => {
    const extensions = { KHR_texture_transform: { rotation: Math.PI / 2, offset: [0, 1] } };
    expect(quarters((await show(await textured({ extensions }))).scene)).to.eql([BLUE, RED, YELLOW, GREEN]);
  });

  it('wraps as the sampler says', async () => {
    const extensions = { KHR_texture_transform: { offset: [1, 1] } };
    const model = await textured(
      { extensions },
      { samplers: [{ magFilter: NEAREST, wrapS: 33648, wrapT: 33071 }] },
    );
    expect(quarters((await show(model)).scene)).to.eql([YELLOW, BLUE, YELLOW, BLUE]);
  });

  it('reads WebP', async () => {
    const model = await textured(undefined, {
      extensionsRequired: ['EXT_texture_webp'],
      textures: [{ sampler: 0, extensions: { EXT_texture_webp: { source: 0 } } }],
      images: [{ uri: dataUri(await picture(2, QUARTERS.flat(), 'image/webp')) }],
    });
    expect(quarters((await show(model)).scene)).to.eql(QUARTERS);
  });

  for (const kind in KTX2) {
    it(`transcodes KTX2 with ${kind}`, async () => {
      const { scene } = await show(ktx2(kind));
      // ETC1S keeps five bits of each colour and shifts all three together.
      quarters(scene).forEach((pixel, k) => expectColor(pixel, QUARTERS[k], 8));
    });
  }

  const ALPHA_MODES = { OPAQUE: [255, 255, 255, 255], MASK: [0, 0, 255, 255], BLEND: [0, 64, 192, 255] };
  for (const [alphaMode, expected] of Object.entries(ALPHA_MODES)) {
    it(`follows alpha mode ${alphaMode}, also under the tag's opacity`, async () => {
      const model = await textured(undefined, {
        materials: [unlit({ baseColorTexture: { index: 0 } }, { alphaMode })],
        images: [
          {
            bufferView: await picture(
              2,
              [0, 64, 192, 255].flatMap((alpha) => [255, 0, 0, alpha]),
            ),
          },
        ],
      });
      const { scene, mesh } = await show(model);
      const alphas = () => quarters(scene).map((pixel) => pixel[3]);
      expectColor(alphas(), expected);
      mesh.opacity = 0.5;
      await scene.ready;
      expectColor(
        alphas(),
        expected.map((alpha) => alpha / 2),
      );
    });
  }

  it('culls back faces unless the material has two sides', async () => {
    allowProblems('nothing-in-view');
    expectColor(at((await show(simple(), 'rotation="0 180 0"')).scene, 0, 0), NOTHING);
    const both = simple({ materials: [unlit({ baseColorFactor: [1, 0, 0, 1] }, { doubleSided: true })] });
    expectColor(at((await show(both, 'rotation="0 180 0"')).scene, 0, 0), RED);
  });

  it('keeps the front of a mirrored node', async () => {
    expectColor(at((await show(simple({ nodes: [{ mesh: 0, scale: [-1, 1, 1] }] }))).scene, 0, 0), RED);
  });

  it('multiplies emission by its strength', async () => {
    const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
    const materials = [
      { pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] }, emissiveFactor: [0.1, 0.05, 0], extensions },
    ];
    const { scene } = await show(
      simple({ materials, extensionsUsed: Object.keys(extensions) }),
      'shading="unlit"',
    );
    expectColor(at(scene, 0, 0), [srgb(0.4), srgb(0.2), 0]);
  });

  it('takes the diffuse colour of a specular-glossiness material', async () => {
    const extensions = { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0, 1, 0, 1] } };
    const model = simple({ materials: [{ extensions }], extensionsRequired: Object.keys(extensions) });
    const { scene } = await show(model, 'shading="unlit"');
    expectColor(at(scene, 0, 0), GREEN);
  });
});

describe('glTF lights', () => {
  const MATT = 'shading="blinn-phong" specular="black"';
  const litBy = (light, node) =>
    simple({
      extensionsUsed: ['KHR_lights_punctual'],
      extensions: { KHR_lights_punctual: { lights: [light] } },
      materials: [{}],
      meshes: [{ primitives: [square(2)] }],
      nodes: [{ mesh: 0 }, { ...node, extensions: { KHR_lights_punctual: { light: 0 } } }],
    });
  const alone = (model, attributes = '') =>
    show(model, `${MATT} ${attributes}`, '', '</gl-mesh><gl-light intensity="0"></gl-light><gl-mesh hidden>');

  it('shine down their -z axis, in lux', async () => {
    const rotation = [Math.sin(Math.PI / 6), 0, 0, Math.cos(Math.PI / 6)];
    const { scene } = await alone(
      litBy({ type: 'directional', intensity: 2, color: [1, 0.5, 0] }, { rotation }),
    );
    expectColor(at(scene, 0, 0), [srgb(1 / Math.PI), srgb(0.5 / Math.PI), 0]);
  });

  it("fade by the square of the distance, and keep their look at the tag's scale", async () => {
    for (const scale of [1, 0.5]) {
      const { scene } = await alone(
        litBy({ type: 'point', intensity: 6 }, { translation: [0, 0, 2] }),
        `scale="${scale}"`,
      );
      expectColor(at(scene, 0, 0), [srgb(6 / 4 / Math.PI)]);
    }
  });

  it('keep to their cone', async () => {
    const spot = { innerConeAngle: 0.3, outerConeAngle: Math.atan(0.5) };
    const { scene } = await alone(litBy({ type: 'spot', intensity: 6, spot }, { translation: [0, 0, 2] }));
    expectColor(at(scene, 0, 0), [srgb(6 / 4 / Math.PI)]);
    expectColor(at(scene, 1.1, 0), [0, 0, 0, 255]);
  });

  it('are dimmed where they would burn the model out', async () => {
    const { scene } = await alone(
      litBy({ type: 'point', intensity: 54351 }, { translation: [0, 0, 2] }),
      'color="0.5 0.5 0.5"',
    );
    expectColor(at(scene, 0, 0), [srgb(1.5 * 0.214)]);
  });
});
