import type { Place } from '../values/expression.js';
import { TAU } from '../values/functions.js';
import { COORDINATE } from '../values/machine.js';
import { addressOf, emit, type Term } from '../values/terms.js';
import { LANES, USES_SURFACE } from '../values/value.js';

export const COORDINATES = ['x', 'y', 'z'];

/** One coordinate of the point in each lane or, if it `isShared` by all, in the first. */
export const coordinateAt = (axis: number, isShared = false): Term =>
  emit(COORDINATE, USES_SURFACE, isShared ? [0] : [], addressOf(axis * LANES));

export const coordinate = (name: string): Term | undefined =>
  COORDINATES.includes(name) ? coordinateAt(COORDINATES.indexOf(name)) : undefined;

/** The place of a formula in x, y and z. As in a function, a sign there always adds or subtracts. */
export const placeAt = (point: Term[]): Place => ({
  turn: TAU,
  single: true,
  parameters: new Map(),
  variables: new Map(COORDINATES.map((name, axis) => [name, [point[axis]]])),
});
