import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  mount,
  mountAll,
  pixelAt,
  press,
} from '../support/index.js';
import { codesOf, sceneOf, wall } from './scenes.js';

const moved = (formula) => sceneOf(`<gl-mesh position="${formula} 0 0"></gl-mesh>`);
const xOf = (scene) => scene.querySelector('gl-mesh').matrices.model[12];
const input = (value, name = 'a') => `<input name="${name}" value="${value}">`;

async function set(scene, control, state) {
  Object.assign(control, state).dispatchEvent(new Event('input'));
  await scene.ready;
}

describe('inputs', () => {
  it("follow an edit of an option's text", async () => {
    const page = await mountAll(`${moved('a')}<select name="a"><option>0.25</select>`);
    const [scene, option] = page.querySelectorAll('gl-scene, option');
    option.firstChild.data = '0.5';
    await scene.ready;
    expect(xOf(scene)).to.equal(0.5);
    option.textContent = '0.75';
    await scene.ready;
    expect(xOf(scene)).to.equal(0.75);
  });

  for (const [kind, html] of Object.entries({
    'a range, by name': '<input type="range" name="a" step="0.25" value="0.5">',
    'a number, by id': '<input type="number" id="a" value="0.5">',
    'a text with full-width digits': input('０．５'),
    'a select': '<select name="a"><option>0.25<option selected>0.5</select>',
    'a slider': '<gl-slider name="a" step="0.25" value="0.5"></gl-slider>',
  }))
    it(`follow ${kind}`, async () => {
      const scene = await mount(moved('2*a') + html);
      expect(xOf(scene)).to.equal(1);
      await set(scene, scene.nextSibling, { value: 0.25 });
      expect(xOf(scene)).to.equal(0.5);
    });

  it('redraw by themselves when the reader moves them', async () => {
    const scene = await mount(
      `${sceneOf(wall('', 'color="a 0 0"'))}<input type="range" name="a" max="1" value="0">`,
    );
    const drawn = new Promise((resolve) => scene.addEventListener('gl-frame', resolve));
    scene.nextSibling.focus();
    await press('ArrowRight');
    await drawn;
    expectColor(pixelAt(scene), [255, 0, 0]);
  });

  it('have names with digits, underscores and any script', async () => {
    const scene = await mount(
      moved('x_1+größe+角度') + input(0.5, 'x_1') + input(0.25, 'größe') + input(0.125, '角度'),
    );
    expect(xOf(scene)).to.equal(0.875);
  });

  for (const [rule, html] of Object.entries({
    'the first after the scene': input(0) + moved('a') + input(1) + input(0),
    'else the last before it': input(0) + input(1) + moved('a'),
    'in the closest ancestor with a match': `<div>${input(1)}<p>${moved('a')}</p></div>${input(0)}`,
    'one inside the scene first': moved('a').replace('</gl-scene>', `${input(1)}$&`) + input(0),
    'never another kind of element': `${moved('a')}<a id="a" name="a"></a>${input(1)}`,
  }))
    it(`of one name: ${rule}`, async () => expect(xOf(await mount(html))).to.equal(1));

  it('are not shared between figures that reuse a name', async () => {
    const page = await mountAll(moved('a') + input(0.25) + moved('a') + input(0.5));
    const [first, , second, last] = page.children;
    await set(second, last, { value: 1 });
    expect([first, second].map(xOf)).to.eql([0.25, 1]);
  });

  it('give colours, keywords and switches', async () => {
    const page =
      await mountAll(`${sceneOf(wall('', 'color="paint" side="face"') + wall('', 'color="red" position="0 0 -1" side="front" depth-test="test"'))}
      <input type="color" name="paint" value="#3366cc"><select name="face"><option>FRONT<option>back</select><input type="checkbox" name="test" checked>`);
    const [scene, , face, test] = page.children;
    expectColor(pixelAt(scene), [51, 102, 204]);
    await set(scene, test, { checked: false });
    expectColor(pixelAt(scene), [255, 0, 0]);
    await set(scene, test, { checked: true });
    await set(scene, face, { value: 'back' });
    expectColor(pixelAt(scene), [255, 0, 0]);
  });

  it('give 1 or 0 for a checkbox, and the checked value for radio buttons', async () => {
    const page = await mountAll(`${moved('a+b')}<input type="checkbox" name="a" value="7">
      <input type="radio" name="b" value="0.25"><input type="radio" name="b" value="-0.5" checked>`);
    const [scene, box, radio] = page.children;
    expect(xOf(scene)).to.equal(-0.5);
    box.click();
    expect(xOf(scene)).to.equal(0.5);
    radio.click();
    expect(xOf(scene)).to.equal(1.25);
  });

  it('drive the clock', async () => {
    const scene = await mount(sceneOf('<gl-mesh position="t 0 0"></gl-mesh>', 'time="a"') + input(0.5));
    await set(scene, scene.nextSibling, { value: 0.75 });
    expect([scene.currentTime, xOf(scene)]).to.eql([0.75, 0.75]);
  });

  it('bind when they appear, are renamed or are replaced', async () => {
    const scene = await mount(moved('a'));
    expect(expectProblem(scene, 'unknown-name').message).to.include('<input name="a">');
    scene.insertAdjacentHTML('afterend', input(0.5));
    await scene.ready;
    expect([xOf(scene), codesOf(scene)]).to.eql([0.5, []]);
    scene.nextSibling.outerHTML = `<p>${input(0.25)}</p>`;
    expect(xOf(scene)).to.equal(0.25);
    scene.nextSibling.firstChild.name = 'b';
    await scene.ready;
    expectProblem(scene, 'unknown-name');
  });

  it('bind afresh when the scene moves, also out of a shadow root', async () => {
    const page = await mountAll(
      `<div>${moved('a')}${input(0.25)}</div><div><span></span>${input(0.5)}</div>`,
    );
    const scene = page.querySelector('gl-scene');
    page.querySelector('span').attachShadow({ mode: 'open' }).append(scene);
    await scene.ready;
    expect(xOf(scene)).to.equal(0.5);
    await set(scene, page.lastChild.lastChild, { value: 1 });
    expect(xOf(scene)).to.equal(1);
  });

  it('follow a form that is reset', async () => {
    const scene = await mount(`<form>${sceneOf(wall('', 'color="a 0 0"'))}${input(1)}</form>`);
    await set(scene, scene.nextSibling, { value: 0 });
    const drawn = new Promise((resolve) => scene.addEventListener('gl-frame', resolve));
    scene.parentElement.reset();
    await drawn;
    expectColor(pixelAt(scene), [255, 0, 0]);
  });

  for (const value of ['', 'abc', '0,5 1'])
    it(`say so while they hold "${value}"`, async () => {
      const scene = await mount(moved('a') + input(value));
      expect(expectProblem(scene, 'bad-input').message).to.include('The input "a"');
      expect(countPixels(scene)).to.be.above(0);
      await set(scene, scene.nextSibling, { value: 1 });
      expect([xOf(scene), codesOf(scene)]).to.eql([1, []]);
    });

  it('lose to a built-in name, with a warning that `$` mends', async () => {
    const scene = await mount(moved('pi/4') + input(2, 'pi'));
    const { level, message, element } = expectProblem(scene, 'hidden-input');
    expect([level, xOf(scene).toFixed(3)]).to.eql(['warning', '0.785']);
    expect(message).to.include('$pi');
    element.position = '$pi/4 0 0';
    await scene.ready;
    expect([xOf(scene), codesOf(scene)]).to.eql([0.5, []]);
  });

  for (const [attribute, name] of [
    ['color', 'red'],
    ['side', 'both'],
  ])
    it(`lose to the word ${name}, until they are renamed`, async () => {
      const scene = await mount(sceneOf(wall('', `${attribute}="${name}"`)) + input(0, name));
      expectProblem(scene, 'hidden-input');
      scene.nextSibling.name = 'other';
      expect(codesOf(scene)).to.eql([]);
    });

  it('get no warning where a radio button has a keyword as its id', async () => {
    const scene = await mount(
      `${sceneOf(wall('', 'side="face"'))}<input type="radio" name="face" id="unlit" value="both" checked>`,
    );
    expect(codesOf(scene)).to.eql([]);
  });
});

describe('colours of the page', () => {
  afterEach(() => document.body.style.removeProperty('--accent'));

  it('are read where the scene stands, and follow the theme', async () => {
    document.body.style.setProperty('--accent', '#3366cc');
    const page = await mountAll(
      `${sceneOf(wall('', 'color="var(--accent)"'))}<p style="color: lime">${sceneOf(wall('', 'color="currentColor"'))}</p>`,
    );
    const [themed, inherited] = page.querySelectorAll('gl-scene');
    expectColor(pixelAt(themed), [51, 102, 204]);
    expectColor(pixelAt(inherited), [0, 255, 0]);
    document.body.style.setProperty('--accent', 'red');
    await themed.ready;
    expectColor(pixelAt(themed), [255, 0, 0]);
  });
});
