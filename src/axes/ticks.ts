import { roundStep, TOLERANCE } from '../math/round-step.js';
import { formatNumber } from '../widgets/format-number.js';

export interface Tick {
  value: number;
  /** How many steps it lies from zero. */
  index: number;
  text: string;
}

/** A fitted range is rounded out to the ticks that cut it into at most so many parts. */
export const MOST_PARTS = 8;

/** The least range with round ends that holds this one. One number gets room on both sides. */
export function roundRange(low: number, high: number): number[] {
  if (low === high) return roundRange(low - (Math.abs(low) / 2 || 1), high + (Math.abs(high) / 2 || 1));
  const step = roundStep((high - low) / MOST_PARTS);
  const slack = (high - low) * TOLERANCE;
  return [Math.floor((low + slack) / step), Math.ceil((high - slack) / step)].map(
    (index) => +(index * step).toPrecision(15) + 0,
  );
}

const raised = (power: number): string => `${power}`.replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[+digit] ?? '⁻');

const powerOf = (value: number): number => Math.floor(Math.log10(value) + 1e-9);

/** Writes the multiples of a step alike. Very large and very small ones get a power of ten, where that is shorter. */
function decimalWriter(step: number, largest: number): (index: number) => string {
  const [last, first] = [powerOf(step), powerOf(largest)];
  const power = (first >= 6 || first < -3) && first - last < 4 ? first : 0;
  return (index) => {
    if (!index) return '0';
    const digits = Math.abs((index * step) / 10 ** power).toFixed(Math.min(100, Math.max(0, power - last)));
    return (index < 0 ? '−' : '') + digits + (power ? `×10${raised(power)}` : '');
  };
}

function inPi(quarters: number): string {
  const below = [1, 2, 4].find((count) => (quarters * count) % 4 === 0)!;
  const above = formatNumber((quarters * below) / 4, 0).replace(/^(−?)1$/, '$1');
  return quarters ? `${above}π${below > 1 ? `/${below}` : ''}` : '0';
}

const isHalfTurns = (value: number): boolean => Math.abs(value) < 100 && Math.abs(Math.sin(2 * value)) < 1e-9;

/** Round numbers that cut a range into at most so many parts. Between multiples of π/2 they are fractions of π. */
export function ticksOf([low, high]: number[], parts: number): Tick[] {
  const least = (high - low) / parts;
  const isAngle = high - low > 1 && isHalfTurns(low) && isHalfTurns(high);
  const quarters = 2 ** Math.max(0, Math.ceil(Math.log2((least * 4) / Math.PI) - TOLERANCE));
  const step = isAngle ? (quarters * Math.PI) / 4 : roundStep(least);
  const write = isAngle
    ? (index: number) => inPi(index * quarters)
    : decimalWriter(step, Math.max(-low, high));
  const slack = (high - low) * TOLERANCE;
  const first = Math.ceil((low - slack) / step);
  const count = Math.floor((high + slack) / step) - first + 1;
  // One number alone gives no scale.
  if (count < 2 && parts < MOST_PARTS) return ticksOf([low, high], parts + 1);
  return Array.from({ length: Math.min(count, parts + 1) }, (_, k) => {
    const index = first + k + 0;
    return { index, value: index * step, text: write(index) };
  });
}

/** More names than this have no room on any axis, and their grid lines would fill the walls. */
const MOST_NAMES = 30;

/** A tick for each text, at the number that it counts as. */
export function namedTicks([low, high]: number[], texts: string[]): Tick[] {
  const [first, last] = [Math.max(0, Math.ceil(low)), Math.min(texts.length - 1, Math.floor(high))];
  const stride = Math.ceil((last - first + 1) / MOST_NAMES);
  const ticks: Tick[] = [];
  for (let value = first; value <= last; value += stride)
    ticks.push({ index: ticks.length, value, text: texts[value] });
  return ticks;
}
