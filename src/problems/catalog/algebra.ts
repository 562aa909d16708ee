import type { Entry } from './entry.js';
import { counted, figure, quote, shorten } from './phrases.js';

const MAX_LISTED = 8;

function ambiguousProduct(text: string, at: number): string {
  const [, left, sign, right] =
    /([\p{L}\d_.]*\s*)([/^%]|\*\*)\s*(-?[\p{L}\d_.]+)$/u.exec(text.slice(Math.max(0, at - 40), at)) ?? [];
  const factor = /^[\p{L}\d_]+(?![\p{L}\d_(])/u.exec(text.slice(at, at + 40))?.[0] ?? '(…)';
  if (!left)
    return 'It is unclear whether the factor after a fraction or a power belongs in it. Write (1/2)x or 1/(2x).';
  const pair = left + sign + right;
  return `"${pair}${factor}" could be (${pair})*${factor} or ${left}${sign}(${right}*${factor}). Write the one that you mean.`;
}

/** Names, functions and conditions in formulas. */
export const algebra = {
  'ambiguous-product': {
    level: 'error',
    summary: 'A factor follows a fraction or a power with no sign, as in `1/2x`.',
    explain: ambiguousProduct,
  },
  cycle: {
    level: 'error',
    summary: 'A name is defined by itself.',
    explain(path: string[]) {
      const listed = path.length > MAX_LISTED ? [...path.slice(0, MAX_LISTED - 2), '…', path[0]] : path;
      return `${quote(path[0])} is defined by itself: ${listed.map((name) => shorten(name)).join(' → ')}. Give one of these a formula without the next.`;
    },
  },
  'expands-too-far': {
    level: 'error',
    summary: 'A formula is too long once its names, functions and derivatives are written out.',
    explain: (limit: number) =>
      `With its names, functions and derivatives written out, the formula has more than ${figure(limit)} characters, which is the limit. Pass a value that is used often to a function, which works it out once.`,
  },
  'bad-definition': {
    level: 'error',
    summary: 'The name of a `<gl-let>` or of a function cannot be used in a formula.',
    explain: (text: string) =>
      `${text.trim() ? `${quote(text)} cannot be named in a formula` : 'It has no name'}. Write name="a" for a value, or name="f(x, y)" for a function. Names are letters, digits and _, start with no digit, and differ from each other.`,
  },
  'built-in-function': {
    level: 'warning',
    summary: 'A function is defined under the name of a built-in one, which wins.',
    explain: (name: string) => `${name}() is built in, so formulas never call this one. Rename it.`,
  },
  'wrong-call': {
    level: 'error',
    summary: 'A function of the page is given too few or too many arguments.',
    explain: (head: string, found?: number) =>
      found === undefined
        ? `${quote(head)} is a function, so it needs its arguments in brackets.`
        : `The function is ${quote(head)}, but is given ${counted(found, 'argument')}. Put a comma between each two.`,
  },
  'no-such-part': {
    level: 'error',
    summary: 'A part such as `.z` is taken of a value that lacks it.',
    explain: (part: string, length: number) =>
      `The value before "${part}" has ${counted(length, 'number')}, so it has no such part. The parts of a vector are .x, .y and .z.`,
  },
  'diff-needs-name': {
    level: 'error',
    summary: 'The last argument of `diff` is not the name of one number.',
    explain: () =>
      'Write diff(formula, name), where the name is a parameter, t, u, v or an input with one number. For the slope at a point P, define fx(x, y) as diff(f(x, y), x), and use fx(P.x, P.y).',
  },
  'varying-switch': {
    level: 'error',
    summary: "A switch's formula depends on time, a copy or chance.",
    explain: () => 'The formula of this switch can use inputs and names, but not t, i, n, u, v or random.',
  },
} satisfies Record<string, Entry>;
