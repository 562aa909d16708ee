import { fault } from '../problems/fault.js';
import { readInput, type Callee, type Place } from '../values/expression.js';
import { hash } from '../math/hash.js';
import type { Names } from '../values/parse.js';
import type { Term } from '../values/terms.js';
import { readHead } from './head.js';

/** Random numbers that depend on a name alone, so that it has one value wherever it is used. */
function chanceOf(name: string): () => number {
  let state = [...name].reduce((sum, letter) => hash(sum, letter.codePointAt(0)!), 0);
  return () => (state = hash(state, 0)) / 2 ** 32;
}

export function defined(name: string, names: Names, place: Place): Term[] {
  const text = names.headOf(name)!;
  const head = readHead(text);
  if (head.parameters) throw fault('wrong-call', text, undefined);
  return readInput(name, names, place, { single: false, chance: chanceOf(head.name) });
}

/** The function that the page defines under this name, if it does. Each call writes its formula out. */
export function definedFunction(name: string, names: Names, place: Place): Callee | undefined {
  const text = names.headOf(name);
  const parameters = text && readHead(text).parameters;
  if (!parameters) return;
  return [
    {},
    (args) => {
      if (args.length !== parameters.length) throw fault('wrong-call', text, args.length);
      // Readers type these, and mean one number by `x^2 -1`.
      return readInput(name, names, place, {
        single: true,
        parameters: new Map(parameters.map((parameter, k) => [parameter, args[k]])),
      });
    },
  ];
}
