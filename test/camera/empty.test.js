import { countPixels, expect, expectProblem, mount, mountAll } from '../support/index.js';
import { key, modelOf, seek, sheet, still } from './support.js';

const FRONT = 'eye="0 0 5"';
const mesh = (attributes = '') => `<gl-mesh ${attributes}></gl-mesh>`;

/** The text that stands on the picture. */
function noteOf(viewer) {
  const note = viewer.shadowRoot.querySelector('[part=empty]');
  return note && getComputedStyle(note).display !== 'none' ? note.textContent : '';
}

describe('an empty picture', () => {
  it('keeps the start of its words on a small scene', async () => {
    const scene = await mount(
      `<gl-scene width="160" height="90" ${FRONT}>${mesh('position="30 0 0"')}</gl-scene>`,
    );
    expectProblem(scene, 'nothing-in-view');
    const box = scene.getBoundingClientRect();
    const note = scene.shadowRoot.querySelector('[part=empty]').getBoundingClientRect();
    expect(note.top).to.be.at.least(box.top);
    expect(note.right).to.be.at.most(box.right);
  });

  for (const [words, camera, content] of [
    ['behind the camera', 'eye="0 0 5" target="0 0 9"', mesh()],
    ['outside the angle of view', FRONT, mesh('position="30 0 0"')],
    ['nearer than the near plane', `${FRONT} near="9"`, mesh()],
    ['beyond the far plane', `${FRONT} far="4.4"`, mesh()],
    ['smaller than a pixel', FRONT, mesh('scale="1e-4"')],
    ['no size', '', mesh('scale="0"')],
    ['no size', FRONT, mesh('curve="u u 0" line-width="0"')],
    ['see-through', 'background="teal"', mesh('opacity="0"')],
    ['from their edge', FRONT, mesh('shape="plane" rotation="90 0 0"')],
    ['no area', FRONT, mesh('vertices="0 0 0 1 0 0 2 0 0"')],
    ['no area', '', mesh('scale="1 0 0"')],
    ['side that is not drawn', '', mesh('shape="plane" side="back"')],
    [
      'side that is not drawn',
      'eye="0 0 -5" handedness="left"',
      mesh('shape="plane" side="back" rotation="0 0 9*t"'),
    ],
    ['side that is not drawn', 'eye="0 0 -5"', mesh(`src="${modelOf(...sheet(1))}"`)],
    ['inside a mesh', 'eye="0 0 .2"', mesh('rotation="0 30*t 0"')],
    ['leave no mark', 'eye="0 0 1" fov="5"', mesh('shape="torus" rotation="90 0 0"')],
    ['does not follow', 'time="20"', mesh('position="0 -4.9*t^2 0"')],
  ])
    it(`says "${words}" for ${camera} ${content.replace(/blob:[^"]*/, '')}`, async () => {
      const scene = await still(content, camera);
      const { message } = expectProblem(scene, 'nothing-in-view');
      expect(message).to.include(words);
      expect(noteOf(scene)).to.include(words);
      for (const name of ['eye', 'target', 'near', 'far', 'fov']) scene.removeAttribute(name);
      scene.innerHTML = mesh();
      await scene.ready;
      expect([scene.problems, noteOf(scene)]).to.eql([[], '']);
    });

  for (const [name, camera, content] of [
    ['a wall of one colour', FRONT, mesh('shape="plane" scale="99" shading="unlit"')],
    ['one point', FRONT, mesh('mode="points" vertices="0 0 0" point-size="1"')],
    ['a level line', FRONT, mesh('mode="lines" vertices="-1 0 0 1 0 0"')],
    ['one copy in a thousand', FRONT, mesh('count="1000" position="99*(i-777) 0 0"')],
    ['a mesh that will grow', '', mesh('scale="min(t, 1)"')],
    ['a sheet that will turn', FRONT, mesh('shape="plane" side="back" rotation="0 30*t 0"')],
    ['a camera that will turn', 'eye="0 0 5" direction="sin(t) 0 cos(t)"', mesh()],
  ])
    it(`is not ${name}`, async () => {
      const scene = await still(content, camera);
      expect([scene.problems, noteOf(scene)]).to.eql([[], '']);
      await seek(scene, 3.2);
      expect(countPixels(scene)).to.be.above(0);
    });

  it('tells a reader who has zoomed into a gap the way back, and blames no markup', async () => {
    const scene = await still(mesh('count="2" position="8*i - 4, 0, 0"'), 'controls');
    await key(scene, '+', 20);
    await scene.ready;
    expect([scene.problems, noteOf(scene)]).to.eql([
      [],
      'Nothing is in view. Double-click, or press Home, to reset.',
    ]);
    await key(scene, 'Home');
    await scene.ready;
    expect([noteOf(scene), countPixels(scene) > 0]).to.eql(['', true]);
  });

  it("blames the markup for an input's first value, and not for the reader's", async () => {
    const page = (value) =>
      mountAll(
        `<input name="x${value}" value="${value}"><gl-scene ${FRONT}>${mesh(`position="x${value} 0 0"`)}</gl-scene>`,
      );
    expectProblem((await page(99)).lastChild, 'nothing-in-view');
    const [input, scene] = (await page(0)).children;
    input.value = 99;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await scene.ready;
    expect([scene.problems, noteOf(scene)]).to.eql([
      [],
      'Nothing is in view. The meshes are outside the angle of view.',
    ]);
  });

  it('has no note when the scene is quiet, shows an error, or shows a sky', async () => {
    const away = 'eye="0 0 5" target="0 0 9"';
    const scenes = [await still(mesh(), `${away} quiet`), await still(mesh(), `${away} skybox="sky"`)];
    expectProblem(scenes[0], 'nothing-in-view');
    scenes.push(await still(mesh(), `${away} fov="0"`));
    expectProblem(scenes[2], 'bad-camera');
    for (const scene of scenes)
      expect([noteOf(scene), expectProblem(scene, 'nothing-in-view').level]).to.eql(['', 'warning']);
  });

  it('is not looked for in the pixels of a steady motion', async () => {
    // The wall is too large to pass at a glance, and the speck has another reason in every frame.
    const content = mesh('shape="plane" scale="99"') + mesh('scale="1e-4" position="9*sin(99*t) 0 9*cos(t)"');
    const scene = await still(content, FRONT);
    const { prototype } = CanvasRenderingContext2D;
    const { getImageData } = prototype;
    let [reads, now] = [0, performance.now()];
    prototype.getImageData = function (...area) {
      reads++;
      return getImageData.apply(this, area);
    };
    performance.now = () => now;
    try {
      scene.paused = false;
      for (let frame = 0; frame < 12; frame++, now += 1000)
        await new Promise((resolve) => scene.addEventListener('gl-frame', resolve, { once: true }));
    } finally {
      prototype.getImageData = getImageData;
      delete performance.now;
    }
    expect(reads).to.equal(0);
  });

  it('is explained on a view', async () => {
    const page = await mountAll(
      `<gl-scene id="s">${mesh()}</gl-scene><gl-view for="s" eye="0 0 5" target="0 0 9"></gl-view>`,
    );
    const [scene, view] = page.children;
    expectProblem(scene, 'nothing-in-view');
    expect([noteOf(scene), noteOf(view).includes('behind the camera')]).to.eql(['', true]);
  });
});
