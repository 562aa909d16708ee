import { fault } from '../problems/fault.js';
import type { Callee } from './expression.js';
import { TAU } from './functions.js';
import { DIVIDE, MIN, MOD } from './machine.js';
import { numeric } from './numeric.js';
import type { Names } from './parse.js';
import { scanNumbers } from './plain.js';
import { add, apply, clamp, finite, isConstant, multiply, sized, subtract, type Term } from './terms.js';

const HEX = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const LITERAL =
  /^(rgb|hsl)a?\((\d*\.\d+|\d+)[ ,]+(\d*\.\d+|\d+)(%?)[ ,]+(\d*\.\d+|\d+)\4(?: ?[,/] ?(\d*\.\d+|\d+))?\)$/;
/** currentColor, var(), light-dark() and the system colours. */
const OF_THE_PAGE = /var\(|light-d|current|canvas|button|field|text|highl|mark|accent|item|activeb/i;

/** A call of a formula's function. Browsers accept anything with `if()` or `var()` in it as a colour. */
const NOT_CSS = /^(?!rgb|hsl|hwb|lab|lch|okl|color|var)\w+\(/i;

const isHsl = (name: string) => name[0] === 'h';

/** Red, green, blue and any alpha from the arguments of `rgb()` or `hsl()`. */
function fromFunction(name: string, args: Term[]): Term[] {
  const [hue, saturation, lightness, ...alpha] = args;
  if (isHsl(name)) {
    const light = clamp(apply(DIVIDE, lightness, 100));
    const chroma = multiply(clamp(apply(DIVIDE, saturation, 100)), apply(MIN, light, subtract(1, light)));
    const twelfths = apply(DIVIDE, hue, 30);
    const channel = (offset: number) => {
      const k = apply(MOD, add(twelfths, offset), 12);
      return subtract(light, multiply(chroma, clamp(apply(MIN, subtract(k, 3), subtract(9, k)), -1)));
    };
    return [channel(0), channel(8), channel(4), ...alpha];
  }
  return args.map((term, k) => (k < 3 ? clamp(apply(DIVIDE, term, 255)) : term));
}

/** Four channels, of which the last is 1 where no alpha is written. */
function hexChannels(text: string): number[] | undefined {
  if (!HEX.test(text)) return;
  const digits = text.length < 6 ? text.replace(/\w/g, '$&$&') : text;
  const bits = parseInt(digits.slice(1, 7), 16);
  const alpha = digits.length > 7 ? parseInt(digits.slice(7), 16) / 255 : 1;
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255, alpha];
}

/** The forms that scripts write by the thousand. */
function commonColor(text: string): Term[] | undefined {
  const [, name, a, b, percent, c, alpha] = LITERAL.exec(text) ?? [];
  if (name && (isHsl(name) || !percent))
    return fromFunction(name, (alpha ? [a, b, c, alpha] : [a, b, c]).map(Number));
  // A formula may give its own alpha after a colour that has none.
  return hexChannels(text)?.slice(0, text.length % 4 === 1 ? 4 : 3);
}

let context: CanvasRenderingContext2D | undefined;

/** Any CSS colour, as three numbers or, with alpha, four. */
function cssColor(text: string, names?: Names): Term[] | undefined {
  const common = commonColor(text);
  // Mixing a colour with itself makes the browser convert it to sRGB.
  const mixed = `color-mix(in srgb,${text},${text})`;
  // "background" is an obsolete system colour, and a likely name for an input.
  if (common || text === 'background' || NOT_CSS.test(text) || !CSS.supports('color', mixed)) return common;
  if (names && OF_THE_PAGE.test(text)) return cssColor(names.read(`css:${text}`) ?? '');
  context ??= document.createElement('canvas').getContext('2d')!;
  context.fillStyle = mixed;
  const style = context.fillStyle;
  return (
    commonColor(style) ??
    scanNumbers(style.replace(/.*srgb|[/)]/g, '').replaceAll('none', '0'))?.map((channel) => clamp(channel))
  );
}

const colorFunction = (name: string): Callee | undefined =>
  /^(rgb|hsl)a?$/.test(name)
    ? [
        {
          turn: 360,
          channels: isHsl(name) ? 100 : 255,
          color: undefined,
          functions: undefined,
          dialect: undefined,
        },
        (args) => fromFunction(name, finite(sized(args.flat(), [3, 4], name))),
      ]
    : undefined;

function toChannels(terms: Term[]): Term[] {
  // A little past 1 is a formula that overshoots. Far past it is a colour in bytes.
  if (finite(sized(terms, [3, 4], 'color')).some((term) => isConstant(term) && term >= 2))
    throw fault('color-range', terms.filter(isConstant));
  return [0, 1, 2, 3].map((k) => clamp(terms[k] ?? 1));
}

const formulas = numeric(
  { turn: TAU, dialect: 'color', channels: 1, color: cssColor, functions: colorFunction, onPlot: true },
  toChannels,
  (text) => commonColor(text) ?? scanNumbers(text),
);

/** Four numbers from 0 to 1: sRGB and straight alpha. */
export const color: typeof formulas = {
  ...formulas,
  quick: (raw) => (typeof raw === 'string' && hexChannels(raw)) || formulas.quick!(raw),
};
