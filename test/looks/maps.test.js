import { dot, linear, unit } from '../core/maths.js';
import { at, front, imageOf } from '../core/stage.js';
import { glb, list, picture, square, urlOf } from '../models/build.js';
import { allowProblems, expectColor, pixelAt } from '../support/index.js';
import { underLamp } from '../materials/brdf.js';
import { grey, shown } from './maths.js';

const L = unit([1, 2, 3]);
const LIGHT = '<gl-light position="1 2 3"></gl-light>';
const TEXEL = [190, 160, 230];
const [X, Y, Z] = unit(TEXEL.map((byte) => byte / 127.5 - 1));
const MATT = 'color="white" specular="black"';

const texture = (role, rows, more = '') =>
  `<gl-texture as="${role}" src="${imageOf(rows, 4)}" ${more}></gl-texture>`;
const plane = (attributes, textures) =>
  `<gl-mesh shape="plane" scale="2" ${attributes}>${textures}</gl-mesh>`;
const expectNormal = (scene, normal) => expectColor(pixelAt(scene), grey(Math.max(0, dot(normal, L))), 2);

describe('a normal map', () => {
  // The normal that the texel must give: red points to the image's right and green to its top, wherever those lie.
  const CASES = [
    ['plain', '', '', [X, Y, Z]],
    ['turned', 'rotation="0 0 90"', '', [-Y, X, Z]],
    ['mirrored', 'transform="scale(-1 1 1)"', '', [-X, Y, Z]],
    ['from behind', 'rotation="0 180 0"', '', [X, -Y, Z]],
    ['on a flat mesh from behind', 'rotation="0 180 0" shading="flat"', '', [X, -Y, Z]],
    ['with its origin at the top', '', 'origin="top-left"', [X, -Y, Z]],
    ['repeated backward', '', 'repeat="-3 1"', [-X, Y, Z]],
    ['in an atlas', '', 'region="0 0 2 2"', [X, Y, Z]],
    ['at half strength', '', 'opacity="0.5"', unit([X / 2, Y / 2, Z])],
  ];
  for (const [name, mesh, more, normal] of CASES)
    it(`tilts the normal: ${name}`, async () => {
      expectNormal(
        await front(LIGHT + plane(`${MATT} ${mesh}`, texture('normal', [[`rgb(${TEXEL})`]], more))),
        normal,
      );
    });

  it('works left-handed', async () => {
    const content =
      '<gl-light position="1 2 -3"></gl-light>' + plane(MATT, texture('normal', [[`rgb(${TEXEL})`]]));
    expectNormal(await front(content, 'handedness="left" eye="0 0 -5"'), [X, Y, Z]);
  });

  it('leaves a mesh without texture coordinates flat', async () => {
    allowProblems('no-uvs');
    const map = texture('normal', [[`rgb(${TEXEL})`]]);
    expectNormal(
      await front(`${LIGHT}<gl-mesh vertices="-1 -1 0 1 -1 0 0 1 0" ${MATT}>${map}</gl-mesh>`),
      [0, 0, 1],
    );
  });

  it('reads a built-in pattern as heights', async () => {
    const scene = await front(
      LIGHT +
        plane(
          MATT,
          '<gl-texture as="normal" pattern="checker" repeat="0.25" offset="0 0.0625"></gl-texture>',
        ),
    );
    expectColor(at(scene, 0.5, 0), grey(L[2]), 2);
    // From white to #333 over two texels of 256, where white stands a hundredth of the width high.
    expectNormal(scene, unit([(0.8 * 0.01) / (2 / 256), 0, 1]));
  });
});

describe("a model's maps", () => {
  const model = async (material, texel, attributes) =>
    urlOf(
      glb({
        nodes: [{ mesh: 0 }],
        meshes: [{ primitives: [square(1, attributes)] }],
        materials: [{ doubleSided: true, ...material }],
        textures: [{ source: 0 }],
        images: [{ mimeType: 'image/png', bufferView: await picture(1, [...texel, 255]) }],
      }),
    );
  const PLAIN = 'tone-mapping="none" environment="none"';
  const TANGENT = list(4, Array(4).fill([1, 0, 0, 1]).flat());

  for (const attributes of [{}, { TANGENT }])
    it(`tilt the normal ${attributes.TANGENT ? 'with' : 'without'} tangents`, async () => {
      const src = await model({ normalTexture: { index: 0, scale: 0.5 } }, TEXEL, attributes);
      for (const [more, [x, y]] of [
        ['', [1, 1]],
        ['scale="-1 1 1"', [-1, 1]],
        ['scale="1 -1 1"', [1, -1]],
        ['rotation="0 180 0"', [1, -1]],
      ]) {
        const scene = await front(`${LIGHT}<gl-mesh src="${src}" shading="phong" ${MATT} ${more}></gl-mesh>`);
        expectNormal(scene, unit([(x * X) / 2, (y * Y) / 2, Z]));
      }
    });

  it('take roughness from green and metalness from blue', async () => {
    const src = await model(
      { pbrMetallicRoughness: { metallicRoughnessTexture: { index: 0 } } },
      [0, 153, 204],
    );
    const scene = await front(`${LIGHT}<gl-mesh src="${src}"></gl-mesh>`, PLAIN);
    expectColor(pixelAt(scene), shown(underLamp({ metallicFactor: 0.8, roughnessFactor: 0.6 }, L)));
  });

  it('occlude ambient light by red', async () => {
    const src = await model({ occlusionTexture: { index: 0, strength: 0.5 } }, [51, 255, 255]);
    for (const shading of ['pbr', 'phong']) {
      const scene = await front(
        `<gl-light type="ambient"></gl-light><gl-mesh src="${src}" shading="${shading}"></gl-mesh>`,
        PLAIN,
      );
      expectColor(pixelAt(scene), grey(0.6));
    }
  });

  it('are heights or normals under map_Bump, as their colours say', async () => {
    const obj = async (name, image) => {
      const corners = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1';
      const files = {
        obj: `mtllib ${name}.mtl\nusemtl m\n${corners}\nf 1/1 2/2 3/3 4/4`,
        mtl: `newmtl m\nKd 1 1 1\nKs 0 0 0\nmap_Bump ${name}.png`,
        png: await (await fetch(image)).blob(),
      };
      const restore = window.fetch;
      window.fetch = async (url) => new Response(files[url.slice(-3)]);
      return front(`${LIGHT}<gl-mesh src="/${name}.obj"></gl-mesh>`).finally(() => (window.fetch = restore));
    };
    const normals = imageOf([['#8080ff', `rgb(${TEXEL})`, '#8080ff']], 8);
    expectNormal(await obj('normals', normals), [X, Y, Z]);
    // From black to white in a twentieth of the width, and white stands a hundredth of the width high.
    const ramp = Array.from(
      { length: 200 },
      (_, x) => `rgb(${Array(3).fill(Math.max(0, Math.min(255, (x - 94.5) * 25.5)))})`,
    );
    expectNormal(await obj('heights', imageOf([ramp])), unit([-0.2, 0, 1]));
  });
});

describe('the other maps', () => {
  it('emissive glows with no colour set, and multiplies one that is', async () => {
    const scene = await front(plane('color="black" specular="black"', texture('emissive', [['#3366cc']])));
    expectColor(pixelAt(scene), [51, 102, 204]);
    scene.firstElementChild.emissive = 'cyan';
    await scene.ready;
    expectColor(pixelAt(scene), [0, 102, 204]);
  });

  it('specular colours the highlight', async () => {
    const scene = await front(
      '<gl-light position="0 0 1" intensity="0.5"></gl-light>' +
        plane('color="black"', texture('specular', [['#ff8000']])),
    );
    expectColor(pixelAt(scene), shown([0.5, linear(128 / 255) / 2, 0]));
  });

  it('opacity masks by brightness, or by alpha where the image has holes', async () => {
    for (const row of [
      ['white', '#808080', 'black'],
      ['navy', '#00008080', '#0000'],
    ]) {
      const scene = await front(
        plane('color="red" shading="unlit"', texture('opacity', [row])),
        'background="white"',
      );
      expectColor(at(scene, -0.66, 0), [255, 0, 0]);
      expectColor(at(scene, 0, 0), [255, 127, 127]);
      expectColor(at(scene, 0.66, 0), [255, 255, 255]);
    }
  });
});
