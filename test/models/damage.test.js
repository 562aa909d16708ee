import fc from 'fast-check';
import { allowProblems, expect, expectColor, expectProblem } from '../support/index.js';
import { clip, glb, list, picture, simple, square, urlOf } from './build.js';
import { draco, ktx2 } from './compressed.js';
import { at, RED, show } from './show.js';

const edited = (edit) => glb(simple(), edit);
const json = (value) => new TextEncoder().encode(JSON.stringify(value));
const chain = (length) => Array.from({ length }, (_, i) => (i ? { children: [i - 1] } : { mesh: 0 }));
const primitive = (...changes) => simple({ meshes: [{ primitives: [square(0.5, ...changes)] }] });
const JOINTED = { JOINTS_0: list(4, new Uint8Array(16).fill(3)), WEIGHTS_0: list(4, Array(16).fill(0.25)) };

const CASES = [
  ['a cut-off GLB', glb(simple()).slice(0, -20), 'gltf-cut-off', 'cut short'],
  ['a GLB cut off in its JSON', glb(simple()).slice(0, 40), 'gltf-cut-off', 'has 40'],
  ['cut-off JSON', json({ asset: { version: '2.0' } }).slice(0, -3), 'gltf-not-gltf', 'cut short'],
  ['JSON of another kind', json({ name: 'x' }), 'gltf-not-gltf', 'asset'],
  ['glTF 1.0', json({ asset: { version: '1.0' }, meshes: {} }), 'gltf-version', 'glTF 1.0'],
  ['GLB 1', glb(simple()).fill(1, 4, 5), 'gltf-version', 'glTF 1.0'],
  [
    'an unknown required extension',
    simple({ extensionsRequired: ['ACME_fur'] }),
    'gltf-extension',
    'ACME_fur',
  ],
  ['a mesh that is not there', simple({ nodes: [{ mesh: 7 }] }), 'gltf-bad-reference', 'nodes.0.mesh is 7'],
  [
    'an index past the vertices',
    primitive({}, { indices: list(1, new Uint8Array([0, 1, 4])) }),
    'gltf-bad-index',
    'vertex 4',
  ],
  [
    'a joint past the skin',
    { ...primitive(JOINTED), nodes: [{ mesh: 0, skin: 0 }], skins: [{ joints: [0] }] },
    'gltf-bad-index',
    'joint 3',
  ],
  [
    'an accessor of no known type',
    edited((file) => (file.accessors[0].type = 'VEC5')),
    'gltf-damaged',
    'VEC5',
  ],
  ['too few normals', primitive({ NORMAL: list(3, [0, 0, 1]) }), 'gltf-damaged', 'NORMAL'],
  [
    'a cycle',
    simple({ nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }),
    'gltf-cycle',
    'inside itself',
  ],
  [
    'a node with two parents',
    simple({ nodes: [{ mesh: 0 }, { children: [0] }, { children: [0] }] }),
    'gltf-cycle',
    'node 0',
  ],
  ['257 levels of nodes', simple({ nodes: chain(257) }), 'gltf-too-deep', '256'],
  [
    'a billion vertices in a small view',
    edited((file) => (file.accessors[0].count = 1e9)),
    'gltf-damaged',
    '1000000000',
  ],
  [
    'a billion vertices with no view',
    edited((file) => Object.assign(file.accessors[0], { count: 1e9, bufferView: undefined })),
    'model-too-large',
    '512 MB',
  ],
  [
    'a view that unpacks to a gigabyte',
    edited(
      ({ bufferViews: [view] }) =>
        (view.extensions = { EXT_meshopt_compression: { ...view, count: 1e8, byteStride: 12 } }),
    ),
    'model-too-large',
    'decompression',
  ],
  ['cut-off Draco data', draco(30), 'gltf-damaged', 'draco'],
  ['a cut-off KTX2 image', ktx2('ETC1S', 200), 'model-image', 'damaged'],
  ['a scene with no mesh', simple({ nodes: [{}] }), 'gltf-empty', 'no mesh'],
];

describe('a damaged glTF file', () => {
  for (const [what, model, code, words] of CASES) {
    it(`is named for ${what}`, async () => {
      expect(expectProblem((await show(model)).scene, code).message).to.include(words);
    });
  }

  it('still draws with 256 levels, an unknown optional extension, or a wrong total length', async () => {
    allowProblems('gltf-ignored');
    const miscounted = glb(simple());
    new Uint32Array(miscounted.buffer)[2] += 4;
    for (const model of [
      simple({ nodes: chain(256) }),
      simple({ extensionsUsed: ['ACME_fur'] }),
      miscounted,
    ]) {
      expectColor(at((await show(model)).scene, 0, 0), RED);
    }
  });

  it('draws or gets a message of its own, whatever value is changed', async () => {
    allowProblems();
    const targets = [{ POSITION: list(3, Array(12).fill(1)) }];
    const model = simple({
      scenes: [{ nodes: [0] }],
      extensionsUsed: ['KHR_texture_transform', 'KHR_lights_punctual'],
      extensions: {
        KHR_lights_punctual: {
          lights: [{ type: 'spot', intensity: 1, range: 5, color: [1, 1, 1], spot: { outerConeAngle: 1 } }],
        },
      },
      nodes: [
        { mesh: 0, skin: 0, children: [1] },
        { rotation: [0, 0, 0, 1], extensions: { KHR_lights_punctual: { light: 0 } } },
      ],
      meshes: [{ weights: [0], primitives: [square(0.5, JOINTED, { targets, mode: 4 })] }],
      skins: [{ joints: [1, 1, 1, 1] }],
      animations: [clip('a', 1, 'scale', [0, 1], list(3, [1, 1, 1, 2, 2, 2]), 'LINEAR')],
      materials: [
        {
          alphaMode: 'MASK',
          alphaCutoff: 0.5,
          pbrMetallicRoughness: {
            metallicFactor: 0,
            baseColorTexture: {
              index: 0,
              texCoord: 0,
              extensions: { KHR_texture_transform: { offset: [0, 0], rotation: 0 } },
            },
          },
        },
      ],
      textures: [{ source: 0, sampler: 0 }],
      samplers: [{ wrapS: 10497 }],
      images: [{ bufferView: await picture(1, RED) }],
    });
    const placesIn = (value) =>
      Object.keys(value).flatMap((key) => [
        [value, key],
        ...(typeof value[key] === 'object' ? placesIn(value[key]) : []),
      ]);
    const values = fc.constantFrom(undefined, null, -1, 0, 1, 2.5, 1e9, 1e40, 'x', [], {}, [null], true);
    const { scene, mesh } = await show(model, 'animation fit', 'time="0.5"');
    expect(scene.problems).to.eql([]);
    const survives = async (place, value) => {
      let changed;
      const change = (file) => {
        const places = placesIn(file);
        const [parent, key] = places[place % places.length];
        parent[(changed = key)] = value;
      };
      mesh.src = urlOf(glb(model, change));
      await scene.ready;
      expect(
        scene.problems
          .filter(({ code }) => code === 'internal')
          .map(({ message }) => `${changed}: ${message}`),
      ).to.eql([]);
    };
    await fc.assert(fc.asyncProperty(fc.noBias(fc.nat(9999)), values, survives), {
      seed: 4,
      numRuns: 300,
      endOnFailure: true,
    });
  });
});
