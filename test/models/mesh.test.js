import { expect, expectColor, expectProblem, expectSamePixels, insert, mount } from '../support/index.js';
import { glb, list, picture, simple, square, urlOf } from './build.js';
import { at, BLUE, expectBounds, GREEN, NOTHING, quarters, RED, show, srgb, stage, YELLOW } from './show.js';

const text = (lines) => new TextEncoder().encode(lines.join('\n'));
const TRIANGLE_OBJ = text(['v -1 -1 0', 'v 1 -1 0', 'v 0 1 0', 'f 1 2 3']);
const realFetch = fetch;

/** Answers `fetch` from a table of paths, and lists what was asked for. */
function serve(files) {
  const asked = [];
  window.fetch = async (url) => {
    const path = decodeURIComponent(new URL(url).pathname);
    asked.push(path);
    const file = await files[path];
    return file instanceof Response ? file : new Response(file, { status: file ? 200 : 404 });
  };
  return asked;
}

afterEach(() => (window.fetch = realFetch));

describe('<gl-mesh src>', () => {
  it('fits a model into the unit cube, by its vertices', async () => {
    const eighth = [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)];
    const diamond = square(0, { POSITION: list(3, [0, -70, 0, 70, 0, 0, 0, 70, 0, -70, 0, 0]) });
    const nodes = [{ mesh: 0, rotation: eighth, translation: [500, 0, 9] }];
    const { mesh } = await show(simple({ nodes, meshes: [{ primitives: [diamond] }] }), 'fit scale="2"');
    expectBounds(mesh, [-1, -1, 0], [1, 1, 0]);
  });

  it('makes copies in one draw', async () => {
    const { scene } = await show(
      simple(),
      'count="3" position="1.25*(i-1) 0 0" color="nth(i, red, lime, blue)"',
    );
    expect([-1.25, 0, 1.25].map((x) => at(scene, x, 0))).to.eql([RED, GREEN, BLUE]);
    expect(scene.stats).to.include({ triangles: 6, drawCalls: 1 });
  });

  it("overrides the file's material only while an attribute is set", async () => {
    const { scene, mesh } = await show(simple(), 'color="blue" opacity="0.5" side="back" rotation="0 180 0"');
    // Reading a half-clear pixel back divides by its rounded alpha, which doubles an error of one.
    expectColor(at(scene, 0, 0), [0, 0, 255, 127.5], 2);
    mesh.removeAttribute('color');
    mesh.removeAttribute('opacity');
    await scene.ready;
    expectColor(at(scene, 0, 0), RED);
  });

  it('wears a <gl-texture> upright', async () => {
    const image = urlOf(await picture(2, [RED, GREEN, BLUE, YELLOW].flat()));
    const { scene } = await show(
      simple(),
      '',
      '',
      `<gl-texture src="${image}" mag-filter="nearest"></gl-texture>`,
    );
    expect(quarters(scene)).to.eql([RED, GREEN, BLUE, YELLOW]);
  });

  it('looks the same to a left-handed camera', async () => {
    const model = simple({ nodes: [{ mesh: 0, translation: [1, 0, 0.5], rotation: [0, 0.28, 0, 0.96] }] });
    const right = await show(model, 'shading="blinn-phong"');
    const left = await show(model, 'shading="blinn-phong"', 'handedness="left" eye="0 0 -5"');
    expect(at(right.scene, 1, 0)[0]).to.be.above(100);
    expectSamePixels(left.scene, right.scene, { tolerance: 1 });
  });

  it('goes back to its shape when src is removed', async () => {
    const { scene, mesh } = await show(simple());
    mesh.removeAttribute('src');
    await scene.ready;
    expect(scene.stats.triangles).to.equal(12);
  });

  it('parses a large file, which goes to a worker', async () => {
    const { scene } = await show(
      text([...Array(2e5).fill('v 0 0 0'), 'v -1 -1 0', 'v 1 -1 0', 'v 0 1 0', 'f -3 -2 -1']),
      'shading="unlit" color="red"',
    );
    expectColor(at(scene, 0, 0), RED);
  });
});

describe('loading a model', () => {
  it('fetches once for all tags, and not again when one moves', async () => {
    const asked = serve({ '/once.glb': glb(simple()) });
    const first = await mount(stage('<gl-mesh src="/once.glb"></gl-mesh>'.repeat(2)));
    const second = await mount(stage(''));
    second.append(first.firstElementChild);
    await second.ready;
    expectColor(at(second, 0, 0), RED);
    expect(asked).to.eql(['/once.glb']);
  });

  it('fires load with the model in place, and error', async () => {
    serve({ '/here.obj': TRIANGLE_OBJ });
    const scene = insert(stage('<gl-mesh src="/here.obj"></gl-mesh>')).firstElementChild;
    const mesh = scene.firstElementChild;
    const events = [];
    for (const type of ['load', 'error'])
      mesh.addEventListener(type, () => events.push([type, mesh.bounds?.max]));
    await scene.ready;
    mesh.src = '/gone.obj';
    await scene.ready;
    expect(events).to.eql([
      ['load', [1, 1, 0]],
      ['error', undefined],
    ]);
    expect(expectProblem(scene, 'http-status').message).to.include('/gone.obj');
  });

  it('shows progress, lets the last src win, and goes on with a download that another tag needs', async () => {
    const bytes = glb(simple());
    let stream;
    const body = new ReadableStream({
      start: (controller) => (stream = controller).enqueue(bytes.slice(0, bytes.length / 4)),
    });
    serve({
      '/slow.glb': new Response(body, { headers: { 'content-length': bytes.length } }),
      '/quick.obj': TRIANGLE_OBJ,
    });
    const scene = insert(stage('<gl-mesh src="/slow.glb"></gl-mesh>')).firstElementChild;
    const bar = () => scene.shadowRoot.querySelector('progress[value]');
    await new Promise((resolve) =>
      new MutationObserver(() => bar() && resolve()).observe(scene.shadowRoot, {
        subtree: true,
        attributes: true,
      }),
    );
    expect(bar().value).to.equal(0.25);
    const watcher = mount(stage('<gl-mesh src="/slow.glb"></gl-mesh>'));
    scene.firstElementChild.src = '/quick.obj';
    await scene.ready;
    expect(bar()).to.equal(null);
    stream.enqueue(bytes.slice(bytes.length / 4));
    stream.close();
    expect((await watcher).stats.triangles).to.equal(2);
    expect(scene.stats.triangles).to.equal(1);
  });

  it('finds side files with odd names beside the model', async () => {
    const asked = serve({
      '/a/b.obj': text([
        'mtllib 50% #1.mtl',
        'usemtl m',
        'v -.5 -.5 0',
        'v .5 -.5 0',
        'v .5 .5 0',
        'v -.5 .5 0',
        'vt 0 0',
        'vt 1 0',
        'vt 1 1',
        'vt 0 1',
        'f 1/1 2/2 3/3 4/4',
      ]),
      '/a/50% #1.mtl': text(['newmtl m', 'map_Kd maps\\木.png']),
      '/a/maps/木.png': await picture(2, [RED, GREEN, BLUE, YELLOW].flat()),
    });
    const scene = await mount(stage('<gl-mesh src="/a/b.obj" shading="unlit"></gl-mesh>'));
    expect(asked).to.have.length(3);
    // A pixel's centre is a twentieth of a texel from the texel's, which lets in as much of two neighbours' light.
    quarters(scene).forEach((pixel, k) => expectColor(pixel, [RED, GREEN, BLUE, YELLOW][k], srgb(0.1)));
  });

  it('draws the shape where an image is missing', async () => {
    const model = simple({ textures: [{ source: 0 }], images: [{ uri: 'C:\\art\\lost.png' }] });
    model.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
    serve({ '/m/bare.glb': glb(model) });
    const scene = await mount(stage('<gl-mesh src="/m/bare.glb"></gl-mesh>'));
    expect(expectProblem(scene, 'http-status').message).to.include('/m/lost.png');
    expectColor(at(scene, 0, 0), RED);
  });

  it('refuses a file past 512 MB before reading it', async () => {
    serve({
      '/huge.glb': new Response(new ReadableStream(), { headers: { 'content-length': 2 ** 29 + 1 } }),
    });
    const scene = await mount(stage('<gl-mesh src="/huge.glb"></gl-mesh>'));
    expect(expectProblem(scene, 'model-too-large').message).to.include('512 MB');
    expectColor(at(scene, 0, 0), NOTHING);
  });

  it('says so when the download breaks off', async () => {
    serve({
      '/broken.glb': new Response(new ReadableStream({ pull: (stream) => stream.error(new TypeError()) })),
    });
    expectProblem(await mount(stage('<gl-mesh src="/broken.glb"></gl-mesh>')), 'download-broken');
  });
});
