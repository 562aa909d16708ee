import 'axe-core/axe.min.js';
import {
  allowProblems,
  click,
  expect,
  expectProblem,
  insert,
  mount,
  mountAll,
  press,
} from '../support/index.js';
import { codesOf, consoleDuring, mountScene, noticeOf, sceneOf } from './scenes.js';

const BAD = '<gl-mesh shape="shpere"></gl-mesh>';
const MANY =
  '<gl-mesh shape="a" color="b" position="c" scale="d" rotation="h" opacity="f" side="g"></gl-mesh>';
const buttonOf = (scene, name) =>
  [...noticeOf(scene).querySelectorAll('button')].find(
    (button) => (button.ariaLabel ?? button.textContent) === name,
  );

describe('problems', () => {
  it('come as one event, an entry and one plain console line, and leave when mended', async () => {
    const page = insert(sceneOf('<gl-mesh position="100%c 2"></gl-mesh>'));
    const scene = page.firstChild;
    const events = [];
    page.addEventListener('gl-problem', ({ detail }) => events.push(detail));
    const calls = await consoleDuring(async () => {
      await scene.ready;
      scene.firstChild.color = 'red';
      page.append(scene);
      await scene.ready;
    });
    expectProblem(scene, scene.problems[0].code);
    expect(events).to.eql(scene.problems);
    expect(calls).to.eql([['error', events[0].message]]);
    expect(events[0].message).to.match(/^<gl-mesh> position="100%c 2": /);
    scene.firstChild.position = [0, 0, 0];
    expect(scene.problems).to.eql([]);
    expect(noticeOf(scene).checkVisibility()).to.equal(false);
  });

  for (const [name, tag] of Object.entries({
    value: () => BAD,
    'value, on tags with ids': (k) => `<gl-mesh id="m${k}" position="${k} 0"></gl-mesh>`,
    attribute: () => '<gl-mesh postion="1 2 3"></gl-mesh>',
    tag: () => '<gl-mseh></gl-mseh>',
  }))
    it(`give one message with a count for 5,000 copies of a wrong ${name}`, async () => {
      let scene;
      const html = Array.from({ length: 5000 }, (_, k) => tag(k)).join('');
      const calls = await consoleDuring(async () => (scene = await mountScene(html)));
      expect(scene.problems).to.have.length(1);
      expect(expectProblem(scene, scene.problems[0].code).message).to.include('5,000 tags');
      expect(calls).to.have.length(1);
    });

  it('are said once on the console for many scenes, and shown on each', async () => {
    let page;
    expect(await consoleDuring(async () => (page = await mountAll(sceneOf(BAD).repeat(3))))).to.have.length(
      1,
    );
    for (const scene of page.children)
      expect(noticeOf(scene).textContent).to.include(expectProblem(scene, 'unknown-keyword').message);
  });

  it('show no notice for a warning, or on a quiet scene', async () => {
    allowProblems('unused-attribute', 'unknown-keyword');
    let page;
    const calls = await consoleDuring(
      async () => (page = await mountAll(sceneOf('<gl-mesh banana></gl-mesh>') + sceneOf(BAD, 'quiet'))),
    );
    expect(calls.map(([level]) => level)).to.have.members(['warn', 'error']);
    for (const scene of page.children) expect(noticeOf(scene).checkVisibility()).to.equal(false);
  });

  it('survive a value that cannot be made text', async () => {
    const scene = await mountScene('<gl-mesh></gl-mesh>');
    scene.firstChild.position = Object.create(null);
    await scene.ready;
    expect(expectProblem(scene, scene.problems[0].code).message).to.include('position=');
  });
});

describe('the notice', () => {
  beforeEach(() => allowProblems('unknown-keyword', 'unknown-name'));

  for (const [width, height] of [
    [120, 90],
    [200, 150],
    [480, 360],
    [700, 100],
  ])
    it(`covers at most two fifths of a ${width} × ${height} scene, and opens in full`, async () => {
      const scene = await mount(`<gl-scene width="${width}" height="${height}">${MANY}</gl-scene>`);
      const notice = noticeOf(scene);
      expect(notice.offsetHeight).to.be.within(24, 0.4 * height);
      expect(notice.offsetWidth).to.be.below(width);
      await click(buttonOf(scene, width < 180 ? 'Error…' : 'More'));
      const text = notice.firstChild;
      expect(text.scrollHeight).to.equal(text.clientHeight);
      expect(notice.offsetWidth).to.be.above(400);
      expect(text.textContent).to.include(scene.problems[4].message).and.include('2 more');
      await press('Escape');
      expect(notice.matches(':popover-open')).to.equal(false);
    });

  it('is an alert that axe accepts, and is left alone while nothing in it changes', async () => {
    const scene = await mount(`<gl-scene alt="A cube">${MANY}</gl-scene>`);
    const notice = noticeOf(scene);
    expect(notice.role).to.equal('alert');
    expect((await window.axe.run(scene)).violations.map(({ id }) => id)).to.eql([]);
    const text = notice.firstChild;
    scene.firstChild.setAttribute('side', 'g');
    await scene.ready;
    expect(notice.firstChild).to.equal(text);
  });

  it('stays dismissed until there is a new error', async () => {
    const scene = await mount(`<gl-scene>${BAD}</gl-scene>`);
    await click(buttonOf(scene, 'Dismiss'));
    scene.insertAdjacentHTML('beforeend', BAD);
    await scene.ready;
    expect(noticeOf(scene).checkVisibility()).to.equal(false);
    expect(codesOf(scene)).to.eql(['unknown-keyword']);
    scene.firstChild.color = 'gren';
    await scene.ready;
    expect(noticeOf(scene).innerText).to.include('gren');
  });
});

describe('text stays text', () => {
  const MARKUP = '<img src=x>&amp;';
  const escaped = MARKUP.replaceAll('&', '&amp;');
  const clips = { asset: { version: '2.0' }, scenes: [{ nodes: [] }] };

  for (const [place, html, shown = MARKUP] of [
    ['a value', `<gl-mesh shape="${escaped}"></gl-mesh>`],
    ['an id', `<gl-mesh id="${escaped}" postion="1"></gl-mesh>`],
    ['a URL', `<gl-mesh><gl-texture src="${escaped}.png"></gl-texture></gl-mesh>`],
    ['an attribute name', '<gl-mesh <img="1"></gl-mesh>', '<img'],
    ["an input's value", `<gl-mesh scale="size"></gl-mesh><input name="size" value="${escaped}">`],
    [
      'a model',
      `<gl-mesh src="data:,${encodeURIComponent(JSON.stringify({ ...clips, extensionsRequired: [MARKUP] }))}"></gl-mesh>`,
    ],
    [
      'a clip name',
      `<gl-mesh src="data:,${encodeURIComponent('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')}" animation="${escaped}"></gl-mesh>`,
    ],
    [
      'a shader log',
      `<gl-mesh><gl-shader><script type="x-shader/x-fragment">void main() { <img src=x> }</script></gl-shader></gl-mesh>`,
      '<img src=x>',
    ],
  ])
    it(`in ${place}`, async () => {
      allowProblems();
      const scene = await mountScene(html + '<gl-mesh side="x"></gl-mesh>');
      expect(scene.problems.map(({ message }) => message).join()).to.include(shown);
      for (const { level, message } of scene.problems)
        if (level === 'error') expect(noticeOf(scene).textContent).to.include(message);
      expect(scene.shadowRoot.querySelector('img')).to.equal(null);
    });

  it("in a slider's label", async () => {
    const slider = await mount(`<gl-slider name="a" label="${escaped}"></gl-slider>`);
    expect(slider.shadowRoot.textContent).to.include(MARKUP);
    expect(slider.shadowRoot.querySelector('img')).to.equal(null);
  });
});
