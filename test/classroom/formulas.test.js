import { allowProblems, expect, expectProblem, mountAll, ready } from '../support/index.js';
import { partsOf } from './support.js';

const scene = (position, more = '') =>
  `<gl-scene paused><gl-mesh position="${position}"></gl-mesh>${more}</gl-scene>`;
const placeIn = (page) => [...page.querySelector('gl-mesh').matrices.model].slice(12, 15);
const textOf = (output) => partsOf(output, 'panel')[0].textContent;

const noticeOf = (tag) => partsOf(tag, 'notice')[0].textContent;

async function type(page, input, text) {
  input.value = text;
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  await ready(page);
}

describe('<gl-let>', () => {
  it('names values and functions, before, in and after a scene, and takes no room', async () => {
    const page = await mountAll(`<gl-let name="f(x, y)" value="x + 2y"></gl-let>
      ${scene('P.x f(k, P.y) 0', '<gl-let name="k" value="a^2"></gl-let>')}
      <gl-let name="P" value="1 a 0"></gl-let><input name="a" value="3">`);
    expect(placeIn(page)).to.eql([1, 15, 0]);
    expect(page.querySelector('gl-let').getBoundingClientRect().height).to.equal(0);
    await type(page, page.querySelector('input'), '2');
    expect(placeIn(page)).to.eql([1, 8, 0]);
  });

  it('follows a script, a new name, and its own coming and going', async () => {
    const page = await mountAll(`${scene('P')}<gl-let name="P" value="1 2 3"></gl-let>`);
    const definition = page.lastElementChild;
    definition.value = [4, 5, 6];
    expect(placeIn(page)).to.eql([4, 5, 6]);
    definition.setAttribute('name', 'Q');
    await ready(page);
    expectProblem(page.firstElementChild, 'unknown-name');
    page.insertAdjacentHTML('beforeend', '<gl-let name="P" value="Q/2"></gl-let>');
    await ready(page);
    expect([placeIn(page), page.firstElementChild.problems]).to.eql([[2, 2.5, 3], []]);
  });

  it("keeps the last good picture while the reader's formula is wrong, and says why in its box", async () => {
    const page = await mountAll(
      `${scene('0 f(2, 3) 0')}<gl-let name="f(x, y)" value="x + y" editable></gl-let>`,
    );
    const box = page.lastElementChild;
    const [input, message, label] = ['input', 'message', 'label'].map((part) => partsOf(box, part)[0]);
    const heard = [];
    page.addEventListener('input', ({ target }) => heard.push(target.value));
    expect([label.textContent, input.value]).to.eql(['f(x, y) =', 'x + y']);
    for (const [text, words] of Object.entries({
      'x*': 'The formula stops',
      xy: 'write x*y',
      '2 x': 'multiply with *',
      'f(x, y)': 'defined by itself',
      'f(x, y) = xy': 'only what comes after',
      '1/0': 'has no value',
      'sqrt(-1)': 'has no value',
      '<b>x': 'A number is missing',
      '': 'Type a formula',
    })) {
      await type(page, input, text);
      expect([placeIn(page)[1], box.value, input.value]).to.eql([5, 'x + y', text]);
      expect([input.getAttribute('aria-invalid'), page.firstElementChild.problems]).to.eql(['true', []]);
      expect(message.textContent).to.include(words);
    }
    await type(page, input, '2x²y');
    expect([placeIn(page)[1], message.textContent, heard]).to.eql([24, '', ['2x²y']]);
    box.value = 'y';
    await ready(page);
    expect([placeIn(page)[1], input.value]).to.eql([3, 'y']);
  });

  it('drops a refused formula when a script sets the old value again, but not under the caret', async () => {
    const page = await mountAll(`${scene('0 k 0')}<gl-let name="k" value="2" editable></gl-let>`);
    const box = page.lastElementChild;
    const [input, message] = ['input', 'message'].map((part) => partsOf(box, part)[0]);
    const after = async (change) => {
      change();
      await ready(page);
      return [input.value, input.getAttribute('aria-invalid'), !!message.textContent];
    };
    box.focus();
    await type(page, input, '2*');
    expect(await after(() => (box.value = '2'))).to.eql(['2*', 'true', true]);
    input.blur();
    expect(await after(() => (box.label = 'Height'))).to.eql(['2*', 'true', true]);
    expect(await after(() => (box.value = '2'))).to.eql(['2', 'false', false]);
  });

  it('does not speak of an equation to a reader who typed a function', async () => {
    const page = await mountAll(`<gl-let name="f(x, y)" value="x" editable></gl-let>
      <gl-scene width="32" height="32"><gl-mesh equation="z = f(x, y)" segments="2"></gl-mesh></gl-scene>`);
    const [input, message] = ['input', 'message'].map((part) => partsOf(page.firstElementChild, part)[0]);
    await type(page, input, 'sin(x) cos(y)');
    expect(message.textContent).to.include('multiply with *').and.not.include('equation');
  });

  it('says so where no formula could use it', async () => {
    const codes = [];
    addEventListener('gl-problem', ({ detail }) => codes.push(detail.code));
    allowProblems('bad-definition', 'built-in-function');
    const page = await mountAll(
      '<gl-let name="my-size" value="1"></gl-let><gl-let name="sin(x)" value="x"></gl-let>',
    );
    expect(codes.sort()).to.eql(['bad-definition', 'built-in-function']);
    expect(noticeOf(page.firstElementChild)).to.include('"my-size" cannot be named');
  });
});

describe('an <input> that is a function', () => {
  it('keeps the last good picture while it is wrong', async () => {
    const page = await mountAll(`${scene('0 g(2) 0')}<input name="g(x)" value="3x">`);
    const input = page.lastElementChild;
    expect(placeIn(page)[1]).to.equal(6);
    await type(page, input, '3x + w');
    expect(expectProblem(page.firstElementChild, 'bad-input').message).to.include('Write the formula in x.');
    expect(placeIn(page)[1]).to.equal(6);
    await type(page, input, '3x + 1');
    expect([placeIn(page)[1], page.firstElementChild.problems]).to.eql([7, []]);
  });
});

describe('<gl-output>', () => {
  it('writes numbers as a book does, with no scene on the page', async () => {
    const cases = {
      'value="a/3"': '−0.667',
      'value="a/3" digits="1"': '−0.7',
      'value="1234.5 a 0.000123456"': '(1235, −2, 0.000123)',
      'value="sin(pi)"': '0',
      'value="1/(a + 2)"': '—',
    };
    const outputs = Object.keys(cases).map((attributes) => `<gl-output ${attributes}></gl-output>`);
    const page = await mountAll(`<input name="a" value="-2">${outputs.join('')}`);
    const shown = () => [...page.querySelectorAll('gl-output')].map(textOf);
    expect(shown()).to.eql(Object.values(cases));
    await type(page, page.firstElementChild, '6');
    expect(shown()).to.eql(['2', '2.0', '(1235, 6, 0.000123)', '0', '0.125']);
  });

  it("follows a scene's clock, in a label and beside it", async () => {
    const output = '<gl-output value="length(3t, 4t)" digits="1"></gl-output>';
    const page = await mountAll(scene('0 0 0', `<gl-label>${output}</gl-label>`) + output);
    const outputs = [...page.querySelectorAll('gl-output')];
    page.firstElementChild.time = 2;
    await ready(page);
    expect(outputs.map(textOf)).to.eql(['10.0', '10.0']);
  });

  it('asks which scene, where t could be of either', async () => {
    allowProblems('no-target');
    const page = await mountAll(`${scene('0 0 0')}${scene('0 0 0')}<gl-output value="t"></gl-output>`);
    expect(noticeOf(page.lastElementChild)).to.include('for=');
  });
});
