import { bearing, expectNear, fovOf, orbit, withReducedMotion, zoom } from '../camera/gestures.js';
import { key, place, RED } from '../camera/support.js';
import { part, useManualClock } from '../stage/watch.js';
import {
  allowProblems,
  expect,
  expectProblem,
  expectSamePixels,
  mountAll,
  press,
  readPixels,
  ready,
} from '../support/index.js';

const SCENE = (attributes = 'eye="0 0 5"', inside = `<gl-mesh ${RED}></gl-mesh>`) =>
  `<gl-scene width="160" height="120" controls ${attributes}>${inside}</gl-scene>`;

async function tour(html) {
  const page = await mountAll(html);
  const [scene, steps] = ['gl-scene', 'gl-steps'].map((name) => page.querySelector(name));
  return { page, scene, steps, input: (name) => page.querySelector(`[name=${name}]`) };
}

const shownCaptions = (steps) =>
  [...steps.querySelectorAll('gl-step')]
    .filter((step) => step.getClientRects().length && getComputedStyle(step).visibility === 'visible')
    .map(({ textContent }) => textContent);

const TOUR = `<gl-slider name="a" max="10" value="1"></gl-slider>
  <gl-steps name="step">
    <gl-step id="one">One</gl-step>
    <gl-step id="two" eye="20 0 0" fov="30" set="a: 9" duration="2">Two</gl-step>
    <gl-step id="three" target="0 0.5 0">Three</gl-step>
  </gl-steps><gl-output value="step + 1"></gl-output>`;

describe('steps', () => {
  const step = useManualClock();

  for (const [kind, markup, script] of [
    ['a hidden input', 'type="hidden"', () => {}],
    ['an input that a framework controls', '', ({ target }) => target.setAttribute('value', target.value)],
  ])
    it(`give ${kind} its first value back, though its attribute follows its value`, async () => {
      const { page, steps, input } = await tour(`<input name="a" value="1" ${markup}>
        <gl-steps><gl-step duration="0"></gl-step><gl-step set="a: 9" duration="0"></gl-step></gl-steps>`);
      input('a').addEventListener('input', script);
      for (const [index, value] of [1, 0, 1, 0].map((each) => [each, each ? '9' : '1'])) {
        steps.value = index;
        await ready(page);
        expect(input('a').value).to.equal(value);
      }
    });

  it('leave the inputs as the next step has them, when the page goes on to it as one arrives', async () => {
    const { steps, input } = await tour(`<input name="a" value="0"><input name="b" value="0"><gl-steps>
      <gl-step></gl-step><gl-step set="a: 1; b: 1"></gl-step><gl-step set="b: 2" duration="0"></gl-step></gl-steps>`);
    input('a').addEventListener('change', () => (steps.value = 2));
    steps.value = 1;
    step(1500);
    expect([input('a').value, input('b').value]).to.eql(['1', '2']);
  });

  it('show one caption at a time in a box of one height, and go by their buttons', async () => {
    const { page, steps } = await tour(SCENE() + TOUR.replace('Two', 'Two<br><br>'));
    const heard = [];
    for (const type of ['input', 'change'])
      steps.addEventListener(type, () => heard.push(`${type} ${steps.value}`));
    const { offsetHeight } = steps;
    const state = async () => {
      await ready(page);
      return [
        shownCaptions(steps),
        part(steps, 'count').textContent,
        page.lastChild.shadowRoot.textContent.slice(-1),
      ];
    };
    part(steps, 'previous').click();
    expect(await state()).to.eql([['One'], '1 / 3', '1']);
    for (let times = 3; times--;) part(steps, 'next').click();
    expect(await state()).to.eql([['Three'], '3 / 3', '3']);
    expect(heard).to.eql(['input 1', 'change 1', 'input 2', 'change 2']);
    expect([steps.offsetHeight, steps.querySelector('[aria-current=step]').id]).to.eql([
      offsetHeight,
      'three',
    ]);
    expect(steps.shadowRoot.querySelector('[role=status]').textContent).to.equal('Step 3 of 3. Three');
    expect(part(steps, 'next').getAttribute('aria-disabled')).to.equal('true');
  });

  it('ease the camera round the target, and the numbers, from wherever the reader left them', async () => {
    const { scene, steps, input } = await tour(SCENE() + TOUR);
    await orbit(scene, -30, 30);
    input('a').value = 5;
    steps.value = 1;
    const state = () => [...bearing(scene), Math.tan((fovOf(scene) * Math.PI) / 360), input('a').value];
    const [wide, narrow] = [Math.PI / 8, Math.PI / 12].map(Math.tan);
    for (const [ms, share] of [
      [0, 0],
      [500, 5 / 32],
      [500, 0.5],
      [1000, 1],
    ]) {
      step(ms);
      expectNear(state(), [
        -30 + 120 * share,
        30 - 30 * share,
        5 * 4 ** share,
        wide * (narrow / wide) ** share,
        5 + 4 * share,
      ]);
    }
    expect(scene.camera.eye).to.eql([20, 0, 0]);
    await orbit(scene, 30);
    await key(scene, 'Home');
    expect(scene.camera.eye).to.eql([20, 0, 0]);
  });

  it("ease from the reader's orbit where the scene's eye is the input that they move", async () => {
    const { scene, steps } = await tour(`${SCENE('eye="E"')}<gl-let name="E" value="0 0 5"></gl-let>
      <gl-steps><gl-step></gl-step><gl-step set="E: 0 0 9"></gl-step></gl-steps>`);
    await orbit(scene, 90);
    steps.value = 1;
    step(500);
    expectNear(bearing(scene), [45, 0, Math.sqrt(5 * 7)]);
    step(500);
    expect(scene.camera.eye).to.eql([0, 0, 9]);
  });

  it('jump with reduced motion', () =>
    withReducedMotion(async () => {
      const { scene, steps, input } = await tour(SCENE() + TOUR);
      steps.value = 1;
      expect([scene.camera.eye, input('a').value]).to.eql([[20, 0, 0], 9]);
    }));

  it('leave an input to a reader who takes it on its way', async () => {
    const { steps, input } = await tour(SCENE() + TOUR);
    steps.value = 1;
    step(500);
    const thumb = Object.assign(part(input('a'), 'input'), { value: 3 });
    thumb.dispatchEvent(new Event('input'));
    step(2000);
    expect(input('a').value).to.equal(3);
  });

  const INPUTS = `<input name="r" type="range" max="4" step="any" value="1"><input name="c" type="checkbox" checked>
    <select name="s"><option>cube<option selected>sphere<option>cone</select>
    <input type="radio" name="o" value="red" checked><input type="radio" name="o" value="blue">
    <gl-let name="f(x)" value="x"></gl-let><gl-let name="P" value="0 0 0"></gl-let>`;
  const CONTENT = `<gl-mesh shape="s" scale="r" color="o" position="P"></gl-mesh><gl-mesh visible="c" position="f(2) 0 0"></gl-mesh>
    <gl-mesh visible="step == 2" position="0 3 0"></gl-mesh><gl-handle name="H" value="1 1"></gl-handle>`;
  const STEPS = `<gl-step></gl-step>
    <gl-step fov="20" set="r: pi/2; s: cone; P: 0 -2 1"></gl-step>
    <gl-step target="0 1 0" set="c: off; o: blue; H: 2 0 0;"></gl-step>
    <gl-step eye="9 12 27" set="f(x): -x^2; c: on; r: 3"></gl-step>`;

  it('give the same picture by any route, and as when opened there', async () => {
    const open = (value) =>
      tour(`${SCENE('', CONTENT)}${INPUTS}<gl-steps name="step" value="${value}">${STEPS}</gl-steps>`);
    const stateOf = ({ scene, page, input }) => ({
      picture: readPixels(scene),
      facts: [
        place(scene),
        input('r').value,
        input('c').checked,
        input('s').value,
        page.querySelector('[name=o]:checked').value,
        input('H').value,
      ],
    });
    const fresh = [];
    for (const index of [0, 1, 2, 3]) {
      const opened = await open(index);
      fresh.push(stateOf(opened));
      opened.page.remove();
    }
    expect(fresh[2].facts.slice(2)).to.eql([false, 'cone', 'blue', [2, 0, 0]]);
    expect(+fresh[2].facts[1]).to.be.closeTo(Math.PI / 2, 1e-6);
    const walked = await open(0);
    const { scene, steps, page, input } = walked;
    for (const index of [3, 1, 0, 2, 2, 3, 0, 1, 2, 1]) {
      await orbit(scene, 40, 10);
      await zoom(scene, 2);
      input('r').value = 0.3;
      steps.value = 3 - index;
      step(300);
      steps.value = index;
      step(1000);
      await ready(page);
      expect(stateOf(walked).facts).to.eql(fresh[index].facts);
      expectSamePixels(scene, fresh[index].picture);
    }
  });

  it('tell the page of the inputs that they move', async () => {
    const { page, steps } = await tour(
      `<input name="a" value="0"><gl-steps><gl-step></gl-step><gl-step set="a: 8"></gl-step></gl-steps>`,
    );
    const heard = [];
    for (const type of ['input', 'change'])
      page.addEventListener(type, ({ target }) => heard.push(`${type} ${target.value}`));
    steps.value = 1;
    for (let times = 3; times--;) step(500);
    expect(heard).to.eql(['input 0', 'input 4', 'input 8', 'change 8']);
  });

  it('follow an input in value, edits, and their own removal', async () => {
    const { page, scene, steps, input } = await tour(
      `${SCENE('eye="0 0 5" direction="0 0 -1"')}<gl-slider name="k" max="9" value="2"></gl-slider>${TOUR.replace('name="step"', 'name="step" value="k"')}`,
    );
    expect(place(scene)).to.eql([20, 0, 0, 0, 0.5, 0]);
    input('k').value = 1;
    step(2000);
    steps.children[1].eye = '0 0 7';
    await ready(page);
    expect(place(scene)).to.eql([0, 0, 7, 0, 0, 0]);
    input('k').value = 9;
    steps.insertAdjacentHTML('beforeend', '<gl-step eye="0 0 8" duration="0">Four</gl-step>');
    await ready(page);
    expect([steps.value, scene.camera.eye, shownCaptions(steps)]).to.eql([3, [0, 0, 8], ['Four']]);
    page.lastChild.remove();
    steps.remove();
    expect([scene.eye, scene.direction, scene.fov]).to.eql(['0 0 5', '0 0 -1', 45]);
  });

  it('leave the inputs at the values of the step, when they are removed on the way to it', async () => {
    const { page, steps } = await tour(
      `${SCENE()}<input name="a" value="0"><gl-steps><gl-step></gl-step><gl-step set="a: 8"></gl-step></gl-steps>`,
    );
    const heard = [];
    for (const type of ['input', 'change'])
      page.addEventListener(type, ({ target }) => heard.push(`${type} ${target.value}`));
    steps.value = 1;
    step(500);
    steps.remove();
    step(1000);
    expect(heard).to.eql(['input 0', 'input 4', 'input 8', 'change 8']);
  });

  it('turn a panorama on the spot', async () => {
    const { scene, steps } = await tour(
      '<gl-scene width="80" height="60" controls="look" skybox="sky"></gl-scene><gl-steps><gl-step></gl-step><gl-step target="1 0 0"></gl-step></gl-steps>',
    );
    steps.value = 1;
    step(500);
    expectNear(place(scene), [0, 0, 0, Math.SQRT1_2, 0, -Math.SQRT1_2]);
  });

  for (const [name, html] of Object.entries({
    'inside the scene': SCENE(
      '',
      '<gl-mesh></gl-mesh><gl-steps><gl-step><p>A</p></gl-step><gl-step eye="0 0 9"><p>B</p></gl-step></gl-steps>',
    ),
    'among paragraphs and line breaks': `${SCENE()}<gl-steps><br><p><gl-step>A</gl-step><br><gl-step eye="0 0 9">B</gl-step></p></gl-steps>`,
    'before the scene, with one hidden': `<gl-steps for="it"><gl-step>A</gl-step><gl-step hidden>X</gl-step><gl-step eye="0 0 9">B</gl-step></gl-steps>${SCENE('id="it"')}`,
  }))
    it(`work ${name}`, async () => {
      const { scene, steps } = await tour(html);
      const { top } = steps.querySelector('gl-step').getBoundingClientRect();
      steps.value = 1;
      step(1000);
      expect([scene.camera.eye, shownCaptions(steps)]).to.eql([[0, 0, 9], ['B']]);
      expect(steps.querySelector('[aria-current]').getBoundingClientRect().top).to.equal(top);
    });
});

describe('steps by keyboard', () => {
  it('go with the arrows, Home and End, and keep them from the page', async () => {
    const { page, steps } = await tour(SCENE() + TOUR);
    page.onkeydown = () => expect.fail('the page heard a key');
    part(steps, 'next').focus();
    const visited = [];
    for (const name of ['ArrowRight', 'End', 'ArrowRight', 'ArrowLeft', 'Home', ' ']) {
      await press(name);
      visited.push(steps.value);
    }
    expect(visited).to.eql([1, 2, 2, 1, 0, 1]);
  });
});

describe('mistakes in steps', () => {
  for (const [set, code, words] of [
    ['a = 1', 'step-entry', 'set="a: 1; b: 2"'],
    ['sise: 1', 'step-input', 'Did you mean "size"?'],
    ['size: 1, a: 2', 'step-value', 'semicolons'],
    ['size: size + 1', 'step-value', 'no other input'],
    ['kind: cnoe', 'step-choice', 'Did you mean "cone"?'],
  ])
    it(`set="${set}" is ${code}, and the rest of the step applies`, async () => {
      const { scene } =
        await tour(`${SCENE()}<gl-slider name="size"></gl-slider><select name="kind"><option>cone</select>
        <gl-steps><gl-step eye="0 0 9" set="${set}"></gl-step></gl-steps>`);
      await scene.ready;
      expect(expectProblem(scene, code).message).to.include(words);
      expect(scene.camera.eye).to.eql([0, 0, 9]);
    });

  it('an eye that cannot be read is told of once, and the last good one stays', async () => {
    const { scene } = await tour(`${SCENE()}<gl-steps><gl-step eye="1 2"></gl-step></gl-steps>`);
    await scene.ready;
    expectProblem(scene, 'wrong-count');
    expect([scene.problems.length, scene.camera.eye]).to.eql([1, [0, 0, 5]]);
  });

  it('a misspelt attribute gets its likely name', async () => {
    const { scene } = await tour(`${SCENE()}<gl-steps><gl-step taget="0 0 1"></gl-step></gl-steps>`);
    await scene.ready;
    expect(expectProblem(scene, 'unknown-attribute').message).to.include('target');
  });

  it('no steps, and a step outside, say so', async () => {
    const { scene, page } = await tour(`${SCENE()}<gl-steps></gl-steps><gl-step>Lost</gl-step>`);
    allowProblems('stray-step');
    await ready(page);
    expectProblem(scene, 'no-steps');
    expect(part(page.lastChild, 'notice').textContent).to.include('outside every <gl-steps>');
  });
});
