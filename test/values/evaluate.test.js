import fc from 'fast-check';
import { hash } from '../../src/math/hash.ts';
import { createScope, evaluate } from '../../src/values/evaluate.ts';
import { number, vector } from '../../src/values/kinds.ts';
import { LANES, USES_INSTANCE, USES_RANDOM, USES_SURFACE, USES_TIME } from '../../src/values/value.ts';
import { expect } from '../support/index.js';
import { SEEDED, expectClose, lanesOf, numbersOf, valueOf } from './read.js';

describe('evaluation', () => {
  it('says what a formula uses', () => {
    const uses = ['1', 't', 'i', 'n', 'u', 'v*t', 'random()', 'pick(1, 2)', 'nth(0, 1, t)'].map(
      (text) => valueOf(number, text).uses,
    );
    expect(uses).to.eql([
      undefined,
      USES_TIME,
      USES_INSTANCE,
      USES_INSTANCE,
      USES_SURFACE,
      USES_SURFACE | USES_TIME,
      USES_RANDOM,
      USES_RANDOM,
      undefined,
    ]);
  });

  it('has a stride only where lanes differ', () => {
    const scope = { ...createScope(), lanes: 4 };
    const strides = ['1 2', 't n', 't i'].map((text) =>
      evaluate(valueOf(vector(2), text), scope, new Float64Array(8)),
    );
    expect(strides).to.eql([0, 0, 2]);
  });

  it('numbers copies from the first, and holds i still on a surface', () => {
    const value = valueOf(vector(3), 'i/n u v');
    const u = Float64Array.of(1, 2);
    const v = Float64Array.of(3, 4);
    expect(lanesOf(value, { lanes: 2, first: 4, n: 8, u, v })).to.eql([
      [0.5, 1, 3],
      [0.625, 2, 4],
    ]);
    expect(lanesOf(value, { lanes: 2, first: 4, step: 0, n: 8, u, v })).to.eql([
      [0.5, 1, 3],
      [0.5, 2, 4],
    ]);
  });

  it('follows t and n when a shared formula runs again', () => {
    const value = valueOf(number, '10*t + n');
    const runs = [
      [0, 1],
      [0, 1],
      [2, 1],
      [2, 3],
      [0, 1],
    ].map(([t, n]) => lanesOf(value, { t, n })[0][0]);
    expect(runs).to.eql([1, 1, 21, 23, 1]);
  });

  it('flags each run that is not finite', () => {
    for (const text of ['1/t', '1/t', '1/i', 'sqrt(t - 1)', 'nth(1/i, 1, 2)']) {
      const scope = { ...createScope(), lanes: 2 };
      evaluate(valueOf(number, text), scope, new Float64Array(2));
      expect(scope.notFinite, text).to.equal(true);
    }
  });

  it('agrees with JavaScript on any formula, in every lane', () => {
    const binary = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b };
    const { formula } = fc.letrec((tie) => ({
      formula: fc.oneof(
        { maxDepth: 5 },
        fc.oneof(
          fc.integer({ min: -9, max: 9 }).map((k) => [`${k}`, () => k]),
          fc.constantFrom(...'tinu').map((name) => [name, (names) => names[name]]),
        ),
        fc
          .tuple(tie('formula'), fc.constantFrom(...'+-*'), tie('formula'))
          .map(([a, op, b]) => [`(${a[0]} ${op} ${b[0]})`, (names) => binary[op](a[1](names), b[1](names))]),
        fc
          .tuple(fc.constantFrom('sin', 'abs', 'floor'), tie('formula'))
          .map(([name, a]) => [`${name}(${a[0]})`, (names) => Math[name](a[1](names))]),
        fc
          .tuple(tie('formula'), tie('formula'), tie('formula'))
          .map(([k, a, b]) => [
            `nth(${k[0]}, ${a[0]}, ${b[0]})`,
            (names) => (Math.floor(k[1](names)) % 2 ? b : a)[1](names),
          ]),
      ),
    }));
    const u = Float64Array.from({ length: LANES }, (_, lane) => lane / 8);
    fc.assert(
      fc.property(formula, fc.constantFrom(1, 7, LANES), ([text, expected], lanes) => {
        const actual = lanesOf(valueOf(number, text), { t: 1.5, n: 900, first: 3, lanes, u }).flat();
        expectClose(
          actual,
          actual.map((_, lane) => expected({ t: 1.5, n: 900, i: 3 + lane, u: u[lane] })),
        );
      }),
      SEEDED,
    );
  });

  describe('chance', () => {
    const draw = (text, settings) => lanesOf(valueOf(vector(), text), { lanes: LANES, ...settings });

    it('depends on the seed, the call and the copy, and on nothing else', () => {
      const text = 'random(0, 1) random(0, 1)';
      const lanes = draw(text, { seed: 1 });
      expect(new Set([...lanes, ...draw(text, { seed: 2 })].flat()).size).to.equal(4 * LANES);
      expect(draw(text, { seed: 1, t: 5, n: 7 })).to.eql(lanes);
      expect(draw(text, { seed: 1, first: 9, lanes: 1 })).to.eql([lanes[9]]);
    });

    it('holds still while an input elsewhere in the value moves', () => {
      const second = (a) => numbersOf(vector(2), 'nth(a, 0, random()*t) random()', {}, { a })[1];
      expect(second('0')).to.equal(second('1'));
    });

    it('fills its range evenly, with no link between calls', () => {
      const cells = Array(16).fill(0);
      for (let seed = 0; seed < 25; seed++) {
        for (const [x, y] of draw('random(-2, 2) random(4)', { seed }))
          cells[Math.floor(x + 2) * 4 + Math.floor(y)]++;
      }
      // 400 are expected in each cell, with a standard deviation of 19.4.
      expect(cells).to.have.length(16);
      for (const count of cells) expect(count).to.be.within(320, 480);
    });

    it('picks whole vectors', () => {
      expect([...new Set(draw('pick(1 2, 3 4, 5 6)').map(String))].sort()).to.eql(['1,2', '3,4', '5,6']);
    });

    it('hashes small pairs without collisions', () => {
      const hashes = Array.from({ length: 10000 }, (_, k) => hash(k % 100, Math.floor(k / 100)));
      expect(new Set(hashes).size).to.equal(hashes.length);
    });
  });
});
