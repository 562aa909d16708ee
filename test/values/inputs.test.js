import { angles, color, number, vector } from '../../src/values/kinds.ts';
import { transformList } from '../../src/values/transform.ts';
import { parse } from '../../src/values/parse.ts';
import { expect } from '../support/index.js';
import { numbersOf, read, refuses, valueOf } from './read.js';

describe('inputs in formulas', () => {
  it('reads an input as one bracketed value, and lists the names', () => {
    expect(read(vector(2), 'a^2 2*b*pi/pi', { a: '-3', b: '1+1' })).to.eql({
      value: [9, 4],
      inputs: ['a', 'b'],
      builtIns: ['pi'],
    });
  });

  it('lists a name that has no input yet', () => {
    const { fault, inputs } = read(number, 'later');
    expect([fault.code, inputs]).to.eql(['unknown-name', ['later']]);
    expect(valueOf(number, 'later', { later: '4' })).to.eql([4]);
  });

  it('takes names in any script, in their own case', () => {
    expect(valueOf(vector(4), '角度 größe a A', { 角度: '1', größe: '2', a: '3', A: '4' })).to.eql([
      1, 2, 3, 4,
    ]);
  });

  it('lets built-in names win, except after $ or in another case', () => {
    expect(numbersOf(vector(3), 't $t T', { t: 1 }, { t: '2', T: '3' })).to.eql([1, 2, 3]);
    expect(valueOf(color, 'red', { red: '#00f' })).to.eql([1, 0, 0, 1]);
    expect(valueOf(color, '$red', { red: '#00f' })).to.eql([0, 0, 1, 1]);
    expect(read(color, 'red').builtIns).to.eql(['red']);
  });

  it('takes inputs named like units and functions', () => {
    expect(valueOf(angles(3), '1 turn max', { turn: '2', max: '3' })).to.eql([1, 2, 3]);
    expect(valueOf(transformList, 'scale(scale)', { scale: '2' })[0]).to.equal(2);
    expect(valueOf(color, 'background', { background: 'lime' })).to.eql([0, 1, 0, 1]);
  });

  it('takes whole vectors, formulas and transform lists', () => {
    expect(valueOf(vector(3), '2*p', { p: '1 2 3' })).to.eql([2, 4, 6]);
    expect(numbersOf(number, 'f', { t: 2 }, { f: 'a*t', a: '5' })).to.eql([10]);
    expect(valueOf(transformList, 'order', { order: 'scale(2) translateX(1)' })[12]).to.equal(2);
  });

  it('shares one result until an input changes', () => {
    const first = read(number, 'k*t', { k: '1' });
    expect(read(number, 'k*t', { k: '1' })).to.equal(first);
    expect(numbersOf(number, 'k*t', { t: 3 }, { k: '2' })).to.eql([6]);
  });

  it('forgets old text', () => {
    const first = read(number, 't + 0.5');
    for (let k = 0; k < 2000; k++) read(number, `t + ${k}`);
    expect(read(number, 't + 0.5')).not.to.equal(first);
  });

  it('allows an input to parse a value while it is being read', () => {
    const { value } = parse(number, '3*t + inner*t', () => String(numbersOf(number, 't*t + 1', { t: 2 })));
    const out = new Float64Array(1);
    value.run({ t: 10, n: 1, lanes: 1 }, out);
    expect(out[0]).to.equal(80);
  });

  refuses(
    number,
    [
      ['empty', 'bad-input', 'is empty'],
      ['word', 'bad-input', 'holds "two"'],
      ['loop', 'cycle', 'loop → loop'],
      ['$missing', 'unknown-name', 'No input is named "missing"'],
      ['my-size', 'unknown-name', 'subtracts'],
    ],
    { empty: '', word: 'two', loop: 'loop + 1' },
  );
  refuses(number, [['half', 'wrong-count', 'Decimals take a point']], { half: '0,5' });
});
