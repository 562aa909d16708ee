import { LANES, type Numeric, type Scope } from './value.js';

export const createScope = (): Scope => ({
  t: 0,
  n: 1,
  first: 0,
  step: 1,
  lanes: 1,
  copies: undefined,
  seed: 0,
  u: new Float64Array(LANES),
  v: new Float64Array(LANES),
  point: new Float64Array(3 * LANES),
  notFinite: false,
});

/** Writes number k of a lane to `out[lane * stride + k]`. Returns the stride: 0 where all lanes are equal. */
export function evaluate(value: Numeric, scope: Scope, out: Float64Array): number {
  if (value.uses !== undefined) return value.run(scope, out);
  for (let k = 0; k < value.length; k++) out[k] = value[k];
  return 0;
}
