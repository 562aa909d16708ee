import fc from 'fast-check';
import { spy } from '../stage/watch.js';
import { expect, expectColor, expectSamePixels, mount } from '../support/index.js';
import { at, expectClose, front, NOTHING, RED } from './stage.js';

// Many copies in a group that moves are placed by the shader. Nothing that can be seen or asked may tell.

/** A bar of 300 squares from x = 0.2 to 0.8, about an origin that may lie far off. */
const bar = (origin = 0, more = '') =>
  `<gl-mesh count="300" shape="plane" shading="unlit" color="red" scale=".1" position="${origin}+.2+i/499 0 0" ${more}></gl-mesh>`;

async function turn(scene, ...angles) {
  for (const angle of angles) {
    scene.querySelector('gl-group').rotation = [0, 0, angle];
    await scene.ready;
  }
}

describe('many copies in a moving group', () => {
  it('are drawn, picked and measured where the group has put them', async () => {
    const scene = await front(`<gl-group>${bar()}</gl-group>`);
    await turn(scene, 30, 60, 90);
    expectColor(at(scene, 0, 0.5), RED);
    expectColor(at(scene, 0.5, 0), NOTHING);
    const { point, index } = await scene.pick(50.5, 50.5 - 0.16 * 50);
    expectClose(point, [0, 0.16, 0], 1e-5);
    expect(index).to.be.within(0, 5);
    const { min, max } = scene.querySelector('gl-mesh').bounds;
    expectClose([...min, ...max], [-0.05, 0.15, 0, 0.05, 0.25 + 299 / 499, 0]);
  });

  it('upload no rows as it turns', async () => {
    const scene = await front(`<gl-group>${bar()}</gl-group>`);
    await turn(scene, 30, 60);
    let uploads = 0;
    const restore = spy(WebGL2RenderingContext.prototype, 'bufferSubData', { before: () => uploads++ });
    await turn(scene, 180).finally(restore);
    expectColor(at(scene, -0.5, 0), RED);
    expect(uploads).to.equal(0);
  });

  it('stay exact where the group brings them back from far out', async () => {
    const scene = await front(`<gl-group><gl-group position="-3e7 0 0">${bar(3e7)}</gl-group></gl-group>`);
    await turn(scene, 30, 60, 90);
    for (const y of [0.2, 0.5, 0.8]) expectColor(at(scene, 0, y), RED);
    for (const y of [0.1, 0.9]) expectColor(at(scene, 0, y), NOTHING);
  });

  it("keep their place under an author's shader", async () => {
    const shader =
      '<gl-shader><script type="x-shader/x-fragment">void main() { gl_FragColor = vec4(1, 0, 0, 1); }</script></gl-shader>';
    const scene = await front(`<gl-group>${bar().replace('></', `>${shader}</`)}</gl-group>`);
    await turn(scene, 30, 60, 90);
    expectColor(at(scene, 0, 0.5), RED);
  });

  it('have the picture of a new scene with the same markup, after any changes', async () => {
    const set = (selector, name, ...values) =>
      values.map((value) => (scene) => scene.querySelector(selector).setAttribute(name, value));
    const changes = [
      ...set('#outer', 'rotation', '0 40 0', '20 0 70'),
      ...set('#outer', 'position', '3 0 0', '0 .3 1', '0 0 0'),
      ...set('#inner', 'scale', '1 .5 2', '-1 1 1', '1'),
      ...set('#inner', 'transform', 'matrix(1 0 0 .1 0 1 0 0 0 0 1 0 0 0 0 1)', 'rotate(20deg)'),
      ...set('#a', 'opacity', '.5', '1'),
      ...set('#a', 'count', '400', '256', '20'),
      ...set('#a', 'rotation', 'i 0 0', '0 30 0'),
      ...set('#b', 'scale', '.06', '-.06 .06 .06'),
      ...set('#b', 'color', 'red', 'hsl(i 80 50)'),
      (scene) => scene.querySelector('#a').toggleAttribute('hidden'),
      (scene) => scene.querySelector('gl-light').toggleAttribute('shadow'),
      (scene) => scene.querySelector('#outer').append(scene.querySelector('#b')),
    ];
    const grid = (id, z) =>
      `<gl-mesh id="${id}" count="300" scale=".08" position="mod(i,20)/8-1.2 floor(i/20)/8-.9 ${z}"></gl-mesh>`;
    const property = fc.asyncProperty(
      fc.array(fc.nat(changes.length - 1), { minLength: 5 }),
      async (picks) => {
        const scene = await mount(`<gl-scene width="96" height="72" eye="0 1 4" near="1" far="9">
          <gl-light></gl-light><gl-group id="outer"><gl-group id="inner">${grid('a', 0)}${grid('b', -0.5)}</gl-group></gl-group>
        </gl-scene>`);
        for (const pick of [0, ...picks, 1]) {
          changes[pick](scene);
          await scene.ready;
        }
        const fresh = await mount(scene.outerHTML);
        expectSamePixels(scene, fresh, { tolerance: 2, outliers: 20 });
        for (const each of [scene, fresh]) each.remove();
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 25, includeErrorInReport: true });
  });
});
