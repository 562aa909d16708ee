/** What passes a round number by less than this share counts as on it. */
export const TOLERANCE = 5e-4;

/** The least of 1, 2 and 5 times a power of ten that is as long as `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].find((factor) => factor * power >= least * (1 - TOLERANCE))! * power;
}
