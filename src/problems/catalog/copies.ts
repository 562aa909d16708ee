import type { Entry } from './entry.js';
import { quote } from './value-hints.js';

const some = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const copies = {
  'index-name': {
    level: 'error',
    summary: 'A word in `index` cannot name an index.',
    explain: (name: string) =>
      `${quote(name)} cannot name an index. Give each a different name that starts with a letter, such as index="a b c". The names t, u, v, pi and tau are taken.`,
  },
  'index-count': {
    level: 'error',
    summary: '`index` has not one name for each number of `count`.',
    explain: (names: number, axes: number) =>
      `Its index has ${some(names, 'name')}, but its count has ${some(axes, 'number')}. Give one name for each, as in count="5 3" index="a b".`,
  },
} satisfies Record<string, Entry>;
