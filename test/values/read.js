import algebra from '../../src/algebra/index.ts';
import { catalog } from '../../src/problems/catalog/index.ts';
import { createScope, evaluate } from '../../src/values/evaluate.ts';
import { parse } from '../../src/values/parse.ts';
import { HEAD_END } from '../../src/values/value.ts';
import { expect } from '../support/index.js';

export const SEEDED = { seed: 20270102, numRuns: 300 };

/** Reads inputs from an object of texts. A key such as `let P` or `let f(x, y)` is a definition. */
export function readerOf(inputs = {}) {
  const texts = new Map(
    Object.entries(inputs).map(([key, text]) => {
      const [, head, name] = /^let ((\w+).*)/.exec(key) ?? [];
      return head ? [name, head + HEAD_END + text] : [key, text];
    }),
  );
  return (name) => texts.get(name);
}

export const read = (kind, raw, inputs) => parse(kind, raw, readerOf(inputs), algebra);

export const wording = ({ code, details }) => catalog[code].explain(...details);

export function valueOf(kind, raw, inputs) {
  const { value, fault } = read(kind, raw, inputs);
  if (fault) throw new Error(`${raw}: ${wording(fault)}`);
  return value;
}

/** The numbers of each lane. */
export function lanesOf(value, settings) {
  const scope = Object.assign(createScope(), settings);
  const out = new Float64Array(scope.lanes * value.length);
  const stride = evaluate(value, scope, out);
  return Array.from({ length: scope.lanes }, (_, lane) => [
    ...out.subarray(lane * stride, lane * stride + value.length),
  ]);
}

export const numbersOf = (kind, raw, settings, inputs) => lanesOf(valueOf(kind, raw, inputs), settings)[0];

export function expectClose(actual, expected, tolerance = 1e-9) {
  const label = `[${actual}] against [${expected}]`;
  expect(actual.length, label).to.equal(expected.length);
  expected.forEach((number, k) =>
    expect(actual[k], label).to.be.closeTo(number, tolerance * Math.max(1, Math.abs(number))),
  );
}

/** One test for each `[raw, code, part of the wording]`. */
export function refuses(kind, cases, inputs) {
  for (const [raw, code, words] of cases) {
    it(`refuses ${JSON.stringify(raw).slice(0, 50)}`, () => {
      const { value, fault } = read(kind, raw, inputs);
      expect(value).to.equal(undefined);
      expect(fault.code).to.equal(code);
      expect(wording(fault)).to.include(words);
    });
  }
}
