import fc from 'fast-check';
import { parse } from '../../src/values/parse.ts';
import { transformList } from '../../src/values/transform.ts';
import * as kinds from '../../src/values/kinds.ts';
import { expect } from '../support/index.js';
import { SEEDED, lanesOf, read, readerOf, wording } from './read.js';

const KINDS = {
  vector: kinds.vector(1, 3),
  numberList: kinds.numberList,
  color: kinds.color,
  transformList,
  toggle: kinds.toggle,
  keyword: kinds.keyword('off on red', 'on'),
  keywords: kinds.keywords('on red', 2),
  text: kinds.text,
};
const INPUTS = {
  a: '2',
  list: '1 2 3',
  tint: '#123',
  loop: 'loop*a',
  empty: '',
  'let P': 'a list.y t',
  'let f(x, y)': 'x*y -a',
  'let g(x)': 'g(x)',
};
const PIECES =
  `0 1 2.5 1e9 . , , ( ( ) ) ) [ ] + - * / ^ % ° deg turn t i n u pi a list tint loop empty $ $a # #fff red on
sin( min( mix( nth( pick( random( vec3( rgb( hsl( var( oklch( scale( rotate( matrix( “ ³ ， 角 __proto__ 😀
< <= == = and or not if( .x .w P f( g( diff( ,t) ,a) e π ² length( cross( viridis( palette(`.split(/\s/);

const soup = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom('', ' ')), { maxLength: 9 })
  .map((pairs) => pairs.flat().join(''));
const anything = fc.oneof(
  { arbitrary: soup, weight: 8 },
  fc.string({ unit: 'binary' }),
  fc.anything({ withTypedArray: true, withBigInt: true }),
);

describe('any value', () => {
  for (const [name, kind] of Object.entries(KINDS)) {
    it(`gives ${name} a value or a fault with wording`, () => {
      fc.assert(
        fc.property(anything, (raw) => {
          const { value, fault } = read(kind, raw, INPUTS);
          expect(value === undefined).to.equal(fault !== undefined);
          if (fault) {
            if (typeof raw === 'string') expect(fault.code).not.to.equal('internal');
            expect(wording(fault)).to.match(/^[^]{10,700}[.?]$/);
          } else if (value.uses) expect(lanesOf(value, { lanes: 3 })[2]).to.have.length(value.length);
          else if (Array.isArray(value) && name !== 'keywords')
            expect(value.every(Number.isFinite)).to.equal(true);
        }),
        { ...SEEDED, numRuns: 4000 },
      );
    });

    it(`means the same to ${name} before the algebra has loaded, or waits for it`, () => {
      const resultOf = ({ value }) => (value?.uses ? lanesOf(value, { lanes: 2, t: 0.7 }) : value);
      fc.assert(
        fc.property(soup, (text) => {
          const early = parse({ ...kind, cache: undefined }, text, readerOf(INPUTS));
          const late = read(kind, text, INPUTS);
          if (!early.fault) expect(resultOf(early)).to.eql(resultOf(late));
          else if (!late.fault) expect(early.fault.code).to.match(/^(syntax|unknown-|bad-input)/);
        }),
        { ...SEEDED, numRuns: 3000 },
      );
    });
  }
});
