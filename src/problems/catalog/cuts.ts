import type { Entry } from './entry.js';

const REASONS = {
  curved:
    'This inequality is not linear, and a cut is flat. Only add up x, y and z, each times a number, as in x + 2y > 1. Join several planes with "and" or "or". On a surface or an equation, where="…" takes any condition.',
  sign: 'A cut is an inequality that says which side to remove, such as x > 0. Join several with "and" or "or".',
  side: 'An inequality needs one number or formula on each side, as in x > 0.5.',
  constant: 'The inequality has none of x, y and z in it. Write one such as x > 0.',
  many: 'One cut has at most 8 planes. Put the rest on a <gl-group> around this tag.',
};

export const cuts = {
  'bad-cut': {
    level: 'error',
    summary: 'A `cut` is not made of linear inequalities in x, y and z.',
    explain: (reason: keyof typeof REASONS) => REASONS[reason],
  },
} satisfies Record<string, Entry>;
