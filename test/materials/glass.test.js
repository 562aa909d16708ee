import { counts, glObjects } from '../stage/watch.js';
import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  mountAll,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { dot, linear, unit } from '../core/maths.js';
import { hdrFile } from '../looks/hdr.js';
import { neutral } from '../looks/maths.js';
import { glb, list, picture, square, urlOf } from '../models/build.js';
import { at, srgb, stage } from '../models/show.js';
import { nested } from './nested.js';

// In the dark, glass reflects nothing, and shows only what is behind it. Head-on, 4% of that is reflected away.
const PASSES = 0.96;
const DARK = '<gl-light type="ambient" intensity="0"></gl-light>';
const GLASS = 'shading="pbr" transmission="1"';

const show = (content, attributes = '') =>
  mount(stage(DARK + content, `eye="0 0 500" environment="none" resolution="1" ${attributes}`));
const pane = (attributes = '') => `<gl-mesh shape="plane" ${attributes} ${GLASS}></gl-mesh>`;
const wall = (color, attributes = '') =>
  `<gl-mesh shape="plane" ${attributes} shading="unlit" color="${color}" scale="4" position="0 0 -3"></gl-mesh>`;
/** Black on the left, and white on the right. */
const EDGE = wall('black', 'position="-2 0 -3"') + wall('white', 'position="2 0 -3"');

const shown = (light) => light.map(srgb);
const grey = (light) => shown([light, light, light]);
const ORANGE = [200, 100, 50];
const orange = (...shares) => shown(ORANGE.map((part, k) => linear(part / 255) * (shares[k] ?? shares[0])));

/** A model of one glass square, 3 across, whose normal may lean. The rest is its material, without nesting. */
function slab({ normal = [0, 0, 1], scale = 1, image, ...flat }, tag = '') {
  const material = nested({ metallicFactor: 0, roughnessFactor: 0, transmissionFactor: 1, ...flat });
  const model = {
    extensionsUsed: Object.keys(material.extensions),
    materials: [material],
    meshes: [{ primitives: [square(1.5 / scale, { NORMAL: list(3, Array(4).fill(unit(normal)).flat()) })] }],
    nodes: [{ mesh: 0, scale: [scale, scale, scale] }],
    ...(image && {
      images: [{ bufferView: image, mimeType: 'image/png' }],
      samplers: [{ magFilter: 9728, minFilter: 9728 }],
      textures: [{ source: 0, sampler: 0 }],
    }),
  };
  return `<gl-mesh src="${urlOf(glb(model))}" ${tag}></gl-mesh>`;
}

/** The x at which one channel of `EDGE` appears, from how much light lies in a row from -1.5 to 1.5. */
function edgeIn(scene, channel = 1) {
  const image = readPixels(scene);
  const light = (x) => linear(pixelAt(image, x, 40)[channel] / 255);
  let lit = 0;
  for (let x = 10; x < 70; x++) lit += light(x) / light(69);
  return 1.5 - lit / 20;
}

/** How far a ray along -z goes in x, in a length of 1, after a surface whose normal leans toward +x. By Snell's law. */
const bent = (lean, ior) => -Math.sin(lean - Math.asin(Math.sin(lean) / ior));
const LEAN = Math.PI / 4;
const PRISM = { normal: [1, 0, 1], thicknessFactor: 2 };

describe('transmission', () => {
  it('shows what is behind, less what is reflected, in the colour of the glass', async () => {
    const scene = await show(
      wall('#c86432') +
        pane('position="-1.25 1 0"') +
        pane('position="0 1 0" color="#80ffc0"') +
        pane('position="1.25 1 0" ior="2"') +
        pane('position="-1.25 -1 0" metalness="1"') +
        pane('position="0 -1 0" opacity="0.5" color="black"') +
        pane('position="1.25 -1 0" transmission="0.5"'),
    );
    expectColor(at(scene, -1.25, 1), [...orange(PASSES), 255], 1.5);
    expectColor(at(scene, 0, 1), orange(...[128, 255, 192].map((part) => linear(part / 255) * PASSES)), 1.5);
    expectColor(at(scene, 1.25, 1), orange(8 / 9), 2);
    expectColor(at(scene, -1.25, -1), [0, 0, 0, 255]);
    expectColor(at(scene, 0, -1), [100, 50, 25, 255]);
    expectColor(at(scene, 1.25, -1), orange(PASSES / 2), 1.5);
  });

  it('is exact without tone mapping, with gamma or without', async () => {
    const content = wall('#c86432') + pane('transmission="0.5" color="#80ffc0"');
    const tint = [128, 255, 192].map((part) => part / 255);
    const shares = tint.map((part) => (linear(part) * PASSES) / 2);
    expectColor(at(await show(content, 'tone-mapping="none"'), 0, 0), orange(...shares), 1.5);
    const raw = ORANGE.map((part, k) => (part * tint[k] * PASSES) / 2);
    expectColor(at(await show(content, 'tone-mapping="none" gamma="off"'), 0, 0), raw, 1.5);
  });

  it('is tone mapped once with a sky behind it', async () => {
    const [sky, tint] = [[1.5, 1, 0.5], [128, 255, 192].map((part) => linear(part / 255))];
    const scene = await show(pane('color="#80ffc0"'), `skybox="${urlOf(hdrFile(8, 4, () => sky))}"`);
    expectColor(at(scene, 0, 0), shown(neutral(sky.map((part, k) => part * tint[k] * PASSES))), 2);
  });

  it('neither gains nor loses light in a white furnace', async () => {
    const scene = await mount(
      stage(
        `<gl-light type="ambient" intensity="${linear(0.6)}"></gl-light>
        <gl-mesh shape="sphere" count="3" position="1.3*(i-1) 0 0" roughness="i/2" transmission="1-i/4" ${GLASS}></gl-mesh>`,
        'background="#999" environment="none" tone-mapping="none"',
      ),
    );
    for (const middle of [-1.3, 0, 1.3])
      for (const x of [0, 0.25, 0.42]) expectColor(at(scene, middle + x, 0), [153, 153, 153], 2);
  });

  it('shows the page through a transparent canvas', async () => {
    const scene = await show(pane('position="-1 0 0"') + pane('position="1 0 0" color="#80ffc0"'));
    const over = (page, x) => pixelAt(readPixels(scene, page), 40 + 20 * x, 40);
    expect(at(scene, -1, 0)[3]).to.be.below(8);
    expectColor(over('white', -1), grey(PASSES), 1.5);
    expectColor(over('#c86432', -1), orange(PASSES), 2);
    expectColor(over('white', 1), shown([128, 255, 192].map((part) => linear(part / 255) * PASSES)), 2);
    expect(over('white', 1)[0] - over('black', 1)[0]).to.be.above(100);
  });

  it('shows other glass and see-through things, in the order of depth at each pixel', async () => {
    const half = linear(188 / 255) * PASSES;
    const smoked = (attributes = '') => pane(`color="#bcbcbc" ${attributes}`);
    const veil = (z) => wall('#f008', `scale="1" position="0 0 ${z}"`);
    const plain = 'background="white" tone-mapping="none"';
    const cover = 0x88 / 255;

    const stacked = await show(smoked('count="3" position="0 0 -i"'), plain);
    expectColor(at(stacked, 0, 0), grey(half ** 3), 2);
    const behind = shown([half, linear(1 - cover) * half]);
    expectColor(at(await show(smoked() + veil(-1), plain), 0, 0), behind, 2);
    const before = [255 * cover + srgb(half) * (1 - cover), srgb(half) * (1 - cover)];
    expectColor(at(await show(veil(1) + smoked(), plain), 0, 0), before, 2);

    const crossing = await show(
      smoked() + wall('#f008', 'scale="1.3" position="0 0 0" rotation="0 40 0"'),
      plain,
    );
    expectColor(at(crossing, 0.3, 0), behind, 2);
    expectColor(at(crossing, -0.3, 0), before, 2);

    const boxed = await show(`<gl-mesh count="2" scale="2-i" color="#bcbcbc" ${GLASS}></gl-mesh>`, plain);
    expectColor(at(boxed, 0, 0), grey(half ** 2), 2);
    expectColor(at(boxed, 0.75, 0), grey(half), 2);
  });

  it('keeps a see-through thing that lies behind more than six layers', async () => {
    const panes = pane('count="9" position="0 0 -i/4" ior="1"');
    expectColor(
      at(await show(wall('#f008') + panes, 'background="white"'), 0, 0),
      [255, 255 - 0x88, 255 - 0x88],
      2,
    );
  });

  it('says that it does nothing beside another blend', async () => {
    expectProblem(await show(pane('blend="add"'), 'background="white"'), 'overruled-attribute');
  });

  it('looks the same among many panes as among few', async () => {
    const pairs = (count) =>
      pane(`color="#bcbcbc" count="${count}" scale="0.3" position="floor(i/2)*0.4-1.8 0 -mod(i,2)"`);
    for (const count of [2, 20])
      expectColor(
        at(await show(pairs(count), 'background="white" tone-mapping="none"'), -1.8, 0),
        grey((linear(188 / 255) * PASSES) ** 2),
        2,
      );
  });

  it('draws many panes that lie apart in the picture in one call', async () => {
    const panes = pane('color="#bcbcbc" count="10" scale="0.2" position="i*0.4-1.8 0 -i/9"');
    const scene = await show(panes, 'background="white" tone-mapping="none"');
    expect(scene.stats.drawCalls).to.equal(1);
    for (const x of [-1.8, 0.2, 1.8]) expectColor(at(scene, x, 0), grey(linear(188 / 255) * PASSES), 2);
  });

  it('is not peeled where its own triangles turn out to be convex', async () => {
    // A roof of two faces, whose ridge is toward the camera or away from it.
    for (const [ridge, isConvex] of [
      [0.1, true],
      [-0.1, false],
    ]) {
      const roof = `<gl-mesh vertices="-1 0 0  0 -1 ${ridge}  0 1 ${ridge}  1 0 0" indices="0 1 2  3 2 1" side="front" color="#bcbcbc" ${GLASS}></gl-mesh>`;
      const scene = await show(roof, 'background="white" tone-mapping="none"');
      expect(scene.stats.drawCalls === 1).to.equal(isConvex);
      for (const x of [-0.4, 0.4]) expectColor(at(scene, x, 0), grey(linear(188 / 255) * PASSES), 2);
    }
  });

  it('does not see itself at the edges of its triangles', async () => {
    const ball = `<gl-mesh surface="sin(u)*sin(v) cos(v) cos(u)*sin(v)" u="0 -2*pi" v="0 pi" segments="24 12" side="front" scale="1.9" color="#bcbcbc" ${GLASS}></gl-mesh>`;
    const picture = readPixels(await show(ball, 'background="white" tone-mapping="none"'));
    const isSpeck = ([red], x, y) =>
      Math.hypot(x - 40, y - 40) < 28 && red < srgb(linear(188 / 255) * PASSES) - 5;
    expect(countPixels(picture, isSpeck)).to.equal(0);
  });

  it('blurs light by its roughness, unless its index is 1', async () => {
    const frosted = (more) => show(EDGE + pane(`scale="3" ${more}`), 'tone-mapping="none"');
    const [light, heavy, unbent] = await Promise.all(
      ['roughness="0.4"', 'roughness="0.7"', 'roughness="0.7" ior="1"'].map(frosted),
    );
    expect(at(light, -0.4, 0)[0]).to.be.below(10);
    expect(at(heavy, -0.4, 0)[0]).to.be.above(60);
    expect(at(unbent, -0.1, 0)[0]).to.equal(0);
    // A blur moves no light, so the edge stays where it was.
    for (const scene of [light, heavy]) expect(edgeIn(scene)).to.be.closeTo(0, 0.05);
  });

  it("lets a lamp behind it through in the specification's lobe", async () => {
    const toLamp = unit([0.4, 0, -1]);
    const scene = await show(
      `<gl-light position="${toLamp.join(' ')}" intensity="0.1"></gl-light>${pane('roughness="0.6"')}`,
      'background="black" tone-mapping="none"',
    );
    const l = [toLamp[0], 0, -toLamp[2]];
    const h = unit([l[0], 0, l[2] + 1]);
    const alpha2 = 0.6 ** 4;
    const distribution = alpha2 / Math.PI / (h[2] ** 2 * (alpha2 - 1) + 1) ** 2;
    const visibility = 0.5 / (l[2] + Math.sqrt(alpha2 + (1 - alpha2) * l[2] ** 2));
    const fresnel = 0.04 + 0.96 * (1 - dot(l, h)) ** 5;
    expectColor(at(scene, 0, 0), grey(0.1 * Math.PI * l[2] * (1 - fresnel) * distribution * visibility), 2);
  });

  it('follows its attribute, and costs a scene nothing once that is gone', async () => {
    const scene = await show(wall('white') + pane(), 'tone-mapping="none"');
    const glass = scene.lastChild;
    glass.transmission = 0.25;
    await scene.ready;
    expectColor(at(scene, 0, 0), grey(PASSES / 4), 1.5);
    const { Texture: textures } = glObjects();
    glass.removeAttribute('transmission');
    await scene.ready;
    const { draws } = counts;
    glass.roughness = 0.5;
    await scene.ready;
    expectColor(at(scene, 0, 0), [0, 0, 0, 255]);
    expect(counts.draws - draws).to.equal(2);
    expect(glObjects().Texture ?? 0).to.equal(textures - 1);
  });

  it("reads a file's factor and the red of its map, under the tag's own", async () => {
    const image = await picture(2, [255, 0, 0, 255, 128, 255, 255, 255]);
    const transmission = { transmissionFactor: 0.5, transmissionTexture: { index: 0 } };
    for (const [tag, factor] of [
      ['', 0.5],
      ['transmission="1"', 1],
    ]) {
      const scene = await show(wall('white') + slab({ ...transmission, image }, tag), 'tone-mapping="none"');
      expectColor(at(scene, -1, 0), grey(PASSES * factor), 1.5);
      expectColor(at(scene, 1, 0), grey((PASSES * factor * 128) / 255), 1.5);
    }
  });

  it('lies under a clear coat', async () => {
    const scene = await show(wall('white') + pane('clearcoat="1"'), 'tone-mapping="none"');
    expectColor(at(scene, 0, 0), grey(PASSES ** 2));
  });

  it('goes with every other extension at once', async () => {
    const all = {
      thicknessFactor: 1,
      dispersion: 1,
      specularFactor: 0.5,
      clearcoatFactor: 1,
      sheenColorFactor: [0.01, 0.01, 0.01],
      iridescenceFactor: 0.01,
      anisotropyStrength: 0.5,
    };
    const lamp = '<gl-light shadow intensity="0"></gl-light>';
    const scene = await show(lamp + wall('white') + slab(all), 'tone-mapping="none" fog="red 900 999"');
    expectColor(at(scene, 0, 0), grey(0.98 * PASSES), 2);
  });

  it('is covered by fog, also over the page', async () => {
    expectColor(at(await show(pane(), 'fog="red 0 1"'), 0, 0), [255, 0, 0, 255]);
  });

  it('casts a paler shadow than an opaque mesh', async () => {
    const scene = await mount(
      stage(
        `<gl-light shadow position="0 1 1"></gl-light>${pane('count="2" position="2*i-1 1 1" transmission="i"')}
        <gl-mesh shape="plane" scale="4" color="white" specular="black"></gl-mesh>`,
      ),
    );
    expectColor(at(scene, -1, 0), grey(0));
    expectColor(at(scene, 1, 0), grey(0.75 * Math.SQRT1_2), 6);
  });
});

describe('a volume of glass', () => {
  it("bends what is behind it by Snell's law, over its thickness", async () => {
    expect(edgeIn(await show(EDGE + slab({ normal: PRISM.normal })))).to.be.closeTo(0, 0.02);
    for (const [glass, tag, length] of [
      [PRISM, '', 2],
      [{ ...PRISM, ior: 2.4 }, '', 2],
      [{ ...PRISM, scale: 0.5 }, '', 1],
      [PRISM, 'scale="1.5"', 3],
    ])
      expect(edgeIn(await show(EDGE + slab(glass, tag), 'tone-mapping="none"'))).to.be.closeTo(
        -length * bent(LEAN, glass.ior ?? 1.5),
        0.03,
      );
  });

  it('bends blue more than red, by its Abbe number', async () => {
    const scene = await show(EDGE + slab({ ...PRISM, dispersion: 20 }), 'tone-mapping="none"');
    const halfSpread = (1.5 - 1) * 0.025 * 20;
    [-1, 0, 1].forEach((way, channel) =>
      expect(edgeIn(scene, channel)).to.be.closeTo(-2 * bent(LEAN, 1.5 + way * halfSpread), 0.03),
    );
  });

  it("absorbs by Beer's law, over the file's lengths and the green of its map", async () => {
    const color = [0.8, 0.5, 0.2];
    const volume = { thicknessFactor: 1, attenuationColor: color, attenuationDistance: 0.5 };
    const after = (length) => shown(color.map((part) => PASSES * part ** (length / 0.5)));
    const seen = async (glass, tag, x = 0) =>
      at(await show(wall('white') + slab(glass, tag), 'tone-mapping="none"'), x, 0);
    expectColor(await seen(volume), after(1), 1.5);
    expectColor(await seen({ ...volume, scale: 0.25 }), after(0.25), 1.5);
    expectColor(await seen(volume, 'fit'), after(1), 1.5);
    const image = await picture(2, [0, 51, 0, 255, 0, 255, 0, 255]);
    expectColor(await seen({ ...volume, thicknessTexture: { index: 0 }, image }, '', -1), after(0.2), 1.5);
  });

  it('is the same in a view, under effects and in a saved picture', async () => {
    const page = await mountAll(
      stage(
        DARK + EDGE + slab({ ...PRISM, roughnessFactor: 0.4 }),
        'id="glass" environment="none" resolution="1"',
      ) + '<gl-view for="glass" width="80" height="80" resolution="1" effects="blur(0)"></gl-view>',
    );
    const [scene, view] = page.children;
    expect(edgeIn(scene)).to.be.above(0.4);
    expectSamePixels(view, scene, { tolerance: 2 });
    expectSamePixels(await createImageBitmap(await scene.toBlob()), scene, { tolerance: 1 });
  });

  it('has no seam in a picture that is larger than a tile', async () => {
    // The edge lies in the second tile, and is seen in the first.
    const edge = wall('black', 'position="-1.7 0 -3"') + wall('white', 'position="2.3 0 -3"');
    const scene = await show(edge + slab({ ...PRISM, normal: [-1, 0, 1] }), 'tone-mapping="none"');
    const wide = readPixels(await createImageBitmap(await scene.toBlob({ width: 8000, height: 4 })));
    const seenAt = 0.3 + 2 * bent(LEAN, 1.5);
    const red = (x) => pixelAt(wide, 4000 + 2000 * x, 2)[0];
    expect(red(seenAt - 0.02)).to.equal(0);
    for (const x of [seenAt + 0.02, 0.04, 0.06, 1]) expect(red(x)).to.be.above(240);
  });
});
