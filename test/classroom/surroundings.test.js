// The tags on pages that move them, morph them, or read from right to left.
import { expect, mountAll, ready } from '../support/index.js';
import { FLAT, partsOf } from './support.js';

const FIGURE = `<gl-scene ${FLAT}><gl-mesh id="box" position="-1 0 0" rotation="0 a 0"></gl-mesh>
  <gl-group><gl-label position="-1 0 -2">−1</gl-label><a href="#moon"><gl-mesh scale="0.1"></gl-mesh></a></gl-group></gl-scene>
  <gl-view></gl-view><gl-matrix for="box" steps></gl-matrix><gl-probe for="box"></gl-probe>
  <gl-slider name="a" min="-90" max="90" value="-30"></gl-slider>`;

const all = (root) => [...root.querySelectorAll('*')];
const looksOf = (root) =>
  all(root).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const { visibility, opacity } = getComputedStyle(element);
    return [
      element.localName,
      x,
      y,
      width,
      height,
      visibility,
      opacity,
      element.getAttribute('aria-label'),
    ].join();
  });
const written = () => Object.assign(document.createElement('template'), { innerHTML: FIGURE }).content;

describe('a figure', () => {
  it('adds no attribute to its own tags', async () => {
    const names = (root) => all(root).flatMap((tag) => (tag.matches('a') ? [] : tag.getAttributeNames()));
    expect(names(await mountAll(FIGURE))).to.eql(names(written()));
  });

  for (const [name, disturb] of Object.entries({
    'a morph to the same markup'(root) {
      const sent = all(written());
      all(root).forEach((element, k) => {
        for (const name of element.getAttributeNames())
          if (!sent[k].hasAttribute(name)) element.removeAttribute(name);
      });
    },
    'a move': (root) => root.append(...root.childNodes),
    'a stay in another document'(root) {
      const { body } = document.implementation.createHTMLDocument();
      body.append(...root.childNodes);
      root.append(...body.childNodes);
    },
    'being cloned': (root) => root.replaceChildren(...root.cloneNode(true).childNodes),
  }))
    it(`looks the same after ${name}`, async () => {
      const root = await mountAll(FIGURE);
      const before = looksOf(root);
      disturb(root);
      await ready(root);
      expect(looksOf(root)).to.eql(before);
    });
});

describe('a right-to-left page', () => {
  /** The left edge of the first and the second letter. */
  const letterPlaces = ({ firstChild }) =>
    [0, 1].map((k) => {
      const range = new Range();
      range.setStart(firstChild, k);
      range.setEnd(firstChild, k + 1);
      return range.getBoundingClientRect().x;
    });
  const expectRising = (places) => expect(places).to.eql([...new Set(places)].sort((a, b) => a - b));
  const placesOf = (elements) => elements.map((element) => element.getBoundingClientRect().x);

  it('has products, coordinates and minus signs from left to right', async () => {
    const root = await mountAll(`<div dir="rtl" style="width:1200px">${FIGURE}</div>`);
    const [label, matrix, probe, slider] = ['label', 'matrix', 'probe', 'slider'].map((name) =>
      root.querySelector(`gl-${name}`),
    );
    expect(partsOf(matrix, 'caption')).to.have.length.above(2);
    expectRising(placesOf(partsOf(matrix, 'caption')));
    expectRising(placesOf(partsOf(probe, 'number').slice(0, 4)));
    const negative = partsOf(probe, 'number').find(({ textContent }) => textContent.startsWith('−'));
    for (const element of [label, negative, ...partsOf(slider, 'value')]) expectRising(letterPlaces(element));
    const { x, width } = label.getBoundingClientRect();
    expect(x + width / 2 - root.querySelector('gl-scene').getBoundingClientRect().x).to.be.closeTo(50, 0.5);
  });
});
