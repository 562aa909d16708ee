import { endLinks, events, holdLinks, stopHolding } from './slow-linker.js';
import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  FRONT,
  front,
  GREEN,
  insert,
  mount,
  mountAll,
  paints,
  pixelAt,
  plane,
  readPixels,
  ready,
  RED,
  shader,
  unmountAll,
} from '../shaders/support.js';
import { activity, counts, frames, IDLE, imageUrl, loseContext, record, wall } from '../stage/watch.js';

const INVERT = shader(
  {
    fragment:
      'uniform sampler2D picture; void main() { gl_FragColor = vec4(1. - texture2D(picture, vUv).rgb, 1); }',
  },
  'as="effect"',
);
const BALL_ON_FLOOR = `<gl-light shadow position="1 2 1"></gl-light><gl-mesh shape="sphere" shading="pbr"></gl-mesh>
  <gl-mesh shape="plane" rotation="-90 0 0" position="0 -0.5 0" scale="40"></gl-mesh>`;
const scene = (content, more = '') =>
  `<gl-scene width="80" height="60" resolution="1" eye="1 2 3" ${more}>${content}</gl-scene>`;
const count = (kind) => events.filter((event) => event === kind).length;

/** Lets frames pass until a link has been started. Subjects may have to load first. */
async function untilStarted() {
  while (!count('started')) await frames(1);
  await frames(2);
}

/** With no scene on the page, no program is kept. */
async function forgetPrograms() {
  unmountAll();
  await Promise.resolve();
}

describe('programs that link in the background', () => {
  beforeEach(forgetPrograms);
  afterEach(stopHolding);

  // Each of these keeps something that it has drawn, which must not be of a frame that lacked a program.
  for (const [name, html] of Object.entries({
    'shadows and helpers': scene(BALL_ON_FLOOR, 'show="axes"'),
    'an environment': scene(
      '<gl-mesh shape="sphere" shading="pbr"></gl-mesh>',
      `environment="${imageUrl('teal')}" skybox`,
    ),
    'effects and own shaders': scene(plane(paints('vec4(1, 0, 0, 1)')) + INVERT, 'effects="blur vignette"'),
    'see-through meshes that cross': scene(
      plane('', 'color="red" opacity="0.5"') + plane('', 'color="blue" opacity="0.5" rotation="0 90 0"'),
    ),
    'another scene as a texture':
      scene(plane('<gl-texture src="#inner"></gl-texture>')) +
      scene('<gl-mesh shading="normals"></gl-mesh>', 'id="inner" hidden'),
  }))
    it(`all start together, stall nothing, and end in the right picture: ${name}`, async () => {
      const expected = readPixels(await mount(html));
      await forgetPrograms();
      holdLinks();
      const element = insert(html).firstChild;
      const drawn = record(element, 'gl-frame');
      let isReady = false;
      const whenReady = element.ready.then(() => (isReady = true));
      await untilStarted();
      expect(count('started')).to.be.above(0);
      expect(events.lastIndexOf('started')).to.be.below(events.indexOf('asked'));
      expect([isReady, drawn.length, countPixels(element)]).to.deep.equal([false, 0, 0]);
      stopHolding();
      await whenReady;
      expectSamePixels(element, expected);
      expect(count('stalled')).to.equal(0);
    });

  it('leave the last picture up and its textures loaded, while other scenes go on', async () => {
    const { children } = await mountAll(
      `<gl-scene ${FRONT}>${plane(`<gl-texture src="${imageUrl('red')}"></gl-texture>`, 'shading="unlit"')}</gl-scene>
       <gl-scene ${FRONT}>${wall('red')}</gl-scene>`,
    );
    const [waiting, other] = children;
    const before = readPixels(waiting);
    const { uploads } = counts;
    holdLinks();
    waiting.background = 'blue';
    waiting.insertAdjacentHTML(
      'afterbegin',
      '<gl-mesh shading="toon" position="0.8 0 0" scale="0.2"></gl-mesh>',
    );
    other.firstChild.color = 'lime';
    await untilStarted();
    expectSamePixels(waiting, before);
    expectColor(pixelAt(other), GREEN);
    expect(await activity()).to.deep.equal(IDLE);
    const drawn = new Promise((resolve) => waiting.addEventListener('gl-frame', resolve));
    endLinks();
    await drawn;
    expectColor(pixelAt(waiting, 0, 0), [0, 0, 255, 255]);
    expect(counts.uploads).to.equal(uploads);
  });

  it('are kept for a scene off the screen, however many they are', async () => {
    const many = Array.from({ length: 36 }, (_, k) => plane(paints(`vec4(1, 0, ${k}e-9, 1)`))).join('');
    const moving = await front('<gl-mesh rotation="0 t 0"></gl-mesh>');
    holdLinks();
    const element = insert(
      `<div style="height:5000px"></div><gl-scene ${FRONT}>${many}</gl-scene>`,
    ).lastChild;
    const whenReady = element.ready;
    await untilStarted();
    moving.remove();
    await frames(1);
    stopHolding();
    await whenReady;
    expect(count('started')).to.equal(36);
    expectColor(pixelAt(element), RED);
  });

  it('hold back a probe, and a compile error, until they are known', async () => {
    holdLinks();
    const page =
      insert(`<gl-scene id="probed" ${FRONT}>${wall('red', 'id="wall"')}${plane(paints('nothing'))}</gl-scene>
      <gl-probe for="wall" point="0 0 0"></gl-probe>`);
    let isReady = false;
    page.lastChild.ready.then(() => (isReady = true));
    await untilStarted();
    expect(isReady).to.equal(false);
    stopHolding();
    await ready(page);
    expectProblem(page.firstChild, 'shader-compile');
  });

  it('are waited for by a snapshot and by printing', async () => {
    const [hidden, shown] = (
      await mountAll(`<gl-scene hidden ${FRONT}>${wall('lime')}</gl-scene><gl-scene ${FRONT}></gl-scene>`)
    ).children;
    holdLinks();
    expectColor(pixelAt(readPixels(await createImageBitmap(await hidden.toBlob()))), GREEN);
    shown.innerHTML = '<gl-mesh shading="normals"></gl-mesh>';
    await frames();
    expect(countPixels(shown)).to.equal(0);
    dispatchEvent(new Event('beforeprint'));
    dispatchEvent(new Event('afterprint'));
    expectColor(pixelAt(shown), [127.5, 127.5, 255, 255]);
  });

  it('start again if the context is lost meanwhile', async () => {
    holdLinks();
    const element = insert(`<gl-scene ${FRONT}>${wall('red')}</gl-scene>`).firstChild;
    await untilStarted();
    await loseContext();
    stopHolding();
    await element.ready;
    expectColor(pixelAt(element), RED);
  });

  it('are all started by the first picture, so that no orbit or zoom needs another', async () => {
    const element = await mount(
      scene(
        `${BALL_ON_FLOOR}<gl-mesh shading="toon" position="0 0 15"></gl-mesh><gl-mesh shading="uv" position="15 0 0"></gl-mesh>`,
        'show="axes grid"',
      ),
    );
    events.length = 0;
    for (const eye of ['0 1 -3', '-3 1 0', '0 -3 1', '0.3 0.3 0.8', '30 30 30', '300 300 300']) {
      element.eye = eye;
      await element.ready;
    }
    expect(count('started')).to.equal(0);
  });
});
