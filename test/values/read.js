import { catalog } from '../../src/problems/catalog/index.ts';
import { createScope, evaluate } from '../../src/values/evaluate.ts';
import { parse } from '../../src/values/parse.ts';
import { expect } from '../support/index.js';

export const SEEDED = { seed: 20270102, numRuns: 300 };

/** Parses with the inputs given as an object of texts. */
export const read = (kind, raw, inputs = {}) =>
  parse(kind, raw, (name) => (Object.hasOwn(inputs, name) ? inputs[name] : undefined));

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
