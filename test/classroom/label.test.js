import { useManualClock } from '../stage/watch.js';
import { allowProblems, expect, mount } from '../support/index.js';
import { expectNear, FLAT, pixelOf } from './support.js';

function middleOf(label) {
  const { x, y, width, height } = label.getBoundingClientRect();
  const scene = label.closest('gl-scene').getBoundingClientRect();
  return [x + width / 2 - scene.x, y + height / 2 - scene.y];
}

const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });

describe('<gl-label>', () => {
  it('takes no room from the moment that it is removed', async () => {
    const plain = await mount('<gl-scene><gl-mesh></gl-mesh></gl-scene>');
    const scene = await mount(
      '<gl-scene><gl-mesh></gl-mesh><gl-label position="0 3 0">A</gl-label></gl-scene>',
    );
    scene.lastChild.remove();
    expect(scene.camera).to.eql(plain.camera);
  });

  it('is centred on its point, through groups and time, and hides stray text', async () => {
    const scene = await mount(
      `<gl-scene ${FLAT} paused><p>stray</p><gl-group rotation="0 0 90*t"><gl-label position="1 0 0"><b>x</b></gl-label></gl-group></gl-scene>`,
    );
    const label = scene.querySelector('gl-label');
    expectNear(middleOf(label), pixelOf(1, 0), 0.5);
    scene.time = 1;
    await scene.ready;
    expectNear(middleOf(label), pixelOf(0, 1), 0.5);
    expect([isSeen(label.firstChild), isSeen(scene.firstChild), scene.offsetHeight]).to.eql([
      true,
      false,
      200,
    ]);
  });

  it('has a layer of its own only while it moves', async () => {
    const scene = await mount(`<gl-scene ${FLAT} paused><gl-label position="t 0 0">x</gl-label></gl-scene>`);
    const { setTimeout } = window;
    let rest;
    window.setTimeout = (run, delay) => (delay ? ((rest = run), -1) : setTimeout(run));
    try {
      for (const time of [0.1, 0.2]) await Object.assign(scene, { time }).ready;
    } finally {
      window.setTimeout = setTimeout;
    }
    const style = getComputedStyle(scene.firstChild);
    expect(style.willChange).to.equal('translate');
    rest();
    expect(style.willChange).to.equal('auto');
  });

  it('is dimmed behind a mesh but not on it, and hidden behind the eye or by its group', async () => {
    const labels = [-1, 0.5, 2, 9].map((z) => `<gl-label position="0 0 ${z}">a</gl-label>`).join('');
    const scene = await mount(
      `<gl-scene eye="0 0 5"><gl-mesh></gl-mesh>${labels}<gl-group hidden><gl-label>a</gl-label></gl-group></gl-scene>`,
    );
    const looks = [...scene.querySelectorAll('gl-label')].map(
      (label) => isSeen(label) && +getComputedStyle(label).opacity,
    );
    expect(looks).to.eql([0.35, 1, 1, false, false]);
  });

  const opacityAt = async (position, meshes) => {
    const scene = await mount(
      `<gl-scene width="60" height="60" eye="0 0 8">${meshes}<gl-label position="${position}">a</gl-label></gl-scene>`,
    );
    return +getComputedStyle(scene.lastChild).opacity;
  };
  const BALL = '<gl-mesh shape="sphere"></gl-mesh>';
  const ARROW = '<gl-arrow to="0 0 -2"></gl-arrow>';
  const ROD = '<gl-mesh shape="cylinder" from="0 0 0" to="0 0 2" radius="0.1"></gl-mesh>';

  for (const [name, position, meshes] of [
    ['at the middle of a ball', '0 0 0', BALL],
    ['off the middle of a box', '0.2 0.1 -0.3', '<gl-mesh rotation="10 20 30"></gl-mesh>'],
    ['in one of many copies', '2 0 0', '<gl-mesh shape="sphere" count="3" position="2*i-2 0 0"></gl-mesh>'],
    ['in a ball with a rod', '0 0 0', BALL + ROD],
    ['at the tip of an arrow', '0 0 -2', ARROW],
    ['just past the tip of an arrow', '0 0 -2.3', ARROW],
    ['on the shaft of an arrow', '0 0 0', '<gl-arrow from="-1 0 0" to="1 0 0" radius="0.1"></gl-arrow>'],
  ])
    it(`is not dimmed ${name}`, async () => expect(await opacityAt(position, meshes)).to.equal(1));

  for (const [name, position, meshes] of [
    ['on the far side of a globe', '0 0 -0.49', BALL],
    ['in a ball behind another', '0 0 0', `${BALL}<gl-mesh shape="sphere" position="0 0 2"></gl-mesh>`],
    ['in a ball in a closed box', '0 0 0', `${BALL}<gl-mesh scale="3"></gl-mesh>`],
    ['just behind a sheet', '0 0 -0.1', '<gl-mesh shape="plane"></gl-mesh>'],
    ['far behind an arrow', '0 0 -4', ARROW],
  ])
    it(`is dimmed ${name}`, async () => expect(await opacityAt(position, meshes)).to.equal(0.35));

  it('stands in its own place when an unclosed label swallowed it', async () => {
    const scene = await mount(
      `<gl-scene ${FLAT}><gl-label position="1 0 0">one<gl-label position="-1 1 0">two</gl-label></gl-label></gl-scene>`,
    );
    allowProblems();
    expectNear(middleOf(scene.querySelector('gl-label gl-label')), pixelOf(-1, 1), 1);
  });
});

describe('a <gl-label> that a script moves in every frame', () => {
  const step = useManualClock();

  /** Moves a label to each z in turn, while every cast seems slow. Returns what runs once it is at rest. */
  function hurry(label, depths) {
    const [{ now }, { setTimeout }] = [performance, window];
    let [spent, rest] = [0];
    performance.now = () => now() + (spent += 50);
    window.setTimeout = (run, delay) => (delay ? ((rest = run), -1) : setTimeout(run));
    try {
      for (const z of depths) {
        label.position = [0, 0, z];
        step(16);
      }
    } finally {
      window.setTimeout = setTimeout;
    }
    return rest;
  }

  it('puts off slow casts, and is dimmed rightly once at rest', async () => {
    const scene = await mount(
      '<gl-scene eye="0 0 5"><gl-label position="0 0 2">a</gl-label><gl-mesh></gl-mesh></gl-scene>',
    );
    const label = scene.firstChild;
    const rest = hurry(label, [2.1, 2.2, 2.3, 2.4, 2.5, -2]);
    expect(getComputedStyle(label).opacity).to.equal('1');
    rest();
    expect(getComputedStyle(label).opacity).to.equal('0.35');
  });

  it('loses no change to its groups that comes as it settles', async () => {
    const scene = await mount(
      '<gl-scene eye="0 0 5"><gl-group><gl-group><gl-label>a</gl-label><gl-mesh></gl-mesh></gl-group></gl-group></gl-scene>',
    );
    const rest = hurry(scene.querySelector('gl-label'), [2.1, 2.2, 2.3, 2.4, 2.5, -2]);
    scene.firstChild.position = '1 0 0';
    rest();
    scene.firstChild.position = '2 0 0';
    expect(scene.querySelector('gl-mesh').bounds.max).to.eql([2.5, 0.5, 0.5]);
  });
});
