import type { GlElement } from '../elements/element.js';
import type { Algebra } from '../values/expression.js';
import { builtIn } from '../values/functions.js';
import { condition, truthOf } from './conditions.js';
import { coordinate } from './coordinates.js';
import { readCut } from './cuts.js';
import { defined, definedFunction } from './definitions.js';
import { derivative } from './derivative.js';
import { readEquations, readRegion } from './equations.js';
import { libraryFunction, partOf } from './library.js';

const calleeOf: Algebra['calleeOf'] = (name, touches, reader) => {
  const { names } = reader;
  const lower = name.toLowerCase();
  // With a space, a value and a bracket are two parts.
  if (!touches && builtIn(lower)) return;
  const own = definedFunction(name, names, reader.place());
  if (own || (!touches && names.read(name) !== undefined)) return own;
  return lower === 'diff' ? derivative(reader) : libraryFunction(lower);
};

export default {
  condition,
  partOf,
  calleeOf,
  defined,
  truthOf,
  coordinate,
  readEquations,
  readRegion,
  readCut,
  attach: (tag: GlElement) => tag.markup.readPostponed(),
};
