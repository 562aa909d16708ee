import fc from 'fast-check';
import { angles, number, numberList, vector } from '../../src/values/kinds.ts';
import { expect } from '../support/index.js';
import { SEEDED, expectClose, numbersOf, read, refuses, valueOf } from './read.js';

const { PI, sin } = Math;

describe('numbers and vectors', () => {
  // prettier-ignore
  const meanings = [
    ['1 2 3', 1, 2, 3], ['1, 2, 3', 1, 2, 3], ['1,2,3,', 1, 2, 3], ['[1.0, 2.0, 3.0]', 1, 2, 3], ['(1, 2, 3,)', 1, 2, 3],
    ['\t1\r\n2 ', 1, 2], ['0 1 0, 1 0 0', 0, 1, 0, 1, 0, 0], ['0,1,0 1,0,0', 0, 1, 0, 1, 0, 0], ['[[1,2],[3,4]]', 1, 2, 3, 4],
    ['vec3(1,2,3)', 1, 2, 3], ['vec3(2)', 2, 2, 2], ['vec4(vec3(1), 0)', 1, 1, 1, 0], ['2*(1 2 3) + 1', 3, 5, 7], [''],
    ['1 -2', 1, -2], ['1 +2', 1, 2], ['1 - 2', -1], ['1-2', -1], ['1- 2', -1], ['- 2', -2], ['1 - -2', 3], ['--2', 2],
    ['1e-3 1E3 .5 5. +1 1.0f 10px', 0.001, 1000, 0.5, 5, 1, 1, 10], ['50%', 0.5], ['7%4 7 % 4', 3, 3],
    ['1+2*3', 7], ['8/4/2', 1], ['-2^2', -4], ['2^3^2', 512], ['2^-1', 0.5], ['2**3', 8], ['2×3÷4', 1.5],
    ['１．５、－２、３', 1.5, -2, 3], ['−1\u00a0–2\u200b', -1, -2], ['（１＋２）＊ｔ', 6],
    ['pi tau π PI', PI, 2 * PI, PI, PI], ['SIN(t) sin (t) sin(t -1)', sin(2), sin(2), sin(1)], ['t (1+2)', 2, 3],
    ['sin(90deg) sin(90°) cos(0.5turn) sin((45*t)deg)', 1, 1, -1, 1], ['180deg', PI],
    ['mod(-1, 3) mod(1, -3) mod(5.5, 2)', 2, -2, 1.5], ['min(3, 1, 2) max(1 5 2)', 1, 5],
    ['clamp(5, 0, 2) mix(10, 20, 0.25) pow(2, 5) atan2(1, 0)', 2, 12.5, 32, PI / 2], ['mix(0 0, 2 -4, 0.5)', 1, -2],
    ['nth(0, 5, 6) nth(3, 5, 6) nth(-1, 5, 6, 7) nth(1.9, 5, 6)', 5, 6, 7, 6], ['nth(t + 1, 1 2, 3 4)', 3, 4],
  ];
  for (const [text, ...expected] of meanings) {
    it(`reads ${JSON.stringify(text)}`, () => expectClose(numbersOf(numberList, text, { t: 2 }), expected));
  }

  for (const name of 'sin cos tan asin acos atan sqrt abs floor round exp log'.split(' ')) {
    it(`has ${name}`, () => {
      const expected = Math[name](0.7);
      expectClose(numbersOf(vector(3), `${name}(0.7) ${name}(t) ${name}(i + t)`, { t: 0.7 }), [
        expected,
        expected,
        expected,
      ]);
    });
  }

  it('gives degrees where the place needs them, and radians inside trigonometry', () => {
    expectClose(numbersOf(angles(3), '0.25turn (pi)rad 90*sin(30deg)'), [90, 180, 45]);
    expectClose(numbersOf(angles(1), 'atan2(1, 1)rad'), [45]);
    expect(valueOf(angles(3), '90DEG 90 ° 45')).to.eql([90, 90, 45]);
  });

  it('folds constants into plain numbers', () => expect(valueOf(vector(2), '2*3 max(1, 2)')).to.eql([6, 2]));

  it('gives one kind for equal sizes', () => {
    expect(vector(1, 3)).to.equal(vector(1, 3));
    expect(vector(1)).to.equal(number);
    expect(angles(1)).not.to.equal(number);
  });

  it('copies property values', () => {
    const typed = new Float32Array([1, 2, 3]);
    const value = valueOf(vector(3), typed);
    typed[0] = 9;
    expect(value).to.eql([1, 2, 3]);
    expect(valueOf(numberList, [[1, 2], new Uint8Array([3, 4])])).to.eql([1, 2, 3, 4]);
    expect(valueOf(number, 0)).to.eql([0]);
    expect(numbersOf(vector(3), ['2*t', -1, '-t'], { t: 3 })).to.eql([6, -1, -3]);
    expect(
      numbersOf(
        numberList,
        [
          [1, 2],
          ['t', 4],
          [5, 6],
        ],
        { t: 3 },
      ),
    ).to.eql([1, 2, 3, 4, 5, 6]);
  });

  it('reads any literals exactly as JavaScript does', () => {
    const literal = fc.oneof(
      fc.double({ min: -1e30, max: 1e30, noNaN: true }).map(String),
      fc.tuple(fc.integer(), fc.nat(9)).map(([whole, places]) => (whole / 997).toFixed(places)),
    );
    fc.assert(
      fc.property(fc.array(literal), fc.constantFrom(' ', ',', ', ', '\r\n\t'), (literals, gap) => {
        expect(valueOf(numberList, literals.join(gap))).to.eql(literals.map(Number));
        expect(valueOf(numberList, `[${literals.join(gap)}]`)).to.eql(literals.map(Number));
        expect(valueOf(numberList, `(${literals.join(gap)})`)).to.eql(literals.map(Number));
      }),
      SEEDED,
    );
  });

  refuses(vector(3), [
    ['0 2cm 0', 'unknown-name', 'neither a unit'],
    ['0 1.2.3 0', 'syntax', 'second point'],
    ['1;2;3', 'syntax', 'spaces or commas'],
    ['1,,2,3', 'syntax', 'missing'],
    [',1,2,3', 'syntax', 'missing'],
    ['0 sin(t 0', 'syntax', 'not closed'],
    ['0 t) 0', 'syntax', 'closes nothing'],
    ['(1 2 3]', 'syntax', 'does not match'],
    ['1 2 3*', 'syntax', 'stops after'],
    ['0x10', 'unknown-name', 'decimal'],
    ['0,5 1 0', 'decimal-comma', '0.5'],
    ['1 0,5', 'decimal-comma', '0.5'],
    ['0,5*t 1', 'decimal-comma', '0.5'],
    ['“1', 'unknown-name', 'curly quotes'],
    ['0 time 0', 'unknown-name', 'Did you mean t?'],
    ['0 90 deg 0', 'unknown-name', 'no space'],
    ['0 Math.PI 0', 'unknown-name', 'Leave out'],
    ['NaN 0 0', 'unknown-name', 'script'],
    ['constructor 0 0', 'unknown-name', '<input name="constructor">'],
    [{ x: 1 }, 'unknown-name', 'An object'],
    ['0 sni(t) 0', 'unknown-function', '"sin"'],
    ['1 2', 'wrong-count', 'Expected 3 numbers, but found 2'],
    ['', 'wrong-count', 'found 0'],
    ['0 - 2 0', 'wrong-count', '"1 - 2" is one'],
    ['0 sin() 0', 'wrong-count', 'sin() takes 1 argument'],
    ['0 pick(1) 0', 'wrong-count', '2 or more'],
    ['(1 2) + (1 2 3)', 'mixed-sizes', 'equally long'],
    ['1/0 0 0', 'not-a-number', 'division by zero'],
    ['sqrt(-1) t 0', 'not-a-number', 'NaN'],

    ['1e39 0 0', 'not-a-number', '3.4e38'],
    [[NaN, 0, 0], 'not-a-number', 'NaN'],
  ]);

  describe('limits', () => {
    const nested = (depth) => `${'('.repeat(depth)}1${')'.repeat(depth)}`;

    it('allows 256 levels of brackets and no more', () => {
      expect(valueOf(number, nested(256))).to.eql([1]);
      for (const depth of [257, 100000])
        expect(read(number, nested(depth)).fault.code).to.equal('too-many-brackets');
    });

    it('reads very long flat formulas', () => {
      const many = 100000;
      expect(numbersOf(number, `${'t+'.repeat(many)}0`, { t: 1 })).to.eql([many]);
      expect(numbersOf(number, `${'-'.repeat(many)}1`)).to.eql([1]);
      expect(numbersOf(number, `${'t^'.repeat(many)}1`, { t: 1 })).to.eql([1]);
      expect(numbersOf(number, `nth(i${', 7'.repeat(many)})`)).to.eql([7]);
      expect(valueOf(numberList, `(${'1, '.repeat(many * 3)})`).length).to.equal(many * 3);
    });

    it('limits the steps that run for each copy', () => {
      expect(read(number, `${'i+'.repeat(20000)}0`).fault.code).to.equal('formula-too-long');
    });
  });
});
