import fc from 'fast-check';
import { color, keyword, number, numberList, toggle, vector } from '../../src/values/kinds.ts';
import { transformList } from '../../src/values/transform.ts';
import { expect } from '../support/index.js';
import { SEEDED, expectClose, lanesOf, numbersOf, read, refuses, valueOf, wording } from './read.js';

const PAGE = {
  a: '3',
  b: '-2',
  'let P': '1 2 2',
  'let Q': '2*P + (a 0 0)',
  'let f(x, y)': 'x^2 -y',
  'let v(t)': '10t',
  'let twice(x)': '2x',
};

/** One test for each text, which must give its numbers at t = 2. */
function gives(cases, inputs = PAGE) {
  for (const [text, expected] of Object.entries(cases))
    it(`reads ${text}`, () => expectClose(numbersOf(numberList, text, { t: 2 }, inputs), [expected].flat()));
}

describe('formulas as a student writes them', () => {
  gives({
    '30t': 60,
    '2(t + 1)': 6,
    '(t+1)(t-1)': 3,
    'a(t+1)': 9,
    't(1-t)': -2,
    '-2t^2': -8,
    '2sin(t)cos(t)': Math.sin(4),
    't⋅a∗4∕8': 3,
    '2πa': 6 * Math.PI,
    't²a + 10³ + t⁻¹': 1012.5,
    'e^t': Math.exp(2),
    '2e': 2 * Math.E,
    '1/2*3t': 3,
    '2t 3t -t': [4, 6, -2],
    '2P': [2, 4, 4],
    '1e-3 1.0f 90deg 2f(3, 1)': [0.001, 1, Math.PI / 2, 16],
  });

  it('lets inputs keep the names e, or and length', () => {
    const inputs = { e: '5', or: '6', length: '7', f: '4' };
    expectClose(valueOf(numberList, 'e or length (1) 2πf', inputs), [5, 6, 7, 1, 8 * Math.PI]);
  });

  it('joins no two steps of a transform', () =>
    expect(valueOf(transformList, 'scale(2)translateX(1)')[12]).to.equal(2));

  refuses(
    numberList,
    [
      ['1/2t', 'ambiguous-product', '"1/2t" could be (1/2)*t or 1/(2*t)'],
      ['e^2t', 'ambiguous-product', '(e^2)*t or e^(2*t)'],
      ['1/2(t+1)', 'ambiguous-product', '1/(2*(…))'],
      ['(0,0,0)(1,0,0)', 'syntax', 'Nothing joins'],
      ['sin t', 'unknown-name', 'in brackets'],
      ['sint', 'unknown-name', 'sin(t)'],
      ['sin²(t)', 'unknown-name', 'sin(…)^2'],
      ['sec(t)', 'unknown-function', '1/cos(x)'],
      ['asinh(t)', 'unknown-function', 'ln(x + sqrt'],
      ['|t|', 'syntax', 'abs(x)'],
      ['z = t', 'unknown-name', 'name="f(x, y)"'],
      ['a = 3', 'syntax', 'what comes after "="'],
      ['t > 1 && t < 3', 'syntax', '"and"'],
    ],
    PAGE,
  );
});

describe('conditions', () => {
  gives({
    't<2 t<=2 t>2 t>=2 t==2 t!=2': [0, 1, 0, 1, 1, 0],
    't ≤ 1, t ≥ 1, t ≠ 1': [0, 1, 1],
    '1 < t < 3, 3 < t < 4, 5 > 4 > 3': [1, 0, 1],
    '0.1 + 0.2 == 0.3, 0.1 + 0.2 > 0.3, 1e-20 > 0': [1, 0, 1],
    '1 or 0 and 0, not 1 or 1, not t > 3, not not 5, (t>1)and(t>5)': [1, 1, 1, 1, 0],
    'if(t > 5, log(-t), 7)': 7,
    'b*t > 0 and log(b*t) > 1': 0,
    'if(t > 1, P, -P)': [1, 2, 2],
    'P > 1': [0, 1, 1],
  });

  it('differ from copy to copy', () =>
    expect(lanesOf(valueOf(number, 'if(i % 2 == 0, i, -1)'), { lanes: 4 }).flat()).to.eql([0, -1, 2, -1]));

  it('choose between colours', () => {
    expect(valueOf(color, 'if(a > 2, red, blue)', PAGE)).to.eql([1, 0, 0, 1]);
    expect(valueOf(color, 'if(a > 4, red, blue) / 50%', PAGE)).to.eql([0, 0, 1, 0.5]);
  });

  it('set a switch', () => {
    const inputs = { ...PAGE, 'let big': 'a > 5', 'let yes1': 'on' };
    const states = ['a > 2', 'not a', 'big', 'not big', 'yes1'].map((text) => valueOf(toggle, text, inputs));
    expect(states).to.eql([true, false, false, true, true]);
    expect(valueOf(keyword('none orbit', 'orbit'), 'a == 3', inputs)).to.equal('orbit');
  });

  refuses(toggle, [
    ['t > 2', 'varying-switch', 'not t'],
    ['tru', 'unknown-keyword', '"true"'],
  ]);
});

describe('the wider functions', () => {
  gives({
    'length(P) length(3 4) distance(P, 1 2 0) dot(P, P)': [3, 5, 2, 9],
    'cross(1 0 0, 0 t 0)': [0, 0, 2],
    'cross(P, 3 5 7)': [4, -1, -1],
    'normalize(P)': [1 / 3, 2 / 3, 2 / 3],
    'sign(b) sign(0) ceil(1.2) ceil(-1.2) fract(-0.25)': [-1, 0, 2, -1, 0.75],
    'smoothstep(0, 8, t) smoothstep(0, 1, t)': [0.15625, 1],
    'sinh(t) cosh(t) tanh(t) ln(t)': [Math.sinh(2), Math.cosh(2), Math.tanh(2), Math.LN2],
    'floor(log10(1000))': 3,
    'P.x Q.x (P + Q).z cross(P, 3 5 7).y^2': [1, 5, 6, 1],
  });

  it('has the published colour maps', () => {
    const bytes = (text) => numbersOf(color, text, { t: 2 }).map((part) => part * 255);
    for (const [text, expected] of Object.entries({
      'viridis(-1)': [68, 1, 84],
      'viridis(t/2 * 64/255)': [59, 82, 139],
      'viridis(128/255)': [33, 145, 140],
      'viridis(t)': [253, 231, 37],
      'coolwarm(0)': [59, 76, 192],
      'coolwarm(t / 4)': [221, 221, 221],
      'coolwarm(1)': [180, 4, 38],
    }))
      expected.forEach((byte, k) => expect(bytes(text)[k], text).to.be.closeTo(byte, 1.001));
  });

  it('has thirty colours in its palette', () =>
    expect(new Set(lanesOf(valueOf(color, 'palette(i)'), { lanes: 40 }).map(String)).size).to.equal(30));

  refuses(
    numberList,
    [
      ['a.y', 'no-such-part', 'has 1 number'],
      ['P.w', 'no-such-part', 'has 3 numbers'],
      ['P.q', 'syntax', '.x, .y and .z'],
      ['dot(P, 1)', 'mixed-sizes', 'equally long'],
      ['cross(1 2, 3 4)', 'mixed-sizes', '2 numbers'],
    ],
    PAGE,
  );
});

describe('definitions', () => {
  gives({
    Q: [5, 4, 4],
    'f(3, 1) f(t, a) f (2, 0)': [8, 1, 4],
    'f(twice(t), f(1, 0))': 15,
    'v(a)': 30,
    'twice(P).y': 4,
  });

  it('nest deeply', () => {
    const chain = Object.fromEntries(Array.from({ length: 200 }, (_, k) => [`let a${k + 1}`, `a${k} + 1`]));
    expect(numbersOf(number, 'a200', { t: 2 }, { ...chain, 'let a0': 't' })).to.eql([202]);
  });

  it('keep a parameter from the names that the function uses', () =>
    expect(valueOf(number, 'g(10)', { a: '1', 'let c': 'a', 'let g(a)': 'a + c' })).to.eql([11]));

  it('give a random value once, and a random function at each call', () => {
    const inputs = { 'let R': 'random() random()', 'let S': 'random()', 'let r()': 'random()' };
    const [x, y, again, , other, first, second] = numbersOf(numberList, 'R R S r() r()', {}, inputs);
    expect(again).to.equal(x);
    expect(new Set([x, y, other, first, second]).size).to.equal(5);
  });

  it('stand for keywords, colours and transforms too', () => {
    const inputs = { 'let s': 'cone', 'let c': 'lime', 'let m(k)': 'scale(k) translateX(1)' };
    expect(valueOf(keyword('cube cone'), 's', inputs)).to.equal('cone');
    expect(valueOf(color, 'c', inputs)).to.eql([0, 1, 0, 1]);
    expect(valueOf(transformList, 'm(3)', inputs)[12]).to.equal(3);
  });

  const doubling = Array.from({ length: 60 }, (_, k) => [`let d${k + 1}`, `d${k} + d${k}`]);
  const long = Array.from({ length: 300 }, (_, k) => [`let c${k + 1}`, `c${k} + 1`]);
  refuses(
    number,
    [
      ['1 + x1', 'cycle', 'x2 → x3 → x2'],
      ['again(1)', 'cycle', 'again → again'],
      ['f(1)', 'wrong-call', '"f(x, y)", but is given 1 argument'],
      ['f', 'wrong-call', 'needs its arguments'],
      ['twin(1, 2)', 'bad-definition', 'differ'],
      ['d60', 'expands-too-far', '200,000'],
      ['c300', 'too-many-brackets', '256'],
      [`${'diff('.repeat(40)}tan(t)${', t)'.repeat(40)}`, 'expands-too-far', '200,000'],
    ],
    {
      ...PAGE,
      ...Object.fromEntries([...doubling, ...long]),
      'let d0': 't',
      'let c0': 't',
      'let x1': 'x2',
      'let x2': '2x3',
      'let x3': 'x2 - 1',
      'let again(k)': 'again(k - 1)',
      'let twin(x, x)': 'x',
    },
  );

  it("word a reader's slip in the function's own terms", () => {
    for (const [text, words] of Object.entries({
      xy: 'write x*y',
      'sin(x)*cos(w)': 'Write the formula in x and y',
      X: 'Did you mean "x"?',
      sinx: 'sin(x)',
      'xsin(y)': 'x*sin(…)',
      'sin x cos y': 'brackets: sin(x).',
      sin3y: 'sin(3*y)',
      log10x: 'log10(x)',
      'x2 + y2': 'x^2 for a power',
      'xe^y': 'write x*e',
      pix: 'write pi*x',
      'tg(x)': 'Did you mean tan(x)?',
      'log(x, 2)': 'ln(x)/ln(b)',
      '√(x + y)': 'sqrt(…)',
      '½x': '½ as (1/2)',
      'x:y': 'Divide with /',
      'x!': 'no factorial',
      'x^2 + y^2 = 1': 'one side of an equation',
      'sin(x': 'bracket is not closed',
    }))
      expect(wording(read(number, 'g(1, 2)', { 'let g(x, y)': text }).fault)).to.include(words);
  });
});

describe('diff', () => {
  gives({
    'diff(t^3, t)': 12,
    'diff(diff(t^3, t), t)': 12,
    'diff(a^2*t, a)': 12,
    'diff(Q, a)': [1, 0, 0],
    'diff(b^2, b)': -4,
    'diff(f(t, t), t)': 3,
    'diff((cos(t), sin(t), 1), t)': [-Math.sin(2), Math.cos(2), 0],
    'diff(diff(a^2*b^3, a), b)': 72,
    'diff(sqrt(max(0, 1 - t^2)), t)': 0,
    'diff(nth(t, 1, t, t^2), t)': 4,
  });

  it('goes by a parameter, whatever the argument is', () => {
    const inputs = { ...PAGE, 'let g(x, y)': 'x^2*y', 'let gx(x, y)': 'diff(g(x, y), x)' };
    expect(valueOf(number, 'gx(P.y, P.y)', inputs)).to.eql([8]);
    expect(numbersOf(number, 'gx(3t, t)', { t: 2 }, inputs)).to.eql([24]);
    const along = valueOf(vector(2), 'gx(u, v) diff(g(u, v), v)', inputs);
    expect(lanesOf(along, { lanes: 2, u: [1, 2], v: [3, 4] })).to.eql([
      [6, 1],
      [16, 4],
    ]);
  });

  it('takes a sum of thousands of terms', () =>
    expect(valueOf(number, `diff(${Array(9000).fill('a').join('+')}, a)`, PAGE)).to.eql([9000]));

  it('agrees with differences on random formulas', () => {
    const ONE = 'sin cos tan asin acos atan sinh cosh tanh sqrt abs exp ln log10 fract floor -'.split(' ');
    const TWO = 'min max mod pow atan2 length'.split(' ');
    const { formula } = fc.letrec((tie) => ({
      formula: fc.oneof(
        { maxDepth: 4, depthSize: 'large' },
        fc.constantFrom('x', 'x', 'x', 'y', '0.7', '2'),
        fc.tuple(tie('formula'), tie('formula')).map(([a, b]) => `(${a} / (2 + sin(${b})))`),
        fc.tuple(fc.constantFrom(...ONE), tie('formula')).map(([name, a]) => `${name}(${a})`),
        fc
          .tuple(tie('formula'), fc.constantFrom(...'+-*'), tie('formula'))
          .map((all) => `(${all.join(' ')})`),
        fc
          .tuple(fc.constantFrom(...TWO), tie('formula'), tie('formula'))
          .map(([name, a, b]) => `${name}(${a}, ${b})`),
        fc
          .tuple(tie('formula'), tie('formula'))
          .map(([a, b]) => `if(${a} > 0.5, ${b}, smoothstep(0, 2, ${a}))`),
      ),
    }));
    const STEP = 1e-6;
    let compared = 0;
    fc.assert(
      fc.property(formula, fc.integer({ min: -150, max: 150 }), (text, hundredths) => {
        const inputs = { 'let g(x, y)': text, 'let gx(x, y)': 'diff(g(x, y), x)' };
        const { value } = read(numberList, 'g(u, v) gx(u, v)', inputs);
        if (!value) return;
        const u = [-STEP, 0, STEP].map((by) => hundredths / 100 + 0.00137 + by);
        const [[before], [at, slope], [after]] = lanesOf(value, { lanes: 3, u, v: [0.31, 0.31, 0.31] });
        const [left, right] = [(at - before) / STEP, (after - at) / STEP];
        // Differences say nothing at a jump or a pole.
        if (!(Math.abs(left - right) < 1e-3 && Math.abs(at) < 1e3)) return;
        compared++;
        expect(slope).to.be.closeTo((left + right) / 2, 1e-5 * (1 + Math.abs(left)));
      }),
      { ...SEEDED, numRuns: 1500 },
    );
    expect(compared).to.be.above(1000);
  });

  refuses(
    numberList,
    [
      ['diff(t)', 'diff-needs-name', 'diff(formula, name)'],
      ['diff(P.x^2, P.x)', 'diff-needs-name', 'fx(P.x, P.y)'],
      ['diff(t, P)', 'diff-needs-name', 'one number'],
      ['diff(t, q)', 'unknown-name', '"q"'],
    ],
    PAGE,
  );
});
