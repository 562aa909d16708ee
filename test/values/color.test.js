import fc from 'fast-check';
import { COLOR_NAMES } from '../../src/problems/catalog/color-names.ts';
import { color } from '../../src/values/kinds.ts';
import { expect } from '../support/index.js';
import { SEEDED, expectClose, lanesOf, numbersOf, read, refuses, valueOf } from './read.js';

describe('colours', () => {
  // prettier-ignore
  const meanings = [
    ['#3366cc', 0.2, 0.4, 0.8, 1], ['#36C', 0.2, 0.4, 0.8, 1], [' #36c3 ', 0.2, 0.4, 0.8, 0.2], ['＃3366cc33', 0.2, 0.4, 0.8, 0.2],
    ['RED', 1, 0, 0, 1], ['tan', 210 / 255, 180 / 255, 140 / 255, 1], ['transparent', 0, 0, 0, 0], ['red / 50%', 1, 0, 0, 0.5],
    ['1 0.5 0', 1, 0.5, 0, 1], ['1, 0.5, 0, 0.25', 1, 0.5, 0, 0.25], [[0, 1, 0], 0, 1, 0, 1], ['1 0 1/t / 0.25', 1, 0, 0.5, 0.25],
    ['t -t 0.5', 1, 0, 0.5, 1], ['color(srgb 0.123 0.456 0.789 / 0.5)', 0.123, 0.456, 0.789, 0.5],
    ['rgb(51 102 204)', 0.2, 0.4, 0.8, 1], ['rgba(51, 102, 204, .5)', 0.2, 0.4, 0.8, 0.5], ['rgb(255 0 0/50%)', 1, 0, 0, 0.5],
    ['rgb(100% 50% none)', 1, 0.5, 0, 1], ['RGB(51*t 50% 255/t / t*25%)', 0.4, 0.5, 0.5, 0.5], ['rgb(300 0 0)', 1, 0, 0, 1],
    ['hsl(120 100% 25%)', 0, 0.5, 0, 1], ['hsl(-120deg, 100%, 50%)', 0, 0, 1, 1], ['hsl(240 / t 100% 50% / 0.5)', 0, 1, 0, 0.5],
    ['hsl(360/3 100% 50%)', 0, 1, 0, 1], ['hsl(t*0.25turn 100% (25*t)%)', 0, 1, 1, 1], ['hwb(0 20% 20%)', 0.8, 0.2, 0.2, 1],
    ['color-mix(in srgb, red, blue)', 0.5, 0, 0.5, 1], ['oklch(1 0 0)', 1, 1, 1, 1], ['color(display-p3 1 0 0)', 1, 0, 0, 1],
    ['mix(red, blue, t/8)', 0.75, 0, 0.25, 1], ['0.5*white', 0.5, 0.5, 0.5, 1], ['nth(t, #00f8, red, hwb(120 0% 0%))', 0, 1, 0, 1],
    ['0.5*#fff', 0.5, 0.5, 0.5, 1], ['0.5*#ffffff', 0.5, 0.5, 0.5, 1], ['#f00 / 50%', 1, 0, 0, 0.5],
  ];
  // Firefox rounds the colours that it converts to bytes.
  for (const [raw, ...expected] of meanings) {
    it(`reads ${raw}`, () => expectClose(numbersOf(color, raw, { t: 2 }), expected, 0.51 / 255));
  }

  it('knows every name that it suggests', () => {
    for (const name of COLOR_NAMES)
      expect(valueOf(color, name, { 'css:currentColor': 'red' })).to.have.length(4);
  });

  it('picks whole colours', () => {
    const picked = lanesOf(valueOf(color, 'pick(red, #00f, rgb(0 255 0 / 0.5))'), { lanes: 64 });
    expect([...new Set(picked.map(String))].sort()).to.eql(['0,0,1,1', '0,1,0,0.5', '1,0,0,1']);
  });

  it('asks the page for the colours that depend on it', () => {
    for (const text of [
      'currentColor',
      'var(--brand, red)',
      'light-dark(red, blue)',
      'CanvasText',
      'rgb(var(--rgb) / 1)',
    ]) {
      const { value, inputs } = read(color, text, { [`css:${text}`]: 'rgb(51, 102, 204)' });
      expectClose(value, [0.2, 0.4, 0.8, 1]);
      expect(inputs.filter((name) => name.startsWith('css:'))).to.eql([`css:${text}`]);
    }
  });

  it('agrees with the browser on hsl, in literals and in formulas', () => {
    const context = document.createElement('canvas').getContext('2d');
    fc.assert(
      fc.property(fc.nat(720), fc.nat(100), fc.nat(100), (h, s, l) => {
        context.fillStyle = `hsl(${h} ${s}% ${l}%)`;
        const expected = valueOf(color, context.fillStyle);
        expectClose(valueOf(color, `hsl(${h}, ${s}%, ${l}%)`), expected, 0.51 / 255);
        expectClose(numbersOf(color, 'hsl(i t% n%)', { first: h, t: s, n: l }), expected, 0.51 / 255);
      }),
      SEEDED,
    );
  });

  refuses(color, [
    ['255 128 0', 'color-range', 'rgb(255 128 0)'],
    ['1 0 0 50', 'color-range', 'Alpha'],
    ['ff0000', 'unknown-name', '"#ff0000"'],
    ['00ff00', 'unknown-name', '"#00ff00"'],
    ['0xff0000', 'unknown-name', '"#ff0000"'],
    ['336699', 'wrong-count', 'with its #'],
    ['#ff000', 'unknown-name', '3, 4, 6 or 8'],
    ['purpel', 'unknown-name', 'Did you mean "purple"?'],
    ['light blue', 'unknown-name', 'Did you mean "lightblue"?'],
    ['pick(red, glod)', 'unknown-name', 'Did you mean "gold"?'],
    ['red blue', 'wrong-count', 'A colour is'],
    ['0,5 0,5 1', 'decimal-comma', '0.5'],
    ['rgb(1 2)', 'wrong-count', 'rgb(255 128 0)'],
    ['rgb(255 0 0', 'syntax', 'not closed'],
    ['rgb(1.2.3 0 0)', 'syntax', 'second point'],
    ['oklch(0.7 0.1 30*t)', 'unknown-function', 'only in rgb(), hsl()'],
    ['rbg(1 2 3)', 'unknown-function', '"rgb"'],
    ['1/0 0 0', 'not-a-number', 'division'],
  ]);
});
