import { lookAhead } from '../../src/formats/gltf/needs.ts';
import { parse } from '../../src/formats/gltf/parse.ts';
import { glb, simple, square, unlit } from '../models/build.js';
import { draco, ktx2 } from '../models/compressed.js';
import { CORPUS, corpusManifest, expect } from '../support/index.js';

/** Nine textures, whose images are 0.png to 8.png. */
const withImages = (parts) =>
  simple({
    textures: Array.from({ length: 9 }, (_, source) => ({ source })),
    images: Array.from({ length: 9 }, (_, index) => ({ uri: `${index}.png` })),
    ...parts,
  });
const colored = (index, more) => ({ pbrMetallicRoughness: { baseColorTexture: { index, ...more } } });
const THREE_MESHES = {
  materials: [0, 1, 2].map((index) => colored(index)),
  meshes: [0, 1, 2].map((material) => ({ primitives: [square(0.5, {}, { material })] })),
};
const EVERY_MAP = {
  pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 1 } },
  normalTexture: { index: 2 },
  occlusionTexture: { index: 3 },
  emissiveTexture: { index: 4 },
};
const GLOSSY = 'KHR_materials_pbrSpecularGlossiness';

const CASES = [
  ['every map', { materials: [EVERY_MAP] }, [0, 1, 2, 3, 4]],
  ['an unlit material', { materials: [{ ...EVERY_MAP, ...unlit(EVERY_MAP.pbrMetallicRoughness) }] }, [0]],
  [
    'a specular-glossiness material',
    {
      extensionsUsed: [GLOSSY],
      materials: [
        {
          ...EVERY_MAP,
          extensions: { [GLOSSY]: { diffuseTexture: { index: 5 }, specularGlossinessTexture: { index: 6 } } },
        },
      ],
    },
    [2, 3, 4, 5, 6],
  ],
  ['a third set of coordinates', { materials: [colored(0, { texCoord: 2 })] }, []],
  [
    'a WebP image with a fallback',
    { materials: [colored(0)], textures: [{ source: 0, extensions: { EXT_texture_webp: { source: 7 } } }] },
    [7],
  ],
  ['meshes that no node has', { ...THREE_MESHES, nodes: [{ children: [1] }, { mesh: 1 }] }, [1]],
  ['bare meshes', { ...THREE_MESHES, nodes: undefined }, [0, 1, 2]],
  [
    'another scene',
    {
      ...THREE_MESHES,
      nodes: [{ mesh: 0 }, { mesh: 1 }],
      scenes: [{ nodes: [0] }, { nodes: [1] }],
      scene: 1,
    },
    [1],
  ],
  [
    'a hidden branch',
    {
      ...THREE_MESHES,
      extensionsUsed: ['KHR_node_visibility'],
      nodes: [
        { mesh: 0, children: [1], extensions: { KHR_node_visibility: { visible: false } } },
        { mesh: 1 },
        { mesh: 2 },
      ],
    },
    [2],
  ],
  [
    'a primitive with no positions',
    { ...THREE_MESHES, meshes: [{ primitives: [square(), { attributes: {}, material: 1 }] }] },
    [0],
  ],
];

/** The side files that parsing a model really takes, with its images. */
async function filesTaken(bytes, download) {
  const names = [];
  const readSideFile = (name) => (names.push(name), download(name));
  const { images } = await parse(bytes, { readSideFile, prefetch() {} });
  return [...names, ...images.filter((image) => !image.bytes).map(({ name }) => name)];
}

describe('what a glTF file needs', () => {
  for (const [what, parts, indices] of CASES) {
    it(`is what the parser takes, with ${what}`, async () => {
      const bytes = glb(withImages(parts));
      const names = indices.map((index) => `${index}.png`);
      expect(lookAhead(bytes).sideFiles).to.have.members(names);
      expect(await filesTaken(bytes)).to.have.members(names);
    });
  }

  it('has the decoders, but not Basis for an image with a fallback', () => {
    expect(lookAhead(glb(draco())).decoders).to.eql(['Draco']);
    expect(lookAhead(glb(ktx2('ETC1S'))).decoders).to.eql(['Basis']);
    const withFallback = glb(ktx2('ETC1S'), ({ textures, images }) => {
      textures[0].source = images.push({ uri: 'plain%20one.png' }) - 1;
    });
    expect(lookAhead(withFallback)).to.eql({ sideFiles: ['plain one.png'], decoders: [] });
  });

  it('leaves out the fallback for compressed views', () => {
    const bytes = glb(simple(), ({ buffers, bufferViews: [view] }) => {
      view.extensions = { KHR_meshopt_compression: { ...view, count: 4, byteStride: 12 } };
      view.buffer = buffers.push({ uri: 'fallback.bin' }) - 1;
    });
    expect(lookAhead(bytes)).to.eql({ sideFiles: [], decoders: ['meshopt'] });
  });

  it('is nothing for a file that will be refused', () => {
    const model = withImages({ materials: [EVERY_MAP] });
    expect(lookAhead(glb({ ...model, extensionsRequired: ['ACME_fur'] }))).to.equal(undefined);
    expect(lookAhead(glb(model, (json) => (json.bufferViews[0].byteLength = 1e9)))).to.equal(undefined);
    expect(lookAhead(glb(model).slice(0, -20))).to.equal(undefined);
  });

  it('is what the parser takes, for the uncompressed files of the corpus', async function () {
    const manifest = await corpusManifest();
    if (!manifest) this.skip();
    const download = async (file) =>
      new Uint8Array(
        await (await fetch(CORPUS + file.split('/').map(encodeURIComponent).join('/'))).arrayBuffer(),
      );
    for (const { file } of manifest.filter(({ file }) => /\.(gltf|glb)$/.test(file))) {
      const bytes = await download(file);
      const { sideFiles = [], decoders = [] } = lookAhead(bytes) ?? {};
      if (decoders.length) continue;
      const taken = await filesTaken(bytes, (name) => download(file.replace(/[^/]*$/, '') + name));
      expect(sideFiles, file).to.have.members(taken);
    }
  });
});
