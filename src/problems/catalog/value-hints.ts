import { quote } from './phrases.js';

// Looks at the text of a value that failed to parse, and says what its author probably meant.

export const CURLY_QUOTES =
  'The value is in curly quotes, which HTML does not read as quotes, so it also ends at its first space. ' +
  'Retype both as straight quotes ("), in a plain text editor or the code view of your editor.';

/** Mistakes that explain a failure wherever in the text it came to light. */
export function evidentMistake(text: string): string | undefined {
  if (/[‘-‟″]/.test(text)) return CURLY_QUOTES;
  if (/["'`]/.test(text))
    return 'The value has a quotation mark inside it. Use one matching pair, round the whole value.';
  if (text.includes('[object '))
    return 'An object is not a value here. Give text, a number or an array, such as [1, 2, 3].';
  if (/\{\{|\$\{/.test(text))
    return 'The value holds a template placeholder that was not filled in. Put the value itself there.';
  const dash = /[‐-‒—―]|(^|[^\u3040-\u30ff])ー/.exec(text)?.[0].at(-1);
  if (dash) return `"${dash}" is not a minus sign. Type - in its place.`;
  if (/\d[。٫]\d/.test(text)) return 'Write decimals with a point, as in 0.5.';
  if (text.includes('√')) return 'Write a square root as sqrt(…), with all that is under it in the brackets.';
  const fraction = /[¼-¾⅐-⅞]/.exec(text)?.[0];
  if (fraction) return `Write ${fraction} as (${fraction.normalize('NFKC').replace('⁄', '/')}).`;
  if (/\bMath\./.test(text)) return 'Formulas are not JavaScript. Leave out "Math.", as in sin(t) or pi.';
}

/** A hexadecimal colour with the wrong prefix or length. */
export function hexMistake(text: string): string | undefined {
  const digits = /^(?:0x|#\s+)?([\da-f]{6}|[\da-f]{8}|[\da-f]{3})$/i.exec(text)?.[1];
  if (digits) return `If this is a hexadecimal colour, write "#${digits}".`;
  if (text[0] === '#')
    return 'A hexadecimal colour is # and then 3, 4, 6 or 8 of the digits 0-9 and a-f, as in #ff8800.';
}

/** What to write for the signs of other languages. */
const SIGNS: Record<string, string> = {
  '=': 'A formula is only one side of an equation. To compare two values, write ==, <= or >=.',
  '!': 'There is no factorial. In a condition write "not", or != for "is not equal".',
  ':': 'Divide with /.',
  '&': 'Write "and".',
  '|': 'Write abs(x) for |x|, and "or" for ||.',
  '?': 'Write if(condition, a, b).',
  '{': 'Use round brackets.',
  '\\': 'They are not LaTeX: write sin(x), sqrt(x) and (a)/(b).',
};

export const ONLY_RIGHT_SIDE = 'Write only what comes after "=". To compare two values, write ==.';

/** Why the formula cannot go on with what stands at `at`. */
export function syntaxMistake(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 30), at);
  const rest = text.slice(at, at + 30);
  const found = /^(\$?[\p{L}\p{M}\p{N}_]+|[^]?)/u.exec(rest)![0];
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const unclosed = count(/[([]/g) - count(/[)\]]/g);
  const where = before.trim() ? `after ${quote(before.trim())}` : 'at the start';

  if (/^(0x[\da-f]+|\d[\da-f]{5}|#.*)$/i.test(text))
    return hexMistake(text) ?? 'Write numbers in decimal digits.';
  if (!found && unclosed > 0)
    return `A bracket is not closed. Add the missing ")" or "]". If the value has spaces, put it in quotes.`;
  if (!found)
    return `The formula stops ${where}. Add the number that should follow, or remove the last sign.`;
  if (/[)\]]/.test(found)) {
    if (unclosed < 0) return `The "${found}" ${where} closes nothing. Remove it, or add its opening bracket.`;
    if (/[\w)\]]\s*$/.test(before))
      return `The "${found}" ${where} does not match its opening bracket. Pair ( with ) and [ with ].`;
  }
  if (found === ';') return 'Split the parts with spaces or commas, not with ";".';
  if (found === '.' && /\d$/.test(before))
    return `The number ${where} has a second point. Put a space or a comma between numbers.`;
  if (found === '=' && /^(\w+|\w+\([\w\s,]*\))\s*$/.test(before) && at <= 30) return ONLY_RIGHT_SIDE;
  if (Object.hasOwn(SIGNS, found)) return `Formulas have no "${found}" like this. ${SIGNS[found]}`;
  if (found === '.' && /^\.\p{L}/u.test(rest)) return 'The parts of a vector are .x, .y and .z.';
  if (/[,*/^%)\]<>]/.test(found))
    return `A number is missing ${where}, before "${found}". Add it, or remove the extra sign.`;

  const left = /[\p{L}\p{N}_.]+$|[)\]%°]$/u.exec(before)?.[0];
  if (left && /^[\p{L}\p{N}_$([]/u.test(found))
    return `Nothing joins "${left}" and "${found}". To multiply, write ${left}*${found}; for two parts, put a space between them.`;
  return `"${found}" ${where} has no meaning in a value. Use numbers, names, + - * / ^ and round brackets.`;
}
