import { COLOR_NAMES } from './color-names.js';
import { didYouMean, either, quote, shorten } from './phrases.js';
import { hexMistake } from './value-hints.js';

// Says what the author of a formula probably meant by a name that is not known, or by a call that does not fit.

/** What a value is, where that is more than numbers. */
export type Dialect = 'color' | 'transform' | undefined;

const FUNCTIONS =
  `sin cos tan asin acos atan atan2 sinh cosh tanh sqrt abs sign min max floor ceil round fract mod pow exp
  ln log log10 clamp mix smoothstep if nth random pick length distance dot cross normalize diff viridis coolwarm
  palette`.split(/\s+/);
const TRANSFORMS = 'translate scale rotate rotateX rotateY rotateZ matrix'.split(' ');
const COLOR_FUNCTIONS = 'rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark var'.split(' ');

/** What other languages have, in the words of this one. */
const EQUIVALENTS = new Map([
  ['time', 't'],
  ['index', 'i'],
  ['sec', '1/cos(x)'],
  ['csc', '1/sin(x)'],
  ['cosec', '1/sin(x)'],
  ['cot', '1/tan(x)'],
  ['ctg', '1/tan(x)'],
  ['tg', 'tan(x)'],
  ['arctg', 'atan(x)'],
  ['sech', '1/cosh(x)'],
  ['csch', '1/sinh(x)'],
  ['coth', '1/tanh(x)'],
  ['arcsin', 'asin(x)'],
  ['arccos', 'acos(x)'],
  ['arctan', 'atan(x)'],
  ['asinh', 'ln(x + sqrt(x^2 + 1))'],
  ['acosh', 'ln(x + sqrt(x^2 - 1))'],
  ['atanh', 'ln((1 + x)/(1 - x))/2'],
  ['sinc', 'if(x == 0, 1, sin(x)/x)'],
  ['log2', 'ln(x)/ln(2)'],
  ['lg', 'log10(x)'],
  ['cbrt', 'sign(x)*abs(x)^(1/3)'],
  ['sgn', 'sign(x)'],
  ['hypot', 'length(x, y)'],
  ['norm', 'length(v)'],
  ['step', '(x >= edge)'],
  ['lerp', 'mix(a, b, x)'],
  ['rand', 'random(a, b)'],
  ['radians', '(x)deg'],
  ['degrees', '(x)rad'],
  ['calc', 'the formula without calc'],
]);

const EXAMPLES = new Map([
  ['clamp', 'clamp(x, 0, 1)'],
  ['mix', 'mix(a, b, 0.5)'],
  ['if', 'if(x > 0, 1, -1)'],
  ['smoothstep', 'smoothstep(0, 1, x)'],
  ['dot', 'dot(1 0 0, P)'],
  ['cross', 'cross(1 0 0, P)'],
  ['distance', 'distance(1 0 0, P)'],
  ['nth', 'nth(i, 10, 20, 30)'],
  ['pick', 'pick(1, 2, 3)'],
  ['rotate', 'rotate(45 0 1 0): the angle, then the axis'],
  ['hsl', 'hsl(120 80% 50%)'],
  ['rgb', 'rgb(255 128 0)'],
]);

export function nameHint(name: string, candidates: string[]): string {
  const equivalent = EQUIVALENTS.get(name.toLowerCase());
  return equivalent ? ` Did you mean ${equivalent}?` : didYouMean(name, candidates);
}

const addInput = (name: string) => `add an <input name="${shorten(name.replace(/^\$/, ''))}"> to the page`;

/** A hint at the input that a name misspells. One with a hyphen cannot be named, which has a hint of its own. */
const inputHint = (name: string, inputs: string[]) =>
  didYouMean(
    name,
    inputs.filter((input) => !input.includes('-')),
  );

export const noInput = (name: string, inputs: string[]) =>
  `No input is named ${quote(name.slice(1))}.${inputHint(name.slice(1), inputs)} Check the spelling and the letter case, or ${addInput(name)}.`;

/** What a student may have meant by a name that is not known, where `names` are. */
export function slipOfThePen(text: string, name: string, names: string[]): string | undefined {
  const lower = name.toLowerCase();
  if (FUNCTIONS.includes(lower)) {
    const power = new RegExp(`\\b${name}\\^\\(?(-?\\d+)`).exec(text)?.[1];
    if (power === '-1') return `Write the inverse of ${lower} as a function of its own, such as asin(…).`;
    if (power) return `Write the power after the brackets: ${lower}(…)^${power}.`;
    const argument = new RegExp(`\\b${name} +([\\p{L}\\d.]+)`, 'u').exec(text)?.[1];
    if (argument && !EXAMPLES.has(lower) && !FUNCTIONS.includes(argument))
      return `Put the argument in brackets: ${lower}(${shorten(argument)}).`;
    return `${quote(name)} is a function, and no input has that name. Put its arguments in brackets, as in ${EXAMPLES.get(lower) ?? `${lower}(…)`}.`;
  }
  if (EQUIVALENTS.has(lower)) return;
  const factorsIn = (letters: string): string[] => letters.match(/^\d+|pi|./gu) ?? [];
  const isKnown = (letters: string) =>
    factorsIn(letters).every((factor) => names.includes(factor) || /^(\d+|pi|π|e)$/.test(factor));
  // Of log and log10, the longer is meant.
  const applied = FUNCTIONS.findLast((each) => lower.startsWith(each) && isKnown(name.slice(each.length)));
  if (applied)
    return `Put the argument in brackets: ${applied}(${factorsIn(name.slice(applied.length)).join('*')}).`;
  const factor = FUNCTIONS.find((each) => lower.endsWith(each) && isKnown(name.slice(0, -each.length)));
  if (factor)
    return `${quote(name)} is read as one name. To multiply, write ${[...factorsIn(name.slice(0, -factor.length)), factor].join('*')}(…).`;
  const [, base, digit] = /^(\p{L})([2-9])$/u.exec(name) ?? [];
  if (names.includes(base))
    return `${quote(name)} is read as one name. Write ${base}^${digit} for a power, or ${digit}${base} to multiply.`;
  if (name.length < 5 && isKnown(name))
    return `${quote(name)} is read as one name. To multiply, write ${factorsIn(name).join('*')}.`;
}

export function unknownName(text: string, name: string, dialect: Dialect, inputs: string[]): string {
  const lower = name.toLowerCase();
  if (name[0] === '$') return noInput(name, inputs);
  if (name[0] === '#')
    return dialect === 'color'
      ? hexMistake(name)!
      : `${quote(name)} is not a number. To use an input, write its name without the #.`;
  if (/^(nan|infinity|undefined|null)$/.test(lower))
    return `${quote(name)} is not a number. Check the script or template that wrote this value.`;
  if (/^(deg|rad|turn|px|degrees?|radians?)$/.test(lower))
    return `No input is named ${quote(name)}. A unit follows its number with no space, as in 90deg, 0.25turn or (2*t)rad.`;
  if (/^(m?s|[cmk]?m|r?em|pt|v[wh]|fps|turns|grad)$/.test(lower) && new RegExp(`\\d${name}`).test(text))
    return `"${name}" is neither a unit here nor an input. Write the bare number, or an angle in deg, rad or turn.`;
  if (/^0x[\da-f]+$/i.test(text) && dialect !== 'color') return 'Write numbers in decimal digits.';
  const slip = slipOfThePen(text, name, dialect ? [] : [...inputs, ...'tuv']);
  if (slip) return slip;
  if (dialect === 'transform')
    return `${quote(name)} is neither a transform nor an input.${didYouMean(name, TRANSFORMS) || inputHint(name, inputs)} Write steps such as "translate(1 0 0) rotateY(45)".`;
  if (dialect === 'color') {
    const guess =
      hexMistake(text) ??
      (inputHint(name, inputs) || didYouMean(text, COLOR_NAMES) || didYouMean(name, COLOR_NAMES)).trim();
    return `${quote(name)} is neither a colour nor an input.${guess && ` ${guess}`} Use a CSS colour such as "gold" or "#ff8800", or ${addInput(name)}.`;
  }
  if (/^[xyz]$/.test(name))
    return `${quote(name)} is neither a number nor an input. A surface is written in u and v, and a curve in u. For a formula in x and y, write equation="z = …", or name it as a function, name="f(x, y)", and use f(u, v).`;
  const hyphen = /[a-z]-[a-z]/i.test(text)
    ? ' A "-" subtracts, so the name of an input cannot have one: use "_".'
    : '';
  return `${quote(name)} is neither a number nor an input.${inputHint(name, inputs) || nameHint(name, ['pi', 'tau'])} Use a number, one of t, i, n, u, v, pi and tau, or ${addInput(name)}.${hyphen}`;
}

export function unknownFunction(name: string, dialect: Dialect, inputs: string[]): string {
  if (dialect === 'color' && COLOR_FUNCTIONS.includes(name.toLowerCase()))
    return `The browser cannot read this ${name}() colour. Check it against CSS. Formulas work only in rgb(), hsl() and plain numbers.`;
  const slip = slipOfThePen('', name, [...inputs, ...'tuv']);
  if (slip) return slip;
  if (EQUIVALENTS.has(name.toLowerCase()))
    return `There is no function ${quote(name)} here.${nameHint(name, [])}`;
  const known =
    dialect === 'transform' ? TRANSFORMS : dialect === 'color' ? ['rgb', 'hsl', ...FUNCTIONS] : FUNCTIONS;
  return `There is no function ${quote(name)} here.${nameHint(name, dialect === 'color' ? [...known, ...COLOR_FUNCTIONS] : [...known, ...inputs])} Use ${either(known)}.`;
}

export function wrongCount(found: number, sizes: number[], name: string): string {
  if (name === 'transform')
    return 'A transform is a list of steps, such as "translate(1 0 0) rotateY(45)", or the 16 numbers of one matrix. Put the loose numbers in a step.';
  const wanted = sizes.length ? either(sizes) : '2 or more';
  const example = EXAMPLES.get(name.replace(/^(rgb|hsl)a$/, '$1'));
  const need =
    name === 'color'
      ? `A colour is a CSS colour, such as "gold" or "#ff8800" with its #, or 3 or 4 numbers from 0 to 1, but this has ${found}.`
      : name
        ? `${name}() takes ${wanted} ${wanted === '1' ? 'argument' : 'arguments'}, but has ${found}.`
        : `Expected ${wanted} ${wanted === '1' ? 'number' : 'numbers'}, but found ${found}.`;
  if (name === 'log' && found === 2)
    return `${need} For the logarithm of x to the base b, write ln(x)/ln(b).`;
  if (example) return `${need} Write it like ${example}.`;
  if (found > Math.max(...sizes) && sizes.length)
    return `${need} Remove what is extra. Decimals take a point (0.5, not 0,5), and "1 -2" is two numbers where "1 - 2" is one.`;
  if (found === 1 && !name)
    return `${need} Add the rest, with spaces between them and quotes round the whole value.`;
  return `${need} Add what is missing.${found > 1 ? ' "1 - 2" is one number where "1 -2" is two.' : ''}`;
}
