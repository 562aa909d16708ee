import { needsOf } from '../../src/formats/gltf/needs.ts';
import { expect, expectColor, expectProblem, insert, mount, ready } from '../support/index.js';
import { glb, pack, picture, simple, square, unlit, urlOf } from './build.js';
import { uastc } from './ktx2.js';
import { at, BLUE, GREEN, RED, show, stage, YELLOW } from './show.js';

const NAMES = ['Sea green', 'Painted', 'Painted too'];

/** A red square on the left that each variant changes, and one on the right that none does. */
const model = (image = {}) =>
  simple({
    extensionsUsed: ['KHR_materials_variants', 'KHR_texture_basisu'],
    extensions: { KHR_materials_variants: { variants: NAMES.map((name) => ({ name })) } },
    nodes: [-1, 1].map((x, mesh) => ({ mesh, translation: [x, 0, 0] })),
    meshes: [
      {
        mappings: [
          { material: 1, variants: [0] },
          { material: 2, variants: [1, 2] },
        ],
      },
      undefined,
    ].map((KHR_materials_variants) => ({
      primitives: [square(0.5, {}, { extensions: { KHR_materials_variants } })],
    })),
    materials: [
      unlit({ baseColorFactor: [1, 0, 0, 1] }),
      unlit({ baseColorFactor: [0, 1, 0, 1] }),
      unlit({ baseColorTexture: { index: 0 } }),
    ],
    textures: [{ source: 0 }],
    images: [{ uri: 'paint.png', ...image }],
  });

const left = (scene) => at(scene, -1, 0);

let folders = 0;
/** Serves a model from a folder of its own, and lists the side files that are asked for. */
async function serve(content, sideFile) {
  const scene = await mount(stage(''));
  const src = `variants-${++folders}/model.glb`;
  const asked = [];
  await scene.useFiles((url) => {
    if (!url.includes('/variants-')) return undefined;
    return url.endsWith(src) ? new Blob([glb(model())]) : sideFile(asked.push(url));
  });
  scene.innerHTML = `<gl-mesh src="${src}" ${content}></gl-mesh>`;
  return { scene, mesh: scene.firstChild, asked };
}

describe('variants', () => {
  let blue, painted;
  before(async () => {
    blue = await picture(1, BLUE);
    painted = model({ uri: undefined, bufferView: blue });
  });

  it('are listed, and change only the primitives that they map', async () => {
    const { scene, mesh } = await show(painted);
    expect(mesh.variants).to.eql(NAMES);
    const cases = [
      ['Sea green', GREEN],
      [' PAINTED', BLUE],
      [0, GREEN],
      ['', RED],
      [2, BLUE],
      [null, RED],
    ];
    for (const [variant, color] of cases) {
      mesh.variant = variant;
      await scene.ready;
      expectColor(left(scene), color);
      expectColor(at(scene, 1, 0), RED);
    }
  });

  it('follow a select or a number, and a name of their own wins over an input', async () => {
    const mesh = (variant) => stage(`<gl-mesh src="${urlOf(glb(painted))}" variant="${variant}"></gl-mesh>`);
    const page = insert(`${['finish', 'step', 'Painted', '$Painted'].map(mesh).join('')}
      <select name="finish"><option>Sea green<option>Painted<option value="">Plain</select>
      <input name="step" value="0.9"><input name="Painted" value="0">`);
    await ready(page);
    const scenes = [...page.querySelectorAll('gl-scene')];
    expect(scenes.map(left)).to.eql([GREEN, BLUE, BLUE, GREEN]);
    const select = page.querySelector('select');
    for (const [value, color] of [
      ['Painted', BLUE],
      ['', RED],
    ]) {
      select.value = value;
      select.dispatchEvent(new Event('change', { bubbles: true }));
      await scenes[0].ready;
      expectColor(left(scenes[0]), color);
    }
  });

  it('are chosen by a step, through a select or by its number', async () => {
    const tag = (variant, y) =>
      `<gl-mesh src="${urlOf(glb(painted))}" variant="${variant}" position="0 ${y} 0"></gl-mesh>`;
    const page = insert(`${stage(tag('finish', 0) + tag('step', 1.2))}
      <select name="finish"><option value="">Plain<option>Sea green</select>
      <gl-steps name="step"><gl-step>A</gl-step><gl-step set="finish: Sea green" duration="0">B</gl-step></gl-steps>`);
    await ready(page);
    const [scene, , steps] = page.children;
    const colors = () => [left(scene), at(scene, -1, 1.2)];
    expect(colors()).to.eql([RED, GREEN]);
    steps.value = 1;
    await scene.ready;
    expect(colors()).to.eql([GREEN, BLUE]);
  });

  it('differ between tags that share a file', async () => {
    const url = urlOf(glb(painted));
    const scene = await mount(
      stage(
        `<gl-mesh src="${url}" variant="0" position="0 1 0"></gl-mesh><gl-mesh src="${url}" variant="1"></gl-mesh>`,
      ),
    );
    expect([at(scene, -1, 1), left(scene)]).to.eql([GREEN, BLUE]);
  });

  it('fetch an image when it is first shown, once, and keep the last variant until then', async () => {
    const { scene, mesh, asked } = await serve('variant="Sea green"', () => new Blob([blue]));
    await scene.ready;
    expect(asked).to.eql([]);
    mesh.variant = 'Painted';
    dispatchEvent(new Event('beforeprint'));
    expectColor(left(scene), GREEN);
    dispatchEvent(new Event('afterprint'));
    for (const variant of ['Painted', 'Painted too']) {
      mesh.variant = variant;
      await scene.ready;
      expectColor(left(scene), BLUE);
    }
    expect(asked).to.have.length(1);
  });

  it('count among the files of a page that is saved whole', () => {
    const { json } = pack(model());
    expect([false, true].map((all) => needsOf(json, all).sideFiles)).to.eql([[], ['paint.png']]);
  });

  it('share an image that two of them ask for at once', async () => {
    const { scene, mesh, asked } = await serve('variant="1"', () => new Blob([blue]));
    scene.append(Object.assign(mesh.cloneNode(), { variant: 2, position: '0 1 0' }));
    await scene.ready;
    expect([left(scene), at(scene, -1, 1), asked.length]).to.eql([BLUE, BLUE, 1]);
  });

  it('have their images before the model first shows', async () => {
    const { scene, mesh, asked } = await serve('variant="Painted"', () => new Blob([blue]));
    const atLoad = new Promise((resolve) => (mesh.onload = () => resolve(asked.length)));
    const seen = new Set();
    scene.addEventListener('gl-frame', () => mesh.bounds && seen.add(`${left(scene)}`));
    await scene.ready;
    expect(await atLoad).to.equal(1);
    expect([...seen]).to.eql([`${BLUE}`]);
  });

  it('report an image that fails while they show, and ask for it again the next time', async () => {
    const { scene, mesh } = await serve(
      'variant="Painted"',
      (turn) => new Blob([turn > 1 ? blue : 'damaged']),
    );
    await scene.ready;
    expect(expectProblem(scene, 'model-image').message).to.include('paint.png');
    for (const [variant, color] of [
      [0, GREEN],
      [1, BLUE],
    ]) {
      mesh.variant = variant;
      await scene.ready;
      expectColor(left(scene), color);
      expect(scene.problems).to.eql([]);
    }
  });

  it('transcode a KTX2 image later, and leave the rest of the file whole', async () => {
    const bufferView = uastc(4, 3, () => [YELLOW]);
    const { scene, mesh } = await show(model({ uri: undefined, bufferView, mimeType: 'image/ktx2' }));
    mesh.variant = 'Painted';
    await scene.ready;
    expectColor(left(scene), YELLOW, 10);
    expect(mesh.bounds.max).to.eql([1.5, 0.5, 0]);
  });

  it('may be lit where the usual material is not', async () => {
    const lit = { pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] } };
    const { scene } = await show({ ...painted, materials: painted.materials.with(1, lit) }, 'variant="0"');
    const { scene: plain } = await show({ ...painted, materials: painted.materials.with(0, lit) });
    expect(left(scene)).to.eql(left(plain));
  });

  it('say what there is to choose from', async () => {
    const { scene, mesh } = await show(painted, 'variant="Sea gren"');
    expect(expectProblem(scene, 'unknown-variant').message).to.include('Did you mean "Sea green"?');
    expectColor(left(scene), RED);
    mesh.src = urlOf(glb(simple()));
    await scene.ready;
    expect(expectProblem(scene, 'unknown-variant').message).to.include('no material variants');
    mesh.variant = null;
    await scene.ready;
    expect(scene.problems).to.eql([]);
  });
});
