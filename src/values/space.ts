import { fault } from '../problems/fault.js';
import { number } from './numeric.js';
import type { Kind } from './parse.js';
import { clean } from './plain.js';
import type { Numeric } from './value.js';

const SPACES = ['object', 'world', 'view', 'ndc'];

/** The name of a space, a formula for its number, or an input that holds either. */
export const space: Kind<Numeric> = {
  read(text, names) {
    const indexOf = (word: string): number => SPACES.indexOf(clean(word).toLowerCase());
    const word = clean(text);
    if (indexOf(word) >= 0) return (names.builtIns.push(word), [indexOf(word)]);
    if (/^\$?[\p{L}_][\p{L}\d_]*$/u.test(word) && !/^(t|pi)$/i.test(word)) {
      const input = names.read(word);
      if (input === undefined) throw fault('bad-space', word);
      if (indexOf(input) >= 0) return [indexOf(input)];
    }
    return number.read(text, names);
  },
};
