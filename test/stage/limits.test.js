import {
  allowProblems,
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  pixelAt,
} from '../support/index.js';
import { FACING, imageUrl, liveContexts, wall } from './watch.js';

const mountWith = (inside) =>
  mount(`<gl-scene width="40" height="30" ${FACING} gamma="off">${inside}</gl-scene>`);
/** Behind the camera, so that the limits are met without drawing all that. */
const UNSEEN = 'position="0 0 99"';
const GREEN = wall('lime');
const nested = (depth, inside) => '<gl-group>'.repeat(depth) + inside + '</gl-group>'.repeat(depth);

function expectLimit(scene, words) {
  const { level, message } = expectProblem(scene, 'limit');
  expect(level).to.equal('error');
  expect(message).to.include(words);
}

describe('limits', () => {
  for (const [name, within, beyond, words] of [
    ['count', 1e6, [1000001, 1e9, 1e30], '1,000,000 copies'],
    ['segments', '1024 3', [1025, '3 1025', 1e9], '1,024 segments'],
  ])
    it(`takes ${words} and no more, and draws the rest`, async () => {
      const scene = await mountWith(
        `<gl-mesh shape="plane" ${UNSEEN} ${name}="${within}"></gl-mesh>${GREEN}`,
      );
      expect(scene.problems).to.deep.equal([]);
      const { triangles } = scene.stats;
      for (const value of beyond) {
        scene.firstChild.setAttribute(name, value);
        await scene.ready;
        expectLimit(scene, words);
        expectColor(pixelAt(scene), [0, 255, 0, 255]);
      }
      scene.firstChild.setAttribute(name, within);
      expect(scene.problems).to.deep.equal([]);
      expect(scene.stats.triangles).to.equal(triangles);
    });

  it('limits the segments of a surface and a curve too', async () => {
    for (const geometry of ['surface="u v 0"', 'curve="u 0 0"'])
      expectLimit(await mountWith(`<gl-mesh ${geometry} segments="1e6"></gl-mesh>`), '1,024 segments');
  });

  it('takes 50 million triangles, and lets a refused mesh in when there is room', async () => {
    const scene = await mountWith(
      `<gl-mesh shape="plane" segments="500" count="100" ${UNSEEN}></gl-mesh>${GREEN}`,
    );
    allowProblems('nothing-in-view');
    expectLimit(scene, '50,000,000 triangles');
    expect(scene.stats.triangles).to.equal(5e7);
    scene.firstChild.count = 99;
    await scene.ready;
    expect(scene.problems).to.deep.equal([]);
    expectColor(pixelAt(scene), [0, 255, 0, 255]);
  });

  it('refuses a trillion triangles', async () => {
    const scene = await mountWith(`<gl-mesh shape="sphere" segments="1024" count="1e6"></gl-mesh>${GREEN}`);
    expectLimit(scene, '50,000,000 triangles');
    expect(scene.stats.triangles).to.equal(2);
  });

  const points = '<gl-mesh mode="points" vertices="0 0 99" count="1e6"></gl-mesh>';
  const long = `0 ${'sin(i)+'.repeat(900)}0 99`;
  for (const [name, markup, words, kept = 0] of [
    [
      'a million curves',
      '<gl-mesh curve="u sin(u) 0" segments="1024" count="1e6"></gl-mesh>',
      '25,000,000 line segments',
    ],
    [
      'a million clouds',
      `<gl-mesh mode="points" vertices="${'0 0 99 '.repeat(51)}" count="1e6"></gl-mesh>`,
      '50,000,000 points',
    ],
    [
      'a million copies of a long formula',
      `<gl-mesh count="1e6" position="${long}"></gl-mesh>`,
      '250,000,000 formula steps',
    ],
    [
      'a million copies of a long formula of time',
      `<gl-mesh count="1e6" position="i ${'t+'.repeat(20_000)}0 99"></gl-mesh>`,
      'formula steps',
    ],
    [
      'a long formula in a uniform',
      `<gl-mesh count="1e6"><gl-shader tint="${long}"><script type="x-shader/x-fragment">uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1); }</script></gl-shader></gl-mesh>`,
      'formula steps',
    ],
    [
      'a fine surface of a long formula',
      `<gl-mesh segments="1024" surface="${long.replaceAll('(i)', '(u)')}"></gl-mesh>`,
      'formula steps',
    ],
    ['a million arrows', '<gl-arrow count="1e6"></gl-arrow>', '250,000 arrows'],
    [
      'a hundred fine shapes',
      Array.from({ length: 100 }, (_, k) => `<gl-mesh segments="${1024 - k}" count="9"></gl-mesh>`).join(''),
      '50,000,000 triangles',
    ],
    [
      'a wireframe on a million cubes',
      `<gl-mesh ${UNSEEN} count="1e6" show="wireframe"></gl-mesh>`,
      "8,000,000 triangles in a scene's wireframes",
      12e6,
    ],
  ])
    it(`refuses ${name}, and draws the rest`, async () => {
      const scene = await mountWith(markup + GREEN);
      expectLimit(scene, words);
      expect(scene.stats).to.include({ triangles: kept + 2, lines: 0, points: 0 });
      expectColor(pixelAt(scene), [0, 255, 0, 255]);
    });

  it('takes 4 million copies in all, and lets a refused mesh in when there is room', async () => {
    const scene = await mountWith(GREEN + points.repeat(30));
    expectLimit(scene, '4,000,000 copies in a scene');
    expect(scene.stats.points).to.equal(3e6);
    scene.firstChild.remove();
    expect(scene.stats.points).to.equal(4e6);
  });

  it('holds a formula to the limit when it is edited, and takes an everyday one on a million copies', async () => {
    const everyday = 'random(-9,9)+sin(t+i) random(-9,9)+cos(t+i) 99+random(9)+sin(2*t+i)';
    const scene = await mountWith(
      `<gl-mesh count="1e5" position="${long}" rotation="30*t+i 20*t+i 0" scale="random(.01)" color="hsl(i+30*t 80% 50%)"></gl-mesh>${GREEN}`,
    );
    const [mesh] = scene.children;
    expectLimit(scene, 'Shorten it, or lower count');
    mesh.count = 10;
    expect(scene.stats.triangles).to.equal(122);
    Object.assign(mesh, { count: 1e6, position: everyday });
    expect(scene.stats.triangles).to.equal(12_000_002);
    expect(scene.problems).to.deep.equal([]);
    mesh.position = long;
    expect(scene.stats.triangles).to.equal(2);
  });

  it('lets a mesh in once the formula in its uniform is shortened', async () => {
    const shader = `<gl-shader tint="${long}"><script type="x-shader/x-fragment">uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1); }</script></gl-shader>`;
    const scene = await mountWith(
      `<gl-mesh mode="points" vertices="0 0 99" count="5e4">${shader}</gl-mesh>${GREEN}`,
    );
    expectLimit(scene, 'formula steps');
    scene.querySelector('gl-shader').setAttribute('tint', 'i 0 0');
    await scene.ready;
    expect(scene.problems).to.deep.equal([]);
    expect(scene.stats.points).to.equal(5e4);
  });

  it('takes 10 million generated vertices, with equal shapes counted once', async () => {
    const fine = (shape, segments) => `<gl-mesh ${UNSEEN} shape="${shape}" segments="${segments}"></gl-mesh>`;
    // A cube has six faces of 801 × 801 vertices, or 1,025 × 1,025.
    const scene = await mountWith(fine('cube', 800).repeat(3) + fine('cube', 1024) + GREEN);
    expectLimit(scene, '10,000,000 vertices');
    expect(scene.stats.triangles).to.equal(3 * 12 * 800 ** 2 + 2);
  });

  it('counts a surface that is all holes, and holds an edited one to the limit', async () => {
    const surface = (z) => `u v ${z}${'+sin(u)'.repeat(2500)}`;
    const tag = (z) => `<gl-mesh ${UNSEEN} segments="99" surface="${surface(z)}"></gl-mesh>`;
    const scene = await mountWith(
      tag('sqrt(-1-u)') + `<gl-mesh ${UNSEEN} segments="99" surface="u v 0"></gl-mesh>` + GREEN,
    );
    const [empty, edited] = scene.children;
    expectProblem(scene, 'empty-plot');
    edited.surface = surface(1);
    await scene.ready;
    expectLimit(scene, 'formula steps');
    empty.remove();
    expect(scene.stats.triangles).to.equal(2 * 99 ** 2 + 2);
    expect(scene.problems).to.deep.equal([]);
  });

  it('announces a refusal once, while another mesh is built again and again', async () => {
    const scene = await mountWith(
      `<gl-mesh shape="sphere" count="1e6"></gl-mesh><gl-mesh ${UNSEEN}></gl-mesh>${GREEN}`,
    );
    expectLimit(scene, 'triangles');
    const heard = [];
    scene.addEventListener('gl-problem', ({ detail }) => heard.push(detail.code));
    for (const count of [2, 3, 4]) {
      scene.children[1].count = count;
      await scene.ready;
    }
    expect(heard).to.deep.equal([]);
  });

  it('counts the work of a surface once, however many tags share it', async () => {
    const surface = `<gl-mesh ${UNSEEN} segments="32" surface="u v ${'sin(u)+'.repeat(100)}0"></gl-mesh>`;
    const scene = await mountWith(surface.repeat(500) + GREEN);
    expect(scene.problems).to.deep.equal([]);
  });

  it('lights with 16 lights, and names the limit at the 17th', async () => {
    const light = '<gl-light position="0 0 1" intensity="0.05"></gl-light>';
    const scene = await mountWith(
      `<gl-mesh shape="plane" scale="9" color="white" specular="black"></gl-mesh>${light.repeat(16)}`,
    );
    expect(scene.problems).to.deep.equal([]);
    expectColor(pixelAt(scene), [204, 204, 204, 255]);
    scene.insertAdjacentHTML('beforeend', light.repeat(500));
    await scene.ready;
    expectLimit(scene, '16 lights');
    expect(scene.problems).to.have.length(1);
    expectColor(pixelAt(scene), [204, 204, 204, 255]);
  });

  it('casts shadows from 4 lights, and names the limit at the fifth', async () => {
    const light = '<gl-light shadow intensity="0.2"></gl-light>';
    const scene = await mountWith(`<gl-mesh></gl-mesh>${light.repeat(4)}`);
    expect(scene.problems).to.deep.equal([]);
    scene.insertAdjacentHTML('beforeend', light);
    await scene.ready;
    expectLimit(scene, 'limit of 4 ');
    expect(countPixels(scene)).to.be.above(0);
  });

  it('combines 12 textures, and names the limit at the 13th', async () => {
    const layer = (k) => `<gl-texture blend="add" src="${imageUrl(`rgb(${k} 0 0)`)}"></gl-texture>`;
    const layers = (
      count,
    ) => `<gl-mesh shape="plane" scale="99" shading="unlit"><gl-texture src="${imageUrl('black')}"></gl-texture>
      ${Array.from({ length: count - 1 }, (_, k) => layer(10 + k)).join('')}</gl-mesh>`;
    const [twelve, thirteen] = [await mountWith(layers(12)), await mountWith(layers(13))];
    expect(twelve.problems).to.deep.equal([]);
    expectColor(pixelAt(twelve), [165, 0, 0, 255]);
    expectLimit(thirteen, '12 textures');
    expectSamePixels(thirteen, twelve);
  });

  it('takes 256 levels of groups and no more', async () => {
    const deepest = await mountWith(nested(256, GREEN));
    expect(deepest.problems).to.deep.equal([]);
    expectColor(pixelAt(deepest), [0, 255, 0, 255]);
    const scene = await mountWith(nested(257, wall('red', 'position="0 0 1"')) + GREEN);
    expectLimit(scene, '256 levels');
    expectColor(pixelAt(scene), [0, 255, 0, 255]);
  });

  it('survives groups nested by script far deeper than the parser would', async () => {
    const scene = await mountWith(GREEN);
    for (let depth = 0, parent = scene; depth < 2000; depth++)
      parent = parent.appendChild(document.createElement('gl-group'));
    scene.lastChild.position = '1 0 0';
    await scene.ready;
    expectLimit(scene, '256 levels');
    expectColor(pixelAt(scene), [0, 255, 0, 255]);
  });

  it('takes 256 levels of brackets and no more', async () => {
    const bracketed = (depth) => wall(`0 ${'('.repeat(depth)}1${')'.repeat(depth)} 0`);
    expectColor(pixelAt(await mountWith(bracketed(256))), [0, 255, 0, 255]);
    for (const depth of [257, 100_000])
      expect(expectProblem(await mountWith(bracketed(depth)), 'too-many-brackets').message).to.include('256');
  });

  it('scales down an image that is larger than the device allows, with a warning', async () => {
    await mountWith(GREEN);
    const [gl] = liveContexts();
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    const scene = await mountWith(
      `<gl-mesh shape="plane" scale="99" shading="unlit"><gl-texture src="${imageUrl('blue', limit + 1, 4)}"></gl-texture></gl-mesh>`,
    );
    const { level, message } = expectProblem(scene, 'image-scaled');
    expect(level).to.equal('warning');
    expect(message).to.include(`${limit}`);
    expectColor(pixelAt(scene), [0, 0, 255, 255]);
  });
});
