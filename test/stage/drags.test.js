// Who gets a drag: the camera, a mesh, or the page around the scene.
import { click, drag, expect, hover, mount } from '../support/index.js';

const PRESS = 'pointerdown pointermove pointerup pointercancel mousedown mousemove mouseup click dragstart';
const sceneIn = (open, close, mesh = '') =>
  mount(
    `${open}<gl-scene width="200" height="100" eye="0 0 5" controls><gl-mesh scale="9 9 1" ${mesh}></gl-mesh></gl-scene>${close}`,
  );
const hasTurned = (scene) => scene.camera.eye[0] !== 0;

/** What an element hears from now on, apart from moves with no button down. */
function heardOn(element) {
  const heard = [];
  for (const type of PRESS.split(' '))
    element.addEventListener(type, (event) => {
      if (event.buttons || !type.endsWith('move')) heard.push(`${type} ${event.clientX}`);
    });
  return heard;
}

describe('a drag that orbits', () => {
  afterEach(() => history.replaceState(null, '', location.pathname + location.search));

  for (const [open, close] of [
    ['<div>', '</div>'],
    ['<div draggable="true">', '</div>'],
    ['<a href="#away">', '</a>'],
  ])
    it(`does not reach ${open}, and is not cut short by it`, async () => {
      const scene = await sceneIn(open, close);
      const heard = heardOn(scene.parentNode);
      await drag(scene, [50, 0]);
      expect([heard, location.hash]).to.eql([[], '']);
      expect(scene.camera.eye[0]).to.be.closeTo(-5, 1e-6);
    });

  it('leaves a click to a link around the scene', async () => {
    const scene = await sceneIn('<a href="#away">', '</a>');
    await drag(scene, [50, 0]);
    await click(scene);
    expect(location.hash).to.equal('#away');
  });

  it('ends where it began for a page that heard of it from a mesh', async () => {
    const scene = await sceneIn('<div>', '</div>', 'onclick=""');
    const heard = heardOn(scene.parentNode);
    await drag(scene, [50, 0]);
    const types = ['pointerdown', 'mousedown', 'pointercancel', 'pointerup', 'mouseup'];
    expect(heard).to.eql(types.map((type) => `${type} 100`));
    expect(hasTurned(scene)).to.equal(true);
  });

  it('is not stopped by a carousel that prevents every default', async () => {
    const scene = await sceneIn('<div onpointerdown="event.preventDefault()">', '</div>', 'onclick=""');
    await drag(scene, [50, 0]);
    expect(hasTurned(scene)).to.equal(true);
  });
});

describe('a drag that does not orbit', () => {
  it('reaches the page when it starts beside the scene', async () => {
    const scene = await sceneIn('<div style="padding-right:100px">', '</div>');
    await click(scene);
    const heard = heardOn(scene.parentNode);
    await drag(scene, [-100, 0], { at: [250, 50] });
    expect(heard).to.include.members(['mousemove 150', 'mouseup 150']);
    expect(hasTurned(scene)).to.equal(false);
  });

  it('goes to a mesh that prevents the default of pointerdown', async () => {
    const scene = await sceneIn('', '', 'onpointerdown="event.preventDefault()"');
    await hover(scene);
    const heard = heardOn(scene.firstChild);
    await drag(scene, [40, 0]);
    expect(heard.slice(0, 4)).to.eql([
      'pointerdown 100',
      'pointermove 120',
      'pointermove 140',
      'pointerup 140',
    ]);
    expect(hasTurned(scene)).to.equal(false);
    scene.firstChild.onpointerdown = null;
    await drag(scene, [40, 0]);
    expect(hasTurned(scene)).to.equal(true);
  });
});
