import type { Entry } from './entry.js';

const REASONS = {
  empty: 'Write an equation in x, y and z, such as z = x*y or x^2 + y^2 + z^2 = 1.',
  side: 'An equation needs a formula on each side of "=".',
  many: 'One equation gives a surface, and two give the curve where they meet. Remove the rest.',
  inequality:
    'This is an inequality, and a surface needs an equation. Write "=" for its boundary; where="…" keeps a part of that.',
  formula: 'A formula with z in it needs "=" and another side, as in x^2 + y^2 + z^2 = 1.',
  constant: 'The equation has none of x, y and z in it. Write one such as z = x*y.',
  parameters: 'An equation is written in x, y and z, not in u and v.',
  list: 'Each side of an equation is one number, but a space or a comma starts another. Multiply with *, and write decimals with a point.',
  conditions: 'This must be one condition, such as x^2 + y^2 < 4. Join several with "and" or "or".',
};

export const equations = {
  'bad-equation': {
    level: 'error',
    summary: 'A text is not one or two equations in x, y and z, or `where` is not one condition.',
    explain: (reason: keyof typeof REASONS) => REASONS[reason],
  },
  'no-solutions': {
    level: 'error',
    summary: 'No point that was tried solves an equation, and no input in it can change that.',
    explain: (count: number, ranges: number[][]) =>
      `${count > 1 ? 'The two surfaces do not cross' : 'The equation has no surface'} for ${ranges
        .map(([from, to], axis) => `${'xyz'[axis]} from ${from} to ${to}`)
        .join(
          ', ',
        )}. Set other ranges on a <gl-axes> around it, or raise segments for a small or thin shape. Sides that only touch, as in x^2 + y^2 = 0, give nothing.`,
  },
  'empty-plot': {
    level: 'error',
    summary: 'A surface or curve has nothing to draw.',
    explain: (name: string, fixed: boolean) =>
      fixed
        ? `This is one point, since it does not depend on ${name === 'curve' ? 'u. Try curve="cos(u) sin(u) 0" u="0 tau"' : 'u and v. Try surface="u u*v v"'}.`
        : `The formula has no finite value over its range, so the whole ${name} is a hole. Look for sqrt or log of a negative number, and check u and v, which run from 0 to 1 unless set.`,
  },
} satisfies Record<string, Entry>;
